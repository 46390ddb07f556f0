#pragma once

#include "core/scenario/library.h"

#include <string>
#include <variant>
#include <vector>

namespace ks {

struct ListDevicesRequest {
    std::string runner; ///< The command that starts a runner; empty for this machine.
};

/// What a sweep and the live loop have in common.
struct Setup {
    ScenarioPtr scenario;
    DeviceInfo device;
    Settings settings; ///< Parameters that are left out take their defaults.
    MeasureOptions options{};
    std::optional<double> lastLevelCacheBytes{}; ///< From a profile. A cold run measures it first if it is missing.
};

struct Axis {
    std::string parameter;
    std::vector<Value> values;
};

/// Measures every combination of the axes' values; with no axis, the one setting.
struct SweepRequest {
    Setup setup;
    std::vector<std::string> variants; ///< Empty for all.
    std::vector<Axis> axes;
    std::vector<Settings> listed{}; ///< If there are any, these are measured and the axes only name what varies.
};

/// Measures one point, and then samples it until it is stopped.
struct LiveRequest {
    Setup setup;
    std::string variant;
};

struct ProfileRequest {
    DeviceInfo device;
};

using Request = std::variant<ListDevicesRequest, SweepRequest, LiveRequest, ProfileRequest>;

} // namespace ks
