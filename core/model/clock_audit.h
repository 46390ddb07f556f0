#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ks {

/// From one of the device's timestamps to another; negative if they are the wrong way round.
double secondsBetween(std::uint64_t from, std::uint64_t to);

/// One sample as the two clocks saw it.
struct ClockReading {
    double hostBefore = 0;         ///< Seconds, before the first launch was queued.
    double hostAfter = 0;          ///< Seconds, after the last was waited for.
    std::uint64_t deviceStart = 0; ///< Nanoseconds, the earliest start.
    std::uint64_t deviceEnd = 0;   ///< Nanoseconds, the latest end.
    double meanLaunchSeconds = 0;  ///< By the device's clock; negative if a launch ended before it started.
};

/// Holds a device's timestamps against the host's clock. The device's times must lie inside the host's, within one
/// sample and from the first sample to each later one, so a busy host never raises a false alarm.
class ClockAudit {
public:
    explicit ClockAudit(std::uint64_t tickNanoseconds) : m_tickSeconds(1e-9 * static_cast<double>(tickNanoseconds)) {}

    /// Why the reading's device times cannot be used; empty if they can.
    std::optional<std::string> objection(const ClockReading& reading);

private:
    double m_tickSeconds;
    std::optional<ClockReading> m_first;
};

} // namespace ks
