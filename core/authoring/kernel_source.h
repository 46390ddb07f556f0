#pragma once

#include "core/authoring/drafting.h"

namespace ks {

/// Reads the file and its headers into the draft's title, root, source, files and options, and gives the program.
/// Throws ProblemError.
ProgramPlan gatherSource(const KernelFile& file, Draft& draft);

} // namespace ks
