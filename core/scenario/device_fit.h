#pragma once

#include "core/model/device.h"
#include "core/model/launch_plan.h"

namespace ks {

/// The first limit of the device that the plan passes, in words; empty if it fits.
std::optional<std::string> exceededLimit(const LaunchPlan& plan, const DeviceInfo& device);

} // namespace ks
