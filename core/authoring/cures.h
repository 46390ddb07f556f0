#pragma once

#include "core/authoring/prober.h"

// A fault goes away if a guess was wrong and is corrected, but also if a launch is made too small to show a real bug.
namespace ks {

/// Whether `other` could end the defects of `faulty` only by lowering a size until a loop runs once or work-items have
/// nothing to do, or with a work-group that leaves its tile partly unwritten. `seen` is its probe.
bool onlyHidesFault(const LaunchGuess& guess, const Probe& faulty, const LaunchGuess& other, const Probe& seen);

/// If `other` has a work-group, an offset, a value or indices that the kernel's real launch may lack, notes in it which
/// fault that launch would have.
void noteAvoidedFault(const LaunchGuess& guess, const Probe& faulty, LaunchGuess& other);

} // namespace ks
