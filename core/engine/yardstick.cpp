#include "core/engine/yardstick.h"

#include "core/engine/measurement.h"
#include "core/engine/profile_peak.h"
#include "core/report/profile_store.h"
#include "core/scenario/parameters.h"

#include <algorithm>
#include <cmath>
#include <thread>

namespace ks {
namespace {

const Scenario& yardstickScenario() {
    return **std::ranges::find(builtInScenarios(), Role::Yardstick, &Scenario::role);
}

/// The fastest sample counts: a busy machine must not lower the ceiling. 0 if this shape fails.
double measureYardstick(const EngineContext& context, const MetricProbe& probe, Figure figure, const Settings& shape) {
    DeviceInfo device = context.device;
    const auto planFor = [&](std::size_t, const DeviceInfo& limited) { return planShape(probe, shape, limited); };
    Measurement measurement = planFor(0, device);
    do
        measureTogether(context, {&measurement, 1}, {.targetSpread = 0.05, .budgetSeconds = 0.05});
    while (adaptToGroupLimit(device, {&measurement, 1}, planFor));

    const PointResult& point = measurement.point;
    if (point.status != Status::Ok || point.verified != Verified::Yes)
        return 0;
    const double work = (figure == Figure::Bandwidth ? point.work.bytes : point.work.flops).value_or(0);
    return work / std::ranges::min(point.samples, {}, &Sample::deviceSeconds).deviceSeconds;
}

} // namespace

YardstickRange yardstickRange(const DeviceInfo& device) {
    const std::vector<Value> sizes = stopsOf(yardstickScenario().parameter(yardstickScenario().sweep), device);
    return {std::get<double>(sizes.front()), std::get<double>(sizes.back())};
}

double raiseYardstick(const EngineContext& context, Figure figure, double dataBytes, double enough,
                      std::size_t rounds) {
    const Scenario& scenario = yardstickScenario();
    const auto kind = figure == Figure::Bandwidth ? MetricSpec::Kind::Bandwidth : MetricSpec::Kind::Flops;
    const MetricProbe probe{scenario, *std::ranges::find(scenario.metrics, kind, &MetricSpec::kind)};
    const std::vector<Settings> shapes = shapesOf(probe, context.device);
    Ceiling& ceiling = context.knowledge.ceilings[{probe.metric.name, dataBytes}];
    const auto due = Cancellation::Clock::now() + context.yardstickDelay;
    for (; ceiling.rate < enough && ceiling.tries < rounds * shapes.size(); ++ceiling.tries) {
        while (Cancellation::Clock::now() < due && !context.cancellation.requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        Settings shape = shapes[ceiling.tries % shapes.size()];
        shape[scenario.sweep] = dataBytes;
        ceiling.rate = std::max(ceiling.rate, measureYardstick(context, probe, figure, shape));
        if (context.cancellation.requested())
            return 0;
    }
    // A fault may pass, so a yardstick that has never run gets another chance.
    if (ceiling.rate == 0)
        ceiling.tries = 0;
    return ceiling.rate;
}

std::optional<Throughput> timeAgain(const EngineContext& context) {
    context.sink(Progress{0, 0, "Timing " + context.device.name});
    const auto rateOf = [&](Figure figure) {
        return raiseYardstick(context, figure, yardstickRange(context.device).largestBytes, HUGE_VAL, 1);
    };
    const Throughput now{rateOf(Figure::Bandwidth), rateOf(Figure::Flops)};
    if (now.bytes == 0 || now.flops == 0)
        return std::nullopt;
    // A busy machine only lowers a rate.
    const Throughput earlier = loadSpeed(context.device).value_or(Throughput{});
    DeviceInfo timed = context.device;
    timed.speed = {std::max(now.bytes, earlier.bytes), std::max(now.flops, earlier.flops)};
    try {
        storeSpeed(timed);
    } catch (const ProblemError& error) {
        context.sink(Logged{error.problem().located()});
    }
    return timed.speed;
}

std::optional<Throughput> timedSpeed(const EngineContext& context) {
    const std::optional<Throughput> stored = loadSpeed(context.device);
    return stored ? stored : timeAgain(context);
}

} // namespace ks
