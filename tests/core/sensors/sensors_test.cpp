#include "core/measure/power_meter.h"
#include "core/sensors/nvml.h"
#include "core/sensors/sysfs.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

class Sysfs : public testing::Test {
protected:
    void writeGpu(const std::string& file, const std::string& text) {
        root.write("bus/pci/devices/0000:03:00.0/" + file, text);
    }
    std::unique_ptr<Sensors> gpu() { return openGpuSensors(root.path(), "0000:03:00.0"); }

    TemporaryFolder root;
};

TEST_F(Sysfs, GivesNothingWhereThereIsNoSensor) {
    writeGpu("vendor", "0x1002\n");
    writeGpu("hwmon/hwmon2/power1_average", "");
    EXPECT_EQ(gpu(), nullptr);
    EXPECT_EQ(openCpuSensors(root.path()), nullptr);
}

TEST_F(Sysfs, ReadsAmdgpu) {
    writeGpu("hwmon/hwmon4/freq1_input", "2304000000\n");
    writeGpu("hwmon/hwmon4/power1_average", "287000000\n");
    writeGpu("hwmon/hwmon4/temp1_input", "61000\n");
    EXPECT_EQ(gpu()->read(), (SensorReading{2304e6, 287, 61}));
    EXPECT_EQ(gpu()->joules(), std::nullopt);
}

TEST_F(Sysfs, ReadsIntelsDriversAndTheirReasonsForThrottling) {
    writeGpu("tile0/gt0/freq0/act_freq", "950\n");
    writeGpu("tile0/gt0/freq0/throttle/reason_thermal", "1\n");
    EXPECT_EQ(gpu()->read().warning(), "The device was throttled by its temperature, to 950 MHz.");

    writeGpu("drm/card1/gt_act_freq_mhz", "1300\n");
    writeGpu("drm/card1/gt/gt0/throttle_reason_thermal", "0\n");
    writeGpu("drm/card1/gt/gt0/throttle_reason_pl1", "0\n");
    writeGpu("drm/card1/gt/gt0/throttle_reason_pl2", "0\n");
    EXPECT_EQ(gpu()->read(), (SensorReading{1300e6}));
    writeGpu("drm/card1/gt/gt0/throttle_reason_pl2", "1\n");
    EXPECT_EQ(gpu()->read().throttledBy, "its power limit");
}

TEST_F(Sysfs, AddsUpACpusPackagesAcrossTheEndOfTheirCounters) {
    const auto writeZone = [&](const std::string& zone, const std::string& name, int microjoules) {
        root.write("class/powercap/intel-rapl:" + zone + "/name", name + '\n');
        root.write("class/powercap/intel-rapl:" + zone + "/energy_uj", std::to_string(microjoules));
        root.write("class/powercap/intel-rapl:" + zone + "/max_energy_range_uj", "10000000");
    };
    writeZone("0", "package-0", 9'000'000);
    writeZone("0:0", "core", 0);
    writeZone("1", "package-1", 0);
    const std::unique_ptr<Sensors> cpu = openCpuSensors(root.path());
    const double before = cpu->joules().value();
    writeZone("0", "package-0", 1'000'000);
    writeZone("0:0", "core", 1'500'000);
    writeZone("1", "package-1", 3'000'000);
    EXPECT_DOUBLE_EQ(cpu->joules().value() - before, 5);
}

TEST_F(Sysfs, CallsACpuThrottledOnlyWhileItsCountRises) {
    const std::string count = "devices/system/cpu/cpu0/thermal_throttle/package_throttle_count";
    root.write("devices/system/cpu/cpufreq/policy0/scaling_cur_freq", "800000");
    root.write("devices/system/cpu/cpufreq/policy1/scaling_cur_freq", "3100000");
    root.write(count, "7");
    const std::unique_ptr<Sensors> cpu = openCpuSensors(root.path());
    EXPECT_EQ(cpu->read(), (SensorReading{3.1e9}));
    root.write(count, "8");
    EXPECT_EQ(cpu->read().throttledBy, "its temperature");
    EXPECT_EQ(cpu->read().throttledBy, "");
}

TEST(Nvml, GivesReadingsAndTheHardwaresLimits) {
    NvmlSensors sensors(SharedLibrary(FAKE_NVML), nullptr);
    EXPECT_EQ(sensors.read(), (SensorReading{1410e6, 412.5}));
    EXPECT_EQ(sensors.joules(), 5e6);
    EXPECT_NEAR(sensors.limit().bytes, 3352e9, 1e9);
    EXPECT_NEAR(sensors.limit().flops, 66.9e12, 0.1e12);
}

TEST(Nvml, IsAtItsHighestClocksOnlyIfBothAreKnownToBe) {
    for (const auto& [clocks, expected] : {std::pair("0", false), {"2", false}, {"4", false}, {"6", true}}) {
        const ScopedVariable highest("NVML_AT_HIGHEST", clocks);
        EXPECT_EQ(NvmlSensors(SharedLibrary(FAKE_NVML), nullptr).isAtHighestClocks(), expected) << clocks;
    }
}

TEST(Nvml, WarnsOfThrottlingAndOfAnotherProcessAtWork) {
    const auto warningWith = [](const char* reasons, const char* processes) {
        const ScopedVariable throttled("NVML_REASONS", reasons);
        const ScopedVariable shared("NVML_PROCESSES", processes);
        return NvmlSensors(SharedLibrary(FAKE_NVML), nullptr).read().warning();
    };
    EXPECT_EQ(warningWith("0x3", "1"), "");
    EXPECT_EQ(warningWith("0x4", "1"), "The device was throttled by its power limit, to 1.41 GHz.");
    EXPECT_EQ(warningWith("0", "2"), "Another process used the device meanwhile.");
}

TEST(PowerMeter, TakesTheTimeBetweenTheStepsOfACounter) {
    EXPECT_EQ(powerBetweenSteps({{0, 10}, {1, 10}, {2, 30}, {3, 30}, {4, 50}, {5, 50}, {5.5, 50}}), 10);
    EXPECT_EQ(powerBetweenSteps({{0, 10}, {1, 10}, {2, 30}, {3, 30}}), std::nullopt);
}

} // namespace
} // namespace ks::test
