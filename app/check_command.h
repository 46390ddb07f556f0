#pragma once

#include "app/console.h"
#include "app/sweep_options.h"

namespace ks {

struct CheckOptions {
    SweepOptions points;
    std::string csv;
};

/// Lists the defects that the simulator finds.
ExitStatus checkCommand(const DeviceOptions& deviceOptions, const CheckOptions& options);

} // namespace ks
