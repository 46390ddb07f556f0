#pragma once

#include "core/scenario/manifest_context.h"

namespace ks {

std::vector<BufferSpec> readBuffers(ManifestContext& context);

/// [check] with a variant's own keys in their place; empty if there is neither.
std::optional<CheckSpec> readCheck(ManifestContext& context, const ManifestNode& variant);

} // namespace ks
