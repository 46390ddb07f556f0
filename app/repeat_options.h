#pragma once

#include "app/sweep_options.h"
#include "core/report/saved_run.h"

#include <set>

namespace ks {

/// The saved run's own points and options on `device`, except where `typed` says otherwise.
SweepRequest repeatAsTyped(const SavedRun& saved, const SweepRequest& typed, const std::set<std::string>& typedOptions,
                           const DeviceInfo& device);

} // namespace ks
