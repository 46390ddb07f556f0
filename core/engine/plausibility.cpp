#include "core/engine/plausibility.h"

#include "core/engine/ceilings.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

/// Independent work in one item hides up to about 16 times as much for free.
constexpr double leastWorkGrowth = 32;
constexpr double mostFlatGrowth = 1.5;
constexpr double wellAboveLaunchCostSeconds = 200e-6;

/// By how much the slowest-growing kind of declared work has grown; 0 if none is declared.
double workGrowth(const DeclaredWork& from, const DeclaredWork& to) {
    std::optional<double> growth;
    for (const auto kind : {&DeclaredWork::bytes, &DeclaredWork::flops}) {
        const double before = (from.*kind).value_or(0);
        if (before > 0)
            growth = std::min(growth.value_or(HUGE_VAL), (to.*kind).value_or(0) / before);
    }
    return growth.value_or(0);
}

} // namespace

void doubtImpossibleRate(const EngineContext& context, const std::optional<DeviceProfile>& profile,
                         Measurement& measurement) {
    PointResult& point = measurement.point;
    for (const Figure figure : {Figure::Flops, Figure::Bandwidth}) {
        const std::optional<Estimate> rate = figureOf(point, figure);
        if (point.status != Status::Ok || !rate || !measurement.plan)
            continue;
        const LaunchPlan& plan = *measurement.plan;
        const auto [judged, ceiling, peak] = exceededCeiling(context, profile, plan, figure, rate->median);
        if (!judged) {
            point.addNote("Whether this rate is possible was not judged, since the yardstick did not run.");
            return;
        }
        if (!ceiling)
            continue;
        const std::string claimed = formatFigure(rate->median, figure);
        const std::string possible = formatFigure(*ceiling, figure);
        if (!peak.empty()) {
            point.markSuspect(
                fmt::format("{} is more than this device's peak for \"{}\" (about {}): some of the declared "
                            "work is not being done, or 'peak' names the wrong limit.",
                            claimed, peak, possible));
            continue;
        }
        point.markSuspect(
            figure == Figure::Flops
                ? fmt::format("{} is more than this device can compute (about {}): some of the declared work is "
                              "not being done.",
                              claimed, possible)
                : fmt::format("{} is more than this device can deliver from {} of data (about {}): the kernel "
                              "rereads cached data or skips declared work.",
                              claimed, formatSize(plan.workingSetBytes), possible));
    }
}

std::vector<PointMeasured> GrowthWatch::add(std::size_t index, Measurement measurement) {
    PointResult& point = measurement.point;
    if (!point.time || !measurement.plan || (!point.work.bytes && !point.work.flops))
        return {{index, std::move(point)}};

    // More work-items can take the same time honestly, on compute units that were idle.
    const LaunchPlan& plan = *measurement.plan;
    Shape shape{{plan.sequence.order.size()}};
    for (const Step& step : plan.sequence.steps) {
        const auto* launch = std::get_if<KernelLaunch>(&step.action);
        shape.push_back(launch ? launch->global : std::vector{std::get<Transfer>(step.action).bytes});
    }
    if (shape != m_shape) {
        *this = {};
        m_shape = std::move(shape);
    }

    const double launchSeconds = point.time->median * plan.divisor / static_cast<double>(plan.sequence.order.size());
    const Extreme here{point.work, point.time->median,
                       point.status == Status::Suspect || launchSeconds > wellAboveLaunchCostSeconds};
    const Extreme& least = m_least && workGrowth(m_least->work, here.work) >= 1 ? *m_least : m_least.emplace(here);
    const Extreme& most = m_most && workGrowth(m_most->work, here.work) <= 1 ? *m_most : m_most.emplace(here);
    const double growth = workGrowth(least.work, most.work);

    if (growth < leastWorkGrowth || most.seconds > mostFlatGrowth * least.seconds || !most.exceedsLaunchCost) {
        if (point.status == Status::Ok)
            m_undoubted.push_back({index, point});
        return {{index, std::move(point)}};
    }
    std::vector<PointMeasured> revised = std::exchange(m_undoubted, {});
    revised.push_back({index, std::move(point)});
    for (PointMeasured& flat : revised) {
        flat.point.markSuspect(fmt::format("Time does not grow with the declared work: {} as much takes {} as long.",
                                           formatRatio(growth), formatRatio(most.seconds / least.seconds)));
    }
    return revised;
}

} // namespace ks
