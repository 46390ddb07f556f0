#include "core/report/csv.h"
#include "tests/core/faults/faulty_driver.h"
#include "tests/support/csv_reader.h"

#include <gmock/gmock.h>

namespace ks {
namespace {

using test::FaultyDriver;
using testing::ElementsAre;
using testing::HasSubstr;

ScenarioPtr misbehavingCase() {
    return openScenario(test::casePath("misbehaving"));
}

} // namespace

TEST(DriverFaults, ABrokenPlatformHidesNoOther) {
    const std::map<std::string, std::string> warnings{
        {"platform-empty", ""}, {"platform-errs", "CL_OUT_OF_RESOURCES"}, {"platform-dies", "platform 0 crashed"}};
    for (const auto& [fault, warning] : warnings) {
        FaultyDriver driver(fault);
        const DevicesListed listing = driver.list().listing;
        EXPECT_EQ(listing.devices.at(0).address.platform, 1U);
        ASSERT_EQ(listing.warnings.size(), warning.empty() ? 0U : 1U) << fault;
        EXPECT_THAT(listing.warnings, testing::Each(HasSubstr(warning)));
        EXPECT_EQ(driver.run(misbehavingCase(), {"first"}).statuses(), "first:ok") << fault;
    }
}

TEST(DriverFaults, AnUntrueClockGivesHostTimeAndSaysSo) {
    for (const char* fault : {"clock-zero", "clock-missing", "clock-fast", "clock-slow", "clock-backwards",
                              "clock-coarse", "clock-secretly-coarse"}) {
        const PointResult point = FaultyDriver(fault).run(misbehavingCase(), {"first"}).point("first");
        EXPECT_EQ(point.status, Status::Ok) << fault << ": " << point.note;
        EXPECT_THAT(point.note, HasSubstr("Host time is used, because")) << fault;
        EXPECT_EQ(point.time.value().median, point.wallSeconds) << fault;
        EXPECT_GT(point.time.value().low, 0) << fault;
    }
    const PointResult sound = FaultyDriver("none").run(misbehavingCase(), {"first"}).point("first");
    EXPECT_THAT(sound.note, testing::Not(HasSubstr("Host time")));
    EXPECT_LT(sound.time.value().median, sound.wallSeconds);
}

TEST(DriverFaults, DefaultsAdaptToLimitsAndChoicesAreSkipped) {
    FaultyDriver driver("small");
    const ScenarioPtr saxpy = openScenario(test::casePath("saxpy"));
    const PointResult adapted = driver.run(saxpy, {"scalar"}, {{"n", 4096.0}}).point("scalar");
    EXPECT_EQ(adapted.status, Status::Ok);
    EXPECT_EQ(adapted.settings.at("group"), Value(32.0));
    EXPECT_THAT(driver.run(saxpy, {"scalar"}, {{"group", 64.0}}).point("scalar").note, HasSubstr("limit of 32"));

    const test::Outcome greedy = driver.run(test::scenarioOf(R"toml(format = 1
buffers.out = { type = "float", count = 1 }
buffers.wide = { type = "double", count = 1 }
launches.one = { source = "k.cl", kernel = "hoard", global = [1], args = ["out"] }
variants = [{ name = "static", use = "one" }, { name = "dynamic", use = "one", args = [{ local = 2048 }] },
            { name = "double", use = "one", args = ["wide"] }, { name = "half", use = "one", defines.HALF = 1 }])toml",
                                                             R"(kernel void hoard(global float* out) {
    local volatile float all[512]; all[(int)out[0] & 511] = 1; out[0] = all[0];
#ifdef HALF
    half h = 1;
#endif
})"),
                                            {});
    EXPECT_EQ(greedy.statuses(), "static:skipped dynamic:skipped double:skipped half:skipped");
    EXPECT_THAT(greedy.point("static").note, HasSubstr("limit is 1 KiB"));
    EXPECT_THAT(greedy.point("double").note, HasSubstr("no double precision"));
    EXPECT_THAT(greedy.point("half").note, HasSubstr("no half precision"));
}

TEST(DriverFaults, DefaultsFollowTheLimitOfAKernelOrOfItsReference) {
    const Settings small{{"block_bytes", 64.0}, {"data_bytes", 0x1p20}, {"teams", 1024.0}};
    for (const char* kernel : {"scalar", "reference"}) {
        FaultyDriver driver("kernel-limit", kernel);
        const test::Outcome adapted = driver.run(openScenario("gather"), {"scalar", "tuned"}, small);
        EXPECT_EQ(adapted.statuses(), "scalar:ok tuned:ok") << kernel;
        EXPECT_EQ(adapted.point("tuned").settings.at("group"), Value(32.0));

        Settings chosen = small;
        chosen["group"] = 64.0;
        EXPECT_THAT(driver.run(openScenario("gather"), {"scalar"}, chosen).point("scalar").note,
                    HasSubstr("limit of 32"));
        EXPECT_EQ(driver.run(openScenario("stride"), {"soa"}, {{"records", 65536.0}, {"stride", 1.0}}).statuses(),
                  "soa:ok");
    }
}

