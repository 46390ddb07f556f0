#include "core/engine/live.h"

#include "core/engine/plausibility.h"
#include "core/engine/preparation.h"
#include "core/scenario/parameters.h"

namespace ks {

void runLive(const Lab& lab, const LiveRequest& request) {
    const Scenario& scenario = *request.setup.scenario;
    const Settings settings = completeSettings(scenario, lab.device, request.setup.settings);
    const Measurement planned = planMeasurement(scenario, scenario.variant(request.variant), settings, lab.device);
    lab.sink(RunStarted{
        beginRun(request.setup, scenario.sweep.empty() ? std::vector<std::string>{} : std::vector{scenario.sweep}), 1});
    SamplingRule rule = samplingRuleFor(lab, request.setup);

    std::string activity;
    const auto stream = [&](const Measurement& measurement, const JobEvent& event) {
        if (const auto* sampled = std::get_if<PlanSampled>(&event))
            lab.sink(LiveSamples{sampled->samples, measurement.point.work, measurement.point.verified});
        else if (std::optional<std::string> now = activityOf(measurement, event); now && *now != activity)
            lab.sink(Progress{0, 0, activity = std::move(*now)});
    };

    // First as a point of a sweep, which gives it an interval and a verdict.
    Measurement bounded = planned;
    std::optional<std::string> caveat;
    measureTogether(lab, {&bounded, 1}, rule, [&](const Measurement& measurement, const JobEvent& event) {
        stream(measurement, event);
        if (const auto* ended = std::get_if<PlanEnded>(&event))
            caveat = ended->note;
    });
    // Sampling goes on, so the note does not say why it ended.
    bounded.point.note = caveat.value_or(bounded.point.note);
    doubtImpossibleRate(lab, bounded);
    if (lab.cancellation.requested())
        return;
    lab.sink(PointMeasured{0, bounded.point});
    if (!bounded.point.time)
        return;

    Measurement endless = planned;
    rule.endless = true;
    measureTogether(lab, {&endless, 1}, rule, stream);
    if (endless.point.status != Status::Cancelled)
        lab.sink(PointMeasured{0, std::move(endless.point)});
}

} // namespace ks
