#pragma once

#include "app/console.h"

namespace ks {

struct RecordOptions {
    std::vector<std::string> scenarios; ///< Empty for all built-in experiments.
    std::string folder;
    MeasureOptions measure;
};

/// Measures each scenario's default sweep and all that its lesson visits, into FOLDER/ID.json.
ExitStatus recordCommand(const DeviceOptions& deviceOptions, const RecordOptions& options);

} // namespace ks