TEST(DriverFaults, TooMuchLocalMemoryIsSkippedInEachVendorsWords) {
    const std::string manifest = R"(format = 1
buffers.out = { type = "float", count = 1 }
variants = [{ name = "hoard", source = "k.cl", kernel = "hoard", global = [1], args = ["out"] }])";
    // AMD's is an error of the build, for which any will do here.
    for (const auto& [fault, body] : {std::pair("gpu-intel", "out[0] = 1;"), {"gpu-amd", "no;"}}) {
        const ScenarioPtr scenario =
            test::scenarioOf(manifest, std::string("kernel void hoard(global float* out) {") + body + '}');
        FaultyDriver driver(fault);
        const PointResult point =
            driver.run(test::quickSweep(scenario, driver.list().listing.devices.at(0))).point("hoard");
        EXPECT_EQ(point.status, Status::Skipped) << fault << ": " << point.note;
        EXPECT_THAT(point.note, HasSubstr("local memory passes this device's limit"));
    }
}

TEST(DriverFaults, AGpuThatMayDriveADisplayIsTimedOnceAndKnownByItsBoardAndSensors) {
    const test::TemporaryFolder sysfs;
    sysfs.write("bus/pci/devices/0000:c3:00.1/hwmon/hwmon0/power1_average", "5000000");
    const test::ScopedVariable root("KERNELSCOPE_SYSFS", sysfs.path());
    FaultyDriver driver("gpu-amd");
    const DeviceInfo first = driver.list().listing.devices.at(0);
    EXPECT_EQ(first.name, "Radeon RX 7900 XTX");
    EXPECT_TRUE(first.mayDriveDisplay);
    EXPECT_TRUE(first.measuresEnergy);
    const std::size_t lastLaunch = driver.calls().rfind("clEnqueueNDRangeKernel");
    EXPECT_NE(lastLaunch, std::string::npos);
    EXPECT_EQ(driver.list().listing.devices.at(0), first);
    EXPECT_EQ(driver.calls().rfind("clEnqueueNDRangeKernel"), lastLaunch);
}

TEST(DriverFaults, AnAllocationLimitIsNamed) {
    const test::ScopedVariable limit("POCL_MEMORY_LIMIT", "1");
    const test::Outcome outcome =
        FaultyDriver("none").run(openScenario(test::casePath("saxpy")), {"scalar"}, {{"n", 0x1p28}});
    EXPECT_EQ(outcome.statuses(), "scalar:skipped");
    EXPECT_THAT(outcome.point("scalar").note, HasSubstr("allocation limit is 256 MiB"));
}

TEST(DriverFaults, ALostDeviceCostsOnePoint) {
    for (const int number : {1, 3, 40}) {
        const test::Outcome outcome = FaultyDriver("lost", {}, number).run(misbehavingCase(), {"first", "last"});
        EXPECT_EQ(outcome.statuses(), "first:failed last:ok") << number;
        EXPECT_THAT(outcome.point("first").note, HasSubstr("CL_OUT_OF_RESOURCES"));
        EXPECT_EQ(outcome.point("first").time, std::nullopt);
    }
}

TEST(DriverFaults, ADriverThatAbortsOrHangsCostsOnePoint) {
    // Each variant's check calls clFinish once, and then each sample does.
    // With two variants in the runner neither is blamed, and the one at work is tried again.
    EXPECT_EQ(FaultyDriver("abort", "clFinish", 3).run(misbehavingCase(), {"first", "last"}).statuses(),
              "first:ok last:ok");
    const test::Outcome aborted = FaultyDriver("abort", "clFinish", 2).run(misbehavingCase(), {"first"});
    EXPECT_EQ(aborted.statuses(), "first:crashed");
    EXPECT_THAT(aborted.point("first").note, HasSubstr("while sampling (Aborted"));

    FaultyDriver hanging("hang", "clFinish", 3);
    SweepRequest request =
        test::quickSweep(misbehavingCase(), hanging.list().listing.devices.at(0), {}, {"first", "last"});
    request.setup.options.timeoutSeconds = 1;
    EXPECT_EQ(hanging.run(request).statuses(), "first:timeout last:ok");
}

TEST(DriverFaults, ADeviceThatRunsNothingVerifiesNothing) {
    const PointResult point = FaultyDriver("no-launches").run(misbehavingCase(), {"first"}).point("first");
    EXPECT_EQ(point.status, Status::Failed);
    EXPECT_EQ(point.verified, Verified::Unchecked);
}

TEST(DriverFaults, MissingDetailsStillGiveAResultOrAMessage) {
    EXPECT_EQ(
        FaultyDriver("empty-log").run(misbehavingCase(), {"unfinished"}).point("unfinished").note,
        "Cannot build unfinished.cl: clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE, and the driver gave no log.");
    EXPECT_EQ(FaultyDriver("no-argument-info").run(misbehavingCase(), {"first", "idle"}).statuses(),
              "first:ok idle:wrong");
}

TEST(DriverFaults, OddNamesBecomeReadable) {
    const std::map<std::string, std::string> cells{{"", "Unnamed CPU 0.0"},
                                                   {"  Padded\tGPU \n", "Padded GPU"},
                                                   {"GPU, \"rev\" 2", "GPU, \"rev\" 2"},
                                                   {"=1+1", "'=1+1"},
                                                   {"R\xE9seau", "R\uFFFDseau"}};
    for (const auto& [name, cell] : cells) {
        const ks::Run run = FaultyDriver("name:" + name).run(misbehavingCase(), {"first"}, {{"n", 0.0}}).run;
        EXPECT_THAT(test::csvColumn(pointsCsv(run), "device"), ElementsAre(cell));
    }
}

} // namespace ks
