#include "core/report/profile_store.h"
#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

class ProfileStore : public testing::Test {
public:
    [[nodiscard]] DeviceProfile profileOf(double read, Status copy = Status::Ok) const {
        return {device,
                std::chrono::sys_seconds(std::chrono::seconds(1'700'000'000)),
                {{"read", "Read", "Bandwidth", "B/s", read, Status::Ok, "±1%"}, {.name = "copy", .status = copy}},
                {{4096, 1.25e-9}}};
    }

    [[nodiscard]] std::optional<double> storedRead() const {
        const std::optional<DeviceProfile> stored = loadProfile(device);
        return stored ? stored->value("read") : std::nullopt;
    }

    TemporaryFolder cache;
    ScopedVariable cacheHome{"XDG_CACHE_HOME", cache.path()};
    DeviceInfo device = imaginaryDevice();
};

TEST_F(ProfileStore, AProfileComesBackWithItsDateForItsDeviceAndDriverAlone) {
    storeProfile(profileOf(3e12));
    EXPECT_EQ(profileJson(loadProfile(device).value()), profileJson(profileOf(3e12)));
    EXPECT_EQ(loadProfile(device).value().taken, profileOf(3e12).taken);
    DeviceInfo updated = device;
    updated.driver += ".1";
    EXPECT_FALSE(loadProfile(updated));
    device.name += " Ti";
    EXPECT_FALSE(loadProfile(device));
}

TEST_F(ProfileStore, OnlyAGoodProfileReplacesAGoodOne) {
    storeProfile(profileOf(1));
    storeProfile(profileOf(2, Status::Crashed));
    storeProfile(profileOf(3, Status::Cancelled));
    EXPECT_EQ(storedRead(), 1);
    storeProfile(profileOf(4, Status::Skipped));
    EXPECT_EQ(storedRead(), 4);
}

TEST_F(ProfileStore, AFailedProfileIsBetterThanNone) {
    storeProfile(profileOf(1, Status::Cancelled));
    EXPECT_FALSE(storedRead());
    storeProfile(profileOf(2, Status::Wrong));
    storeProfile(profileOf(3, Status::Wrong));
    EXPECT_EQ(storedRead(), 3);
}

TEST_F(ProfileStore, ADamagedFileCountsAsNone) {
    storeProfile(profileOf(1));
    const std::string folder = "kernelscope/profiles/";
    const std::string name =
        folder + std::filesystem::directory_iterator(cache.path(folder))->path().filename().string();
    cache.write(name, cache.read(name).substr(0, 100));
    EXPECT_FALSE(loadProfile(device));
    storeProfile(profileOf(2));
    EXPECT_EQ(storedRead(), 2);
}

} // namespace
} // namespace ks::test
