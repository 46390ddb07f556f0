#include "core/engine/profile_caches.h"

#include "core/engine/measurement.h"
#include "core/model/cache_levels.h"
#include "core/model/units.h"
#include "core/scenario/parameters.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

std::vector<Metric> cacheMetricsOf(const MetricProbe& probe, std::span<const LatencyReading> curve) {
    const MemoryHierarchy hierarchy = findCacheLevels(curve);
    const std::string range =
        fmt::format("{} to {}", formatSize(curve.front().workingSetBytes), formatSize(curve.back().workingSetBytes));
    std::vector<Metric> metrics = pendingCacheMetrics(probe);
    Metric& lastLevel = metrics.front();
    if (hierarchy.caches.empty()) {
        lastLevel.status = Status::Skipped;
        lastLevel.note = fmt::format("Latency shows no step from {}.", range);
    } else {
        lastLevel.status = Status::Ok;
        lastLevel.value = hierarchy.caches.back().bytes;
        lastLevel.note = "from a pointer chase over " + range;
        if (hierarchy.disturbed)
            lastLevel.note = "may be too small: the machine was busy during the pointer chase";
    }
    metrics.back().status = Status::Ok;
    metrics.back().value = hierarchy.memorySeconds;

    for (std::size_t level = 1; const CacheLevel& cache : hierarchy.caches) {
        const auto metric = [&](std::string_view what, std::string unit, double value) {
            return Metric{fmt::format("cache_{}_{}", level, what),
                          fmt::format("Level {} {}", level, what),
                          probe.metric.group,
                          std::move(unit),
                          value,
                          Status::Ok};
        };
        metrics.insert(metrics.end() - 1, {metric("size", "B", cache.bytes), metric("latency", "s", cache.seconds)});
        ++level;
    }
    return metrics;
}

} // namespace

std::vector<Metric> pendingCacheMetrics(const MetricProbe& probe) {
    return {pendingMetric(probe), {"memory_latency", "Memory latency", probe.metric.group, "s"}};
}

std::vector<Metric> measureCaches(const EngineContext& context, const MetricProbe& probe,
                                  const std::function<void(const LatencyReading&)>& onReading) {
    const Scenario& scenario = probe.scenario;
    const SamplingRule rule{.targetSpread = 0.02,
                            .budgetSeconds = context.device.kind == DeviceKind::Cpu ? 0.05 : 0.001};
    Settings settings = shapesOf(probe, context.device).front();
    std::vector<LatencyReading> curve;
    const Value usualEnd = completeSettings(scenario, context.device, settings).at(scenario.sweep);
    for (const Value& size : stopsOf(scenario.parameter(scenario.sweep), context.device)) {
        if (size > usualEnd && !isStillRising(curve))
            break;
        settings[scenario.sweep] = size;
        Measurement measurement = planShape(probe, settings, context.device);
        measureTogether(context, {&measurement, 1}, rule);

        // Part of a curve would pass a cache off as memory.
        const PointResult& point = measurement.point;
        if (!point.time) {
            std::vector<Metric> metrics = pendingCacheMetrics(probe);
            for (Metric& metric : metrics) {
                metric.status = point.status;
                metric.note = fmt::format("At {}: {}", formatSize(std::get<double>(size)), point.note);
            }
            return metrics;
        }
        // Other programs can only push lines out, so the fastest sample is the closest to the hardware.
        const double seconds = std::ranges::min(point.samples, {}, &Sample::deviceSeconds).deviceSeconds;
        onReading(curve.emplace_back(LatencyReading{std::get<double>(size), seconds}));
    }
    return cacheMetricsOf(probe, curve);
}

} // namespace ks
