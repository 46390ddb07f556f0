#include "core/sensors/nvml.h"

#include <chrono>
#include <vector>

// The numbers and the layout are those of nvml.h, which comes only with the CUDA toolkit.
namespace ks {
namespace {

constexpr int nvmlSuccess = 0;
constexpr int multiprocessorClock = 1;
constexpr int memoryClock = 2;
constexpr int dieTemperature = 0;

struct ProcessUtilisation {
    unsigned process = 0;
    unsigned long long microseconds = 0;
    unsigned multiprocessorPercent = 0;
    unsigned memoryPercent = 0;
    unsigned encoderPercent = 0;
    unsigned decoderPercent = 0;
};

/// The other bits stand for an idle GPU, or for clocks that somebody has set.
std::string throttleOf(unsigned long long reasons) {
    for (const auto& [bits, words] : {std::pair(0x60U, "its temperature"),
                                      {0x84U, "its power limit"},
                                      {0x08U, "its temperature or its power supply"}}) {
        if ((reasons & bits) != 0)
            return words;
    }
    return {};
}

template <typename Number>
std::optional<double> scaledBy(double factor, const std::optional<Number>& number) {
    return number ? std::optional(factor * static_cast<double>(*number)) : std::nullopt;
}

std::uint64_t microsecondsSince1970() {
    using namespace std::chrono;
    return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace

std::unique_ptr<NvmlSensors> NvmlSensors::open(const std::string& pciAddress) {
    for (const char* name : {"libnvidia-ml.so.1", "nvml.dll"}) {
        const SharedLibrary library(name);
        const auto start = library.function<int()>("nvmlInit_v2");
        const auto find = library.function<int(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2");
        if (void* device = nullptr;
            start && find && start() == nvmlSuccess && find(pciAddress.c_str(), &device) == nvmlSuccess)
            return std::make_unique<NvmlSensors>(library, device);
    }
    return nullptr;
}

// A sample covers the time before its stamp, in which the runner before this one may have been at work.
NvmlSensors::NvmlSensors(SharedLibrary library, void* device)
    : m_library(std::move(library)), m_device(device), m_seenUntil(microsecondsSince1970() + 500'000) {}

template <typename Number, typename... Arguments>
std::optional<Number> NvmlSensors::ask(const char* function, Arguments... arguments) const {
    const auto call = m_library.function<int(void*, Arguments..., Number*)>(function);
    Number answer = 0;
    return call && call(m_device, arguments..., &answer) == nvmlSuccess ? std::optional(answer) : std::nullopt;
}

SensorReading NvmlSensors::read() {
    return {scaledBy(1e6, ask<unsigned>("nvmlDeviceGetClockInfo", multiprocessorClock)),
            scaledBy(1e-3, ask<unsigned>("nvmlDeviceGetPowerUsage")),
            scaledBy(1, ask<unsigned>("nvmlDeviceGetTemperature", dieTemperature)),
            throttleOf(ask<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons").value_or(0)), isShared()};
}

std::optional<double> NvmlSensors::joules() {
    return scaledBy(1e-3, ask<unsigned long long>("nvmlDeviceGetTotalEnergyConsumption"));
}

bool NvmlSensors::isAtHighestClocks() {
    const auto isHighest = [&](int clock) {
        const std::optional<unsigned> highest = ask<unsigned>("nvmlDeviceGetMaxClockInfo", clock);
        return highest && ask<unsigned>("nvmlDeviceGetClockInfo", clock) >= highest;
    };
    return isHighest(multiprocessorClock) && isHighest(memoryClock);
}

Throughput NvmlSensors::limit() const {
    const auto hertzOf = [&](int clock) { return 1e6 * ask<unsigned>("nvmlDeviceGetMaxClockInfo", clock).value_or(0); };
    // The bus moves data on both edges of the clock, and a multiply-add is two operations.
    return {2 * hertzOf(memoryClock) * ask<unsigned>("nvmlDeviceGetMemoryBusWidth").value_or(0) / 8,
            2 * hertzOf(multiprocessorClock) * ask<unsigned>("nvmlDeviceGetNumGpuCores").value_or(0)};
}

// In a container NVML may number the processes otherwise than this one sees them. So it takes two that are at work.
bool NvmlSensors::isShared() {
    constexpr unsigned leastPercent = 5;
    constexpr std::uint64_t remembered = 2'000'000;
    const auto call = m_library.function<int(void*, ProcessUtilisation*, unsigned*, unsigned long long)>(
        "nvmlDeviceGetProcessUtilization");
    std::vector<ProcessUtilisation> samples(256);
    auto count = static_cast<unsigned>(samples.size());
    if (!call || call(m_device, samples.data(), &count, m_seenUntil) != nvmlSuccess)
        count = 0;
    samples.resize(std::min<std::size_t>(count, samples.size()));
    for (const ProcessUtilisation& sample : samples) {
        m_seenUntil = std::max<std::uint64_t>(m_seenUntil, sample.microseconds);
        if (sample.multiprocessorPercent >= leastPercent)
            m_lastUse[sample.process] = sample.microseconds;
    }
    std::erase_if(m_lastUse, [&](const auto& use) { return use.second + remembered < microsecondsSince1970(); });
    return m_lastUse.size() > 1;
}

} // namespace ks
