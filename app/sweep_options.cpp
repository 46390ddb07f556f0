#include "app/sweep_options.h"

#include "core/model/text.h"
#include "core/scenario/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ks {

SweepRequest parseSweep(const SweepOptions& options) {
    return parseSweep(options, openScenario(options.scenario));
}

SweepRequest parseSweep(const SweepOptions& options, const ScenarioPtr& opened) {
    SweepRequest request{.setup = {.scenario = opened, .options = options.measure}};
    const Scenario& scenario = *request.setup.scenario;
    for (const std::string& name : options.variants)
        request.variants.push_back(scenario.variant(name).info.name);

    std::set<std::string> given;
    const auto assignment = [&](const std::string& text, std::string_view form) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos)
            throw ProblemError({fmt::format("'{}' has no '='.", text), fmt::format("Write {}.", form)});
        const Parameter& parameter = scenario.parameter(trimmed(text.substr(0, equals)));
        if (!given.insert(parameter.info.name).second) {
            throw ProblemError({fmt::format("'{}' is given twice.", parameter.info.name),
                                "Use one --set, or one --sweep with all its values."});
        }
        return std::pair(&parameter, text.substr(equals + 1));
    };
    for (const std::string& text : options.settings) {
        const auto [parameter, value] = assignment(text, "--set NAME=VALUE");
        request.setup.settings[parameter->info.name] = parseValue(*parameter, value);
    }
    for (const std::string& text : options.sweeps) {
        const auto [parameter, values] = assignment(text, "--sweep NAME=A,B,C");
        Axis& axis = request.axes.emplace_back(Axis{parameter->info.name});
        for (const std::string& value : split(values, ','))
            axis.values.push_back(parseValue(*parameter, value));
    }
    return request;
}

void placeOnDevice(SweepRequest& request, const DeviceInfo& device) {
    request.setup.device = device;
    const Scenario& scenario = *request.setup.scenario;
    if (request.axes.empty() && !scenario.sweep.empty() && !request.setup.settings.contains(scenario.sweep))
        request.axes.push_back({scenario.sweep, stopsOf(scenario.parameter(scenario.sweep), device)});
}

} // namespace ks
