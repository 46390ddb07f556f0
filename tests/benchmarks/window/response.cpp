#include "tests/benchmarks/window/rig.h"

#include "core/model/units.h"
#include "core/scenario/planner.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <QSlider>

#include <fmt/core.h>

#include <algorithm>

namespace ks::ui {
namespace {

/// Notes the programs of the point that the controls name, and returns whether one of them is new.
bool needsBuild(const Choices& choices, std::set<ProgramPlan>& built) {
    const Scenario& scenario = *choices.scenario;
    const PlannedPoint planned =
        planPoint(scenario, scenario.variant(choices.focus.variant), choices.focus.settings, choices.device);
    const std::size_t before = built.size();
    if (const auto* plan = std::get_if<LaunchPlan>(&planned)) {
        for (const Step& step : plan->sequence.steps) {
            if (const auto* launch = std::get_if<KernelLaunch>(&step.action))
                built.insert(launch->program);
        }
    }
    return built.size() > before;
}

void printDelays(const std::string& name, const std::vector<double>& delays) {
    if (!delays.empty())
        fmt::print("  {}: median {}, worst {}, of {}\n", name, formatTime(median(delays)),
                   formatTime(std::ranges::max(delays)), delays.size());
}

double timeToStop(Rig& rig) {
    QElapsedTimer timer;
    timer.start();
    rig.window.findChild<QAction*>("Stop")->trigger();
    rig.runUntilIdle();
    return secondsOf(timer);
}

/// Walks the swept parameter's slider over its stops twice.
void measureSlider(Rig& rig) {
    auto* slider = rig.window.findChild<QSlider*>(toQt(rig.session.choices().swept));
    if (!slider)
        return;
    std::set<ProgramPlan> built;
    needsBuild(rig.session.choices(), built);
    std::vector<double> cached;
    std::vector<double> rebuilt;
    const int stops = slider->maximum() + 1;
    for (int move = 0; move < 2 * stops; ++move) {
        const std::optional<double> delay =
            rig.timeToFirstSample([&] { slider->setValue((slider->value() + 1) % stops); });
        if (delay)
            (needsBuild(rig.session.choices(), built) ? rebuilt : cached).push_back(*delay);
        Rig::runFor(0.06);
    }
    printDelays("control to first sample, program cached", cached);
    printDelays("control to first sample, with a rebuild", rebuilt);
}

} // namespace

void measureResponse(Rig& rig, std::span<const std::string> experiments) {
    for (const std::string& experiment : experiments) {
        fmt::print("{}\n", experiment);
        rig.session.setMode(Mode::Live);
        rig.timeToFirstSample([&] {
            rig.session.open(openScenario(experiment));
            rig.session.measure();
        });
        measureSlider(rig);
        fmt::print("  stop in Live: {}\n", formatTime(timeToStop(rig)));
        rig.session.setMode(Mode::Sweep);
        Rig::runUntil([&] { return !rig.session.run().points.empty() || !rig.session.measuring(); });
        fmt::print("  stop in Sweep: {}\n", formatTime(timeToStop(rig)));
        fmt::print("  longest stall: {}\n", describe(rig.takeStall()));
    }
}

void measureLiveMedian(Rig& rig, double seconds) {
    rig.session.setMode(Mode::Live);
    rig.timeToFirstSample([&] { rig.session.measure(); });
    Rig::runFor(seconds);
    const PointResult* point = rig.session.focusedPoint();
    if (!point || !point->time)
        throw ProblemError({"Live gave no figure.", point ? point->note : ""});
    const ExperimentInfo& experiment = rig.session.choices().experiment;
    fmt::print("Live, {} {}, {}\n  median: {:.6g} s ±{}, {} samples, {}, verified {}\n", experiment.id, point->variant,
               describeSettings(experiment, point->settings).join(", ").toStdString(), point->time->median,
               formatPercent(point->time->spread()), point->samples.size(), toString(point->status),
               toString(point->verified));
}

} // namespace ks::ui
