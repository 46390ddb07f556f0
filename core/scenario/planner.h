#pragma once

#include "core/model/launch_plan.h"
#include "core/scenario/scenario.h"

namespace ks {

/// Why a point cannot run with these settings on this device.
struct Refusal {
    /// In the order in which they are checked. All but the first are the device's.
    enum class Limit { None, Constraint, Precision, Allocation, Memory, Group, LocalMemory };

    std::string reason;
    Limit limit = Limit::None;
};

using PlannedPoint = std::variant<LaunchPlan, Refusal>;

/// `settings` must hold every parameter. Throws ProblemError for a mistake in the manifest.
PlannedPoint planPoint(const Scenario& scenario, const Variant& variant, const Settings& settings,
                       const DeviceInfo& device);

} // namespace ks
