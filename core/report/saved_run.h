#pragma once

#include "core/model/run.h"

namespace ks {

/// A run as versioned JSON, with its samples, settings and sources.
std::string runJson(const Run& run);

} // namespace ks
