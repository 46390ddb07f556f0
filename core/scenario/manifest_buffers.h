#pragma once

#include "core/scenario/manifest_context.h"

namespace ks {

std::vector<BufferSpec> readBuffers(ManifestContext& context);

/// [check] with a variant's own keys in their place. With nothing to expect, the reference is the original of `steps`;
/// empty if there is none.
std::optional<CheckSpec> readCheck(ManifestContext& context, const ManifestNode& variant, const SequenceSpec& steps);

} // namespace ks
