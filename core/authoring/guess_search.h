#pragma once

#include "core/authoring/prober.h"

namespace ks {

/// A kernel that is written for small sizes, as with an array of fixed length.
struct SizeLimit {
    double largest = 0;
    Defect beyond; ///< At the next larger size.
};

struct SearchResult {
    Probe probe;
    std::optional<SizeLimit> limit{};
};

/// Changes a guess until the kernel does work with it, keeps its rows apart and shows no defect, as far as the prober's
/// budget goes. Returns a probe of the result, at the small size where it was judged.
SearchResult improveGuess(LaunchGuess& guess, Prober& prober);

/// For a fault that only a later probe has shown. If a change avoids it, makes that and returns a probe at a small
/// size.
std::optional<Probe> mendLateFault(LaunchGuess& guess, Prober& prober, const Probe& faulty);

} // namespace ks
