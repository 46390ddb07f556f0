#pragma once

#include "core/report/saved_run.h"

namespace ks {

/// The first thing in a run from a file that the engine could not have produced, and that views rely on never to meet.
std::optional<std::string> inconsistencyOf(const SavedRun& saved);

} // namespace ks
