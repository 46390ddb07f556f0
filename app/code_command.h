#pragma once

#include "app/console.h"
#include "app/sweep_options.h"

namespace ks {

/// Prints one variant's generated code, or two side by side.
ExitStatus codeCommand(const DeviceOptions& deviceOptions, const SweepOptions& options);

} // namespace ks
