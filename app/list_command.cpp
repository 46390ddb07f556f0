#include "app/list_command.h"

#include "core/model/text.h"

#include <fmt/core.h>

namespace ks {

ExitStatus listCommand() {
    for (const ScenarioPtr& scenario : builtInExperiments()) {
        std::vector<std::string> variants;
        for (const Variant& variant : scenario->variants)
            variants.push_back(variant.info.name);
        std::vector<std::string> parameters;
        for (const Parameter& parameter : scenario->parameters) {
            const ParameterInfo& info = parameter.info;
            parameters.push_back(info.name + (info.isChoice() ? fmt::format(" ({})", joined(info.choices, "|")) : "") +
                                 (info.name == scenario->sweep ? " (swept)" : ""));
        }
        fmt::print("{0:<14}{1}: {2}\n{3:<14}variants: {4}\n{3:<14}parameters: {5}\n", scenario->id + ' ',
                   scenario->title, scenario->question, "", joined(variants), joined(parameters));
    }
    return Success;
}

} // namespace ks
