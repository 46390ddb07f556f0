#include "core/model/text.h"
#include "tests/core/faults/faulty_driver.h"

#include <gmock/gmock.h>

#include <set>

namespace ks {
namespace {

/// One variant that takes the executor through all its kinds of work.
ScenarioPtr everyCallScenario() {
    return test::scenarioOf(R"toml(format = 1
buffers.host = { type = "uint", count = 64, fill = "iota", memory = "pinned" }
buffers.in = { type = "uint", count = 64 }
buffers.middle = { type = "uint", count = 64 }
buffers.out = { type = "uint", count = 64 }
buffers.back = { type = "uint", count = 64, memory = "pageable" }
buffers.other = { type = "uint", count = 64 }
check = { buffer = "back", expect = "iota" }
[[variants]]
name = "all"
steps = [{ copy = "host", to = "in" }, { copy = "in", to = "middle" },
         { source = "k.cl", kernel = "copy", args = ["out", "middle"], global = [64], local = [8], wait = true },
         { copy = "out", to = "back", map = true }, { copy = "host", to = "other", queue = 1 }])toml",
                            "kernel void copy(global uint* out, global const uint* in) {\n"
                            "    out[get_global_id(0)] = in[get_global_id(0)];\n}");
}

/// Lists, measures, and holds the outcome against the fault that was played.
void expectTrueStatus(const std::string& call, int number) {
    SCOPED_TRACE(call + " #" + std::to_string(number));
    test::FaultyDriver driver("error", call, number);
    const auto namesTheFault = testing::HasSubstr("CL_OUT_OF_HOST_MEMORY");

    DevicesListed listing = driver.list().listing;
    const bool failedInListing = listing.devices.empty();
    if (failedInListing) {
        EXPECT_THAT(listing.warnings, testing::ElementsAre(namesTheFault));
        listing = driver.list().listing;
    }
    ASSERT_THAT(listing.devices, testing::Not(testing::IsEmpty()));
    const SweepRequest request = test::quickSweep(everyCallScenario(), listing.devices.front());
    PointResult point = driver.run(request).point("all");

    // Nothing depends on a release, and the bindings ask for a platform's version without looking at the result.
    const bool mayPass = call.starts_with("clRelease") || call == "clGetPlatformInfo" || call == "clGetDeviceInfo";
    EXPECT_TRUE(driver.hasPlayed());
    if (point.status != Status::Ok || !(mayPass || failedInListing)) {
        EXPECT_EQ(point.status, Status::Failed);
        EXPECT_THAT(point.note, namesTheFault);
        EXPECT_EQ(point.time, std::nullopt);
        point = driver.run(request).point("all");
    }
    EXPECT_EQ(point.status, Status::Ok) << point.note;
    EXPECT_EQ(point.verified, Verified::Yes);
}

/// In parts, so that they can run side by side.
class FailingCalls : public testing::TestWithParam<std::size_t> {
public:
    static constexpr std::size_t parts = 4;
};

} // namespace

TEST_P(FailingCalls, EachEndsInATrueStatusAndTheNextRunWorks) {
    std::map<std::string, int> counts;
    {
        test::FaultyDriver sound("none");
        ASSERT_EQ(sound.run(everyCallScenario(), {}).statuses(), "all:ok");
        for (const std::string& call : split(trimmed(sound.calls()), '\n'))
            ++counts[call];
    }
    ASSERT_GE(counts.size(), 30U);
    std::size_t index = 0;
    for (const auto& [call, count] : counts) {
        if (index++ % parts != GetParam())
            continue;
        // The first call, and one that every run reaches: how many samples a run takes depends on the machine.
        for (const int number : std::set{1, std::clamp(count / 2, 1, 12)})
            expectTrueStatus(call, number);
    }
}

INSTANTIATE_TEST_SUITE_P(Part, FailingCalls, testing::Range<std::size_t>(0, FailingCalls::parts));

} // namespace ks
