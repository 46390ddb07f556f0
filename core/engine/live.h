#pragma once

#include "core/engine/lab.h"

namespace ks {

/// Returns when it is cancelled or the point fails. Throws ProblemError.
void runLive(const Lab& lab, const LiveRequest& request);

} // namespace ks
