#pragma once

#include <optional>
#include <string>

namespace ks {

/// Whatever a device's sensors give. Few give all of it.
struct SensorReading {
    std::optional<double> hertz{};
    std::optional<double> watts{};
    std::optional<double> celsius{};
    std::string throttledBy{}; ///< What holds the clock down: "its power limit". Empty if nothing does.
    bool isShared = false;     ///< Another process is using the device too.

    /// The sentences for the note of a point that was measured in this state; empty if all is well.
    [[nodiscard]] std::string warning() const;

    bool operator==(const SensorReading&) const = default;
};

/// They only read. One thread at a time may use them.
class Sensors {
public:
    virtual ~Sensors() = default;

    virtual SensorReading read() = 0;

    /// A counter that rises in steps, from any start. Empty if there is none.
    virtual std::optional<double> joules() = 0;

    /// False if that cannot be told.
    virtual bool isAtHighestClocks() { return false; }
};

} // namespace ks
