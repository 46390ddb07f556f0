#include "core/model/device.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace ks {

TEST(ChooseDevice, TakesTheStrongestGpuAnIndexOrAName) {
    const std::vector<DeviceInfo> devices{
        {.name = "cpu", .kind = DeviceKind::Cpu, .computeUnits = 256, .clockMegahertz = 4000},
        {.name = "Iris Xe", .vendor = "Intel", .kind = DeviceKind::Gpu, .computeUnits = 96, .clockMegahertz = 1300},
        {.name = "GeForce RTX 3060", .kind = DeviceKind::Gpu, .computeUnits = 28, .clockMegahertz = 1700},
        {.name = "GeForce GT 1030", .kind = DeviceKind::Gpu, .computeUnits = 3, .clockMegahertz = 1400}};
    EXPECT_EQ(chooseDevice(devices), 2U);
    EXPECT_EQ(chooseDevice(devices, "0"), 0U);
    EXPECT_EQ(chooseDevice(devices, "iris"), 1U);
    EXPECT_EQ(chooseDevice(devices, "1030"), 3U);
    EXPECT_THAT(test::problemOf([&] { chooseDevice(devices, "6"); }), testing::StartsWith("No device matches '6'"));
    EXPECT_THAT(test::problemOf([&] { chooseDevice(devices, "geforce"); }), testing::StartsWith("More than one"));
    EXPECT_THAT(test::problemOf([] { chooseDevice({}); }), testing::HasSubstr("pocl-opencl-icd"));
}

} // namespace ks
