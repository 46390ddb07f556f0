#pragma once

#include "app/console.h"

namespace ks {

ExitStatus devicesCommand(const DeviceOptions& options);

} // namespace ks
