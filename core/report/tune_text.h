#pragma once

#include "core/model/run.h"
#include "core/model/tune_state.h"

namespace ks {

/// "tile = 128, width = 4"
std::string tunedSetting(const Run& run, const TuneState& state, const PointResult& point);

/// The best so far against the start, or why there is none.
std::string tuneHeadline(const Run& run, const TuneState& state);

/// How many settings were tried and how they ended.
std::string tuneTally(const Run& run, const TuneState& state);

/// "16 × 8"; empty if the driver chooses.
std::string tunedGroup(const TuneState& state);

/// The whole result, for a terminal.
std::string tuneText(const Run& run, const TuneState& state);

} // namespace ks
