#include "app/new_command.h"

#include "core/authoring/draft_manifest.h"
#include "core/authoring/new_folder.h"
#include "core/report/text_table.h"
#include "core/scenario/scenario_files.h"

#include <fmt/core.h>

namespace ks {
namespace {

std::string describeDraft(const Draft& draft) {
    std::string text;
    for (const DraftKernel& kernel : draft.kernels) {
        if (!kernel.obstacle.empty()) {
            text += fmt::format("{} is left out. {}\n\n", kernel.name, kernel.obstacle);
            continue;
        }
        TextTable table({{"argument"}, {"type"}, {"size or value"}, {"holds"}, {""}});
        for (const DraftArgument& argument : kernel.arguments) {
            const std::array<std::string, 5> contents{"output", "random", "zero", "0, 1, 2, ...",
                                                      "below " + argument.fillDetail};
            const bool isLocal = argument.parameter.kind == KernelParameter::Kind::Local;
            table.addRow({argument.parameter.name, isLocal ? "local bytes" : argument.type, argument.amount,
                          argument.hasContents() ? contents.at(static_cast<std::size_t>(argument.fill)) : "",
                          argument.remark});
        }
        text += fmt::format("{}: global {}; local {}{}\n{}\n", kernel.name, kernel.global, kernel.local,
                            kernel.defines.empty() ? "" : "; defines " + kernel.defines, table.render());
    }
    return text;
}

} // namespace

ExitStatus newCommand(const DeviceOptions& deviceOptions, const NewOptions& options) {
    // A missing file is reported before a runner is started.
    readTextFile(options.file.path);
    Console console(deviceOptions);
    std::optional<Draft> draft;
    const Finished finished = console.carryOut(DraftRequest{console.chosenDevice(), options.file}, [&](Event event) {
        if (auto* drafted = std::get_if<Drafted>(&event))
            draft = std::move(drafted->draft);
    });
    if (finished.problem)
        return reportProblem(*finished.problem);
    if (!draft)
        return Interrupted;

    saveDraft(*draft, options.folder);
    console.print(printable(
        fmt::format("{}These are guesses, and no kernel has run. Look through {}/{}, then:\n  kernelscope run \"{}\"\n",
                    describeDraft(*draft), options.folder, manifestFileName, options.folder)));
    return Success;
}

} // namespace ks
