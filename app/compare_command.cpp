#include "app/compare_command.h"

#include "core/report/comparison_text.h"
#include "core/report/regressions.h"
#include "core/report/text_table.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>

namespace ks {

ExitStatus compareCommand(const CompareOptions& options) {
    const SavedRun before = readSavedRun(options.before);
    const SavedRun after = readSavedRun(options.after);
    const Comparison comparison = compareRuns(before, after, matchingFor(before.run, after.run));
    fmt::print("{}", comparisonText(comparison, {before, options.before}, {after, options.after}));
    if (!options.tolerance)
        return Success;

    // Runs with nothing in common are a mistake in the command, unless a point has failed.
    const std::vector<std::string> regressions =
        comparison.pairs.empty() && !after.run.failed()
            ? std::vector<std::string>()
            : regressionsOf(comparison, before.run, after.run, *options.tolerance);
    for (const std::string& regression : regressions)
        fmt::print("Regression: {}.\n", printable(regression));
    if (!regressions.empty())
        return PointFailed;
    if (std::ranges::none_of(comparison.pairs, [](const PointPair& pair) { return pair.speedUp.ratio.has_value(); })) {
        throw ProblemError({"No point has a figure in both runs, so a regression could not have shown.",
                            fmt::format("Measure the same points again with 'kernelscope run {}'.", options.before)});
    }
    for (const PointPair& pair : comparison.pairs) {
        if (pair.speedUp.ratio && mayBeSlowerThan(*pair.speedUp.ratio, *options.tolerance))
            spdlog::warn("Noise leaves open whether {} is within the limit. 'kernelscope run --against' may settle it.",
                         printable(describePoint(after.run, *pair.after)));
    }
    return Success;
}

} // namespace ks
