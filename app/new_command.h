#pragma once

#include "app/console.h"

namespace ks {

struct NewOptions {
    KernelFile file;
    std::string folder;
};

ExitStatus newCommand(const DeviceOptions& deviceOptions, const NewOptions& options);

} // namespace ks
