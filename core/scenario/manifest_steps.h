#pragma once

#include "core/scenario/manifest_context.h"

namespace ks {

/// The keys of a kernel launch, `use` included.
const KeyList& launchKeys();

/// The keys of a launch, a copy and a list of steps.
KeyList sequenceKeys();

/// The keys that say what a variant's time and work are. They may also stand in a named launch.
const KeyList& workKeys();

/// The table with what it takes from the launch that it uses, if any.
ManifestNode withUsedLaunch(const ManifestContext& context, const ManifestNode& node);

/// These leave the check for unknown keys to the caller, who knows which others may stand in `node`.
KernelSpec readKernel(ManifestContext& context, const ManifestNode& node);
SequenceSpec readSequence(ManifestContext& context, const ManifestNode& node);

} // namespace ks
