#pragma once

#include "app/run_command.h"

namespace ks {

ExitStatus profileCommand(const DeviceOptions& deviceOptions, const OutputOptions& output);

} // namespace ks
