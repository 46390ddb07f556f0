#include "app/against_options.h"

#include "core/engine/baselines.h"
#include "core/engine/repeat.h"
#include "core/report/comparison_text.h"
#include "core/report/regressions.h"
#include "core/report/text_table.h"
#include "core/scenario/input_files.h"
#include "core/scenario/original.h"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace ks {
namespace {

/// What the other form measures by itself, apart from what the user has narrowed down.
SweepRequest usualSweepOf(const OtherForm& other, const SweepRequest& request, const SweepOptions& typed) {
    SweepRequest usual{{other.against.scenario}};
    if (other.saved)
        usual = repeatRequest(other.against.scenario, other.saved->run, request.setup.device);
    else
        placeOnDevice(usual, request.setup.device);
    if (!typed.sweeps.empty() || !typed.settings.empty() ||
        (other.saved && other.saved->run.device.name != request.setup.device.name))
        usual.axes.clear();
    return usual;
}

} // namespace

OtherForm openOtherForm(const std::string& typed, const Scenario& scenario) {
    if (typed == "original") {
        const auto original = std::make_shared<Scenario>(originalOf(scenario));
        if (original->variants.empty()) {
            throw ProblemError(
                {"This experiment has no original.",
                 "Put its kernel files as they were into its folder original/, or name another folder."});
        }
        return {{original, "the original"}};
    }
    if (namesSavedRun(typed)) {
        SavedRun saved = readSavedRun(typed);
        return {{scenarioOfRun(saved.run, typed, scenario.folder), typed}, std::move(saved), {typed}};
    }
    const ScenarioPtr opened = openTypedScenario(typed);
    return {{opened, typed}, std::nullopt, inputFilesOf(*opened)};
}

ExitStatus judgeAgainst(const Run& run, const SweepRequest& request, const OtherForm& other, const SweepOptions& typed,
                        double tolerance) {
    std::vector<std::string> regressions = regressionsOf(run, tolerance);
    SweepRequest whole = request;
    if (!typed.variants.empty())
        whole.variants.clear();
    for (const std::string& missing : missingPoints(whole, usualSweepOf(other, request, typed)))
        regressions.push_back(missing + ": missing");
    for (const std::string& regression : regressions)
        spdlog::error("Regression: {}.", printable(regression));
    if (!regressions.empty())
        return PointFailed;
    if (std::ranges::none_of(run.points, [](const PointResult& point) { return point.gain().has_value(); })) {
        throw ProblemError({"No point is ok in both forms, so a regression could not have shown.",
                            "Run each of the two by itself, to see its notes."});
    }
    for (const PointResult& point : run.points) {
        if (const std::optional<Estimate> gain = point.gain(); gain && mayBeSlowerThan(*gain, tolerance))
            spdlog::warn("Noise leaves open whether {} is within the limit. A longer --point-budget may settle it.",
                         printable(describePoint(run, point)));
    }
    return Success;
}

} // namespace ks
