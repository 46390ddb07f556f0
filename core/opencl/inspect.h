#pragma once

#include "core/model/inspection.h"
#include "core/opencl/session.h"

namespace ks {

/// Throws cl::Error.
ProgramReport inspectProgram(Session& session, const Inspection& inspection);

} // namespace ks
