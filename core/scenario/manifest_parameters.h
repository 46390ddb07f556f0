#pragma once

#include "core/scenario/manifest_context.h"

namespace ks {

/// Reads [parameters], and declares each one in the context.
std::vector<Parameter> readParameters(ManifestContext& context);

} // namespace ks
