#pragma once

#include "core/model/profile.h"

namespace ks {

/// A profile as a table for a terminal.
std::string profileText(const DeviceProfile& profile);

} // namespace ks
