// Plays NVIDIA's management library, with the answers of an H100.
//   NVML_AT_HIGHEST the bits of the clocks that are at their highest: 2 for the multiprocessors, 4 for the memory
//   NVML_REASONS    the bits of the reasons for throttling
//   NVML_PROCESSES  how many processes are at work; one more only holds a context

#include <cstdlib>
#include <string>

namespace {

constexpr int notSupported = 3;

unsigned numberIn(const char* variable) {
    const char* text = std::getenv(variable);
    return text ? static_cast<unsigned>(std::stoul(text, nullptr, 0)) : 0;
}

template <typename Number>
int give(Number* answer, unsigned long long value) {
    *answer = static_cast<Number>(value);
    return 0;
}

} // namespace

struct UtilisationSample {
    unsigned pid;
    unsigned long long timeStamp;
    unsigned smUtil, memUtil, encUtil, decUtil;
};

extern "C" {

int nvmlDeviceGetMaxClockInfo(void* /*device*/, int clock, unsigned* megahertz) {
    return give(megahertz, clock == 2 ? 2619 : 1980);
}

int nvmlDeviceGetClockInfo(void* device, int clock, unsigned* megahertz) {
    if ((numberIn("NVML_AT_HIGHEST") & (1U << clock)) != 0)
        return nvmlDeviceGetMaxClockInfo(device, clock, megahertz);
    return clock == 1 ? give(megahertz, 1410) : notSupported;
}

int nvmlDeviceGetMemoryBusWidth(void* /*device*/, unsigned* bits) {
    return give(bits, 5120);
}

int nvmlDeviceGetNumGpuCores(void* /*device*/, unsigned* cores) {
    return give(cores, 16896);
}

int nvmlDeviceGetPowerUsage(void* /*device*/, unsigned* milliwatts) {
    return give(milliwatts, 412'500);
}

int nvmlDeviceGetTotalEnergyConsumption(void* /*device*/, unsigned long long* millijoules) {
    return give(millijoules, 5'000'000'000);
}

int nvmlDeviceGetTemperature(void* /*device*/, int /*sensor*/, unsigned* /*celsius*/) {
    return notSupported;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* /*device*/, unsigned long long* reasons) {
    return give(reasons, numberIn("NVML_REASONS"));
}

int nvmlDeviceGetProcessUtilization(void* /*device*/, UtilisationSample* samples, unsigned* count,
                                    unsigned long long since) {
    const unsigned working = numberIn("NVML_PROCESSES");
    for (unsigned process = 0; process <= working; ++process)
        samples[process] = {100 + process, since + 1, process < working ? 50U : 0U, 0, 0, 0};
    return give(count, working + 1);
}
}
