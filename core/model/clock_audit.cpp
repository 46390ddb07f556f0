#include "core/model/clock_audit.h"

#include "core/model/units.h"

#include <fmt/core.h>

namespace ks {

double secondsBetween(std::uint64_t from, std::uint64_t to) {
    return 1e-9 * static_cast<double>(static_cast<std::int64_t>(to - from));
}

std::optional<std::string> ClockAudit::objection(const ClockReading& reading) {
    if (reading.deviceEnd == 0)
        return "the device gives no timestamps";
    if (reading.deviceEnd < reading.deviceStart || reading.meanLaunchSeconds < 0)
        return "the device's timestamps run backwards";

    const auto outside = [this](double device, double least, double most) {
        constexpr double rateSlack = 0.03;
        const double slack = 2 * m_tickSeconds + 20e-6;
        return device < least * (1 - rateSlack) - slack || device > most * (1 + rateSlack) + slack;
    };
    const ClockReading& first = m_first ? *m_first : m_first.emplace(reading);
    if (outside(secondsBetween(reading.deviceStart, reading.deviceEnd), 0, reading.hostAfter - reading.hostBefore) ||
        outside(secondsBetween(first.deviceEnd, reading.deviceEnd), reading.hostBefore - first.hostAfter,
                reading.hostAfter - first.hostBefore)) {
        return "the device's clock disagrees with the host's";
    }

    // A tick finer than the cost of a launch still beats the host's clock, which includes that cost.
    constexpr double launchCostSeconds = 5e-6;
    constexpr double leastTicks = 20;
    if (m_tickSeconds > launchCostSeconds && reading.meanLaunchSeconds < leastTicks * m_tickSeconds)
        return fmt::format("a launch is too short for the device's timer, which ticks every {}",
                           formatTime(m_tickSeconds));
    if (reading.meanLaunchSeconds == 0)
        return "a launch is shorter than a tick of the device's timer";
    return std::nullopt;
}

} // namespace ks
