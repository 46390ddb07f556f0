#pragma once

#include "core/model/launch_plan.h"
#include "core/scenario/scenario.h"

namespace ks {

/// Why a point cannot run with these settings on this device.
struct Refusal {
    std::string reason;
    bool deviceLimit = false; ///< A larger device might run it.
};

using PlannedPoint = std::variant<LaunchPlan, Refusal>;

/// `settings` must hold every parameter. Throws ProblemError for a mistake in the manifest.
PlannedPoint planPoint(const Scenario& scenario, const Variant& variant, const Settings& settings,
                       const DeviceInfo& device);

} // namespace ks
