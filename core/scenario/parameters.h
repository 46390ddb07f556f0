#pragma once

#include "core/scenario/scenario.h"

// What a scenario's parameters come to on one device. All of these throw ProblemError for a bad value or expression.
namespace ks {

ExperimentInfo describeExperiment(const Scenario& scenario, const DeviceInfo& device);

/// `chosen`, completed with defaults that the device can run.
Settings completeSettings(const Scenario& scenario, const DeviceInfo& device, const Settings& chosen = {});

/// The values that a slider or a default sweep visits: choices in order, numbers rising. Never empty.
std::vector<Value> stopsOf(const Parameter& parameter, const DeviceInfo& device);

/// The part of the sampling budget that each of the scenario's points gets, from 0 to 1.
double budgetShareOf(const Scenario& scenario, const DeviceInfo& device);

/// Reads a value as typed: "64KiB", "shared".
Value parseValue(const Parameter& parameter, std::string_view text);

} // namespace ks
