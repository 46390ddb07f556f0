#pragma once

#include "core/scenario/planner.h"

namespace ks {

/// The first limit of the device that the plan passes; empty if it fits.
std::optional<Refusal> exceededLimit(const LaunchPlan& plan, const DeviceInfo& device);

} // namespace ks
