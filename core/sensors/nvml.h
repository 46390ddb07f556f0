#pragma once

#include "core/model/device.h"
#include "core/model/sensors.h"
#include "core/system/system.h"

#include <map>
#include <memory>

namespace ks {

/// One GPU, through the management library that comes with NVIDIA's driver.
class NvmlSensors : public Sensors {
public:
    /// Null if there is no such library, or it does not know the GPU at that address: "0000:01:00.0".
    static std::unique_ptr<NvmlSensors> open(const std::string& pciAddress);

    NvmlSensors(SharedLibrary library, void* device);

    SensorReading read() override;
    std::optional<double> joules() override;
    bool isAtHighestClocks() override;

    /// From the width of the memory bus, the number of lanes and the highest clocks.
    [[nodiscard]] Throughput limit() const;

private:
    template <typename Number, typename... Arguments>
    [[nodiscard]] std::optional<Number> ask(const char* function, Arguments... arguments) const;

    bool isShared();

    SharedLibrary m_library;
    void* m_device;
    std::uint64_t m_seenUntil;                   ///< Microseconds since 1970, as NVML stamps its samples.
    std::map<unsigned, std::uint64_t> m_lastUse; ///< By process.
};

} // namespace ks
