#pragma once

#include "core/engine/requests.h"

namespace ks {

/// What a request comes to: a variant, the setting to start from, and the parameters to search.
struct TuningTask {
    const Variant* variant = nullptr;
    Settings start;
    LaunchPlan startPlan;
    std::vector<Axis> axes;

    /// Whether there is nothing else to compare with.
    [[nodiscard]] bool startIsTheReference() const;

    /// `plan` with the starting setting's check, where its buffers allow that. So the reference runs once, and a
    /// parameter cannot pass by changing the reference too.
    [[nodiscard]] LaunchPlan checkedAsAtStart(LaunchPlan plan) const;
};

/// Throws ProblemError if there is nothing to tune, or an axis would change the problem.
TuningTask tuningTaskOf(const TuneRequest& request);

} // namespace ks
