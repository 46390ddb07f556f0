#pragma once

#include "core/engine/tuning/search_strategy.h"
#include "core/engine/tuning/tunable.h"

#include <functional>

namespace ks {

/// The settings that pass the constraints and fit the device: the start first, and the others in a random order that is
/// the same each time.
struct SearchSpace {
    std::vector<Settings> settings;
    std::vector<Features> features;
    bool complete = true; ///< False if it is a sample of a larger space.
};

/// Ends early, with what it has, once `mustEnd` says so. Throws ProblemError.
SearchSpace exploreSpace(const Setup& setup, const TuningTask& task, const std::function<bool()>& mustEnd);

} // namespace ks
