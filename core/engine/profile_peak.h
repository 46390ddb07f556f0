#pragma once

#include "core/engine/measurement.h"

namespace ks {

/// A metric with the scenario that declares it.
struct MetricProbe {
    const Scenario& scenario;
    const MetricSpec& metric;
};

/// The metrics of a profile.
std::vector<MetricProbe> probesIn(std::span<const ScenarioPtr> scenarios);

/// The settings that the probe lists for this kind of device. Parameters that they leave out take their defaults.
std::vector<Settings> shapesOf(const MetricProbe& probe, const DeviceInfo& device);

Measurement planShape(const MetricProbe& probe, const Settings& shape, const DeviceInfo& device);

/// The metric before it is measured.
Metric pendingMetric(const MetricProbe& probe);

/// Tries each shape briefly, then measures the best afresh: the best of several noisy tries is too good.
Metric measurePeak(const EngineContext& context, const MetricProbe& probe);

} // namespace ks
