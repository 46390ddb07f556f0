#include "app/compare_command.h"

#include "core/report/comparison_text.h"
#include "core/report/text_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

ExitStatus compareCommand(const CompareOptions& options) {
    const SavedRun before = readSavedRun(options.before);
    const SavedRun after = readSavedRun(options.after);
    const Comparison comparison = compareRuns(before, after, matchingFor(before.run, after.run));
    fmt::print("{}", comparisonText(comparison, {before, options.before}, {after, options.after}));
    if (!options.tolerance)
        return Success;

    const std::vector<const PointPair*> regressions = regressionsOf(comparison, after.run, *options.tolerance);
    for (const PointPair* pair : regressions) {
        const std::optional<Estimate>& gain = pair->speedUp.ratio;
        fmt::print("Regression: {}: {}.\n", printable(describePoint(after.run, *pair->after)),
                   gain ? "speed-up " + describeRatio(*gain) : "now " + std::string(toString(pair->after->status)));
    }
    if (!regressions.empty())
        return PointFailed;
    if (std::ranges::none_of(comparison.pairs, [](const PointPair& pair) { return pair.speedUp.ratio.has_value(); })) {
        throw ProblemError({"No point has a figure in both runs, so a regression could not have shown.",
                            fmt::format("Measure the same points again with 'kernelscope run {}'.", options.before)});
    }
    return Success;
}

} // namespace ks
