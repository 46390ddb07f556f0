#pragma once

#include "core/model/profile.h"
#include "core/model/run.h"

#include <string>

// RFC 4180, in base units. docs/command-line.md describes the columns.
namespace ks {

std::string pointsCsv(const Run& run);
std::string samplesCsv(const Run& run);
std::string profileCsv(const DeviceProfile& profile);

} // namespace ks
