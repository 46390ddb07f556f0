#pragma once

#include "core/engine/lab.h"

namespace ks {

/// Throws ProblemError.
void runSweep(const Lab& lab, const SweepRequest& request);

} // namespace ks
