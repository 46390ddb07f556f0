#include "core/measure/job_run.h"
#include "tests/core/measure/scripted_device.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace ks::test {
namespace {

using testing::HasSubstr;

class WithoutADriver : public testing::Test {
protected:
    WithoutADriver() {
        device.kernels["copy"] = device.kernels["reference"] = [](HostBuffer& out, HostBuffer& in) {
            std::ranges::copy(in.values(), out.values().begin());
        };
    }

    static Sequence launchOf(const std::string& kernel) {
        return {{{KernelLaunch{.kernel = kernel, .arguments = {BufferArgument{"out"}, BufferArgument{"in"}}}}}, {0}};
    }

    static LaunchPlan planOf(const std::string& kernel, std::optional<CheckBasis> basis = CheckBasis::Independent) {
        LaunchPlan plan{{{"out", {ScalarType::UInt}, 8}, {"in", {ScalarType::UInt}, 8, RandomFill{1}}},
                        launchOf(kernel)};
        plan.timing = Timing::Host;
        if (basis)
            plan.check = {{"out"}, launchOf("reference"), 0, 0, *basis};
        return plan;
    }

    /// Returns the end of the last plan.
    PlanEnded run(std::vector<LaunchPlan> plans) {
        const std::size_t last = plans.size() - 1;
        ends.clear();
        verified = Verified::Unchecked;
        const auto record = [&](const JobEvent& event) {
            if (const auto* ended = std::get_if<PlanEnded>(&event))
                ends[ended->plan] = *ended;
            else if (const auto* ready = std::get_if<PlanReady>(&event))
                verified = ready->verified;
        };
        isDeviceSound = runJob(state, {{}, std::move(plans), rule}, record, {});
        return ends.contains(last) ? ends[last] : PlanEnded{.status = Status::Cancelled};
    }

    SamplingRule rule{.targetSpread = 0.5};
    ScriptedDevice device;
    DeviceState state{device};
    std::map<std::size_t, PlanEnded> ends;
    Verified verified = Verified::Unchecked;
    bool isDeviceSound = true;
};

TEST_F(WithoutADriver, TheCheckOfALongAndHopelessLaunchServesAsItsSample) {
    int launches = 0;
    device.kernels["counted"] = [&](HostBuffer& out, HostBuffer& in) {
        ++launches;
        device.kernels.at("copy")(out, in);
    };
    const auto launchesAt = [&](double seconds, double hopelessSeconds) {
        device.launchSeconds = seconds;
        rule.hopelessSeconds = hopelessSeconds;
        launches = 0;
        EXPECT_EQ(run({planOf("counted")}).status, Status::Ok);
        EXPECT_EQ(verified, Verified::Yes);
        return launches;
    };
    EXPECT_GT(launchesAt(1, 2), 2);
    EXPECT_GT(launchesAt(0.01, 0.001), 2);
    EXPECT_EQ(launchesAt(1, 0.1), 2);
}

TEST_F(WithoutADriver, AWriteBesideABufferEndsTheJobBeforeAnyOtherPlanRuns) {
    for (const auto& [index, side] : {std::pair(8, "past the end"), {-1, "before the start"}}) {
        state.keepOnly({});
        device.kernels["stray"] = [at = index](HostBuffer& out, HostBuffer&) { out[at] = 1; };
        run({planOf("stray"), planOf("copy")});
        EXPECT_FALSE(isDeviceSound);
        EXPECT_EQ(ends.at(0).status, Status::Wrong);
        EXPECT_TRUE(ends.at(0).deviceLost);
        EXPECT_THAT(ends.at(0).note, HasSubstr(std::string("1 element ") + side + " of 'out'"));
        EXPECT_EQ(ends.size(), 1U);
    }
}

TEST_F(WithoutADriver, AColdDeviceIsWarmedOnceByACheckedPlanAndSaysWhichSamplesThoseAre) {
    device.kernels["zeros"] = [](HostBuffer& out, HostBuffer&) { std::ranges::fill(out.values(), 0); };
    const auto turnsOf = [&](std::vector<LaunchPlan> plans) {
        std::vector<std::string> turns;
        const auto note = [&](const JobEvent& event) {
            if (const auto* warming = std::get_if<PlanWarmingUp>(&event); warming && !warming->samples.empty())
                turns.push_back("warming " + std::to_string(warming->plan));
            else if (const auto* sampled = std::get_if<PlanSampled>(&event))
                turns.push_back("sampling " + std::to_string(sampled->plan));
        };
        EXPECT_TRUE(runJob(state, {{}, std::move(plans), rule}, note, {}));
        turns.erase(std::unique(turns.begin(), turns.end()), turns.end());
        return turns;
    };
    EXPECT_THAT(turnsOf({planOf("zeros"), planOf("copy")}), testing::ElementsAre("warming 1", "sampling 1"));
    EXPECT_THAT(turnsOf({planOf("copy")}), testing::ElementsAre("sampling 0"));
}

TEST_F(WithoutADriver, ADeviceIsWarmOnceItsSensorsShowTheHighestClocks) {
    struct Rising : Sensors {
        SensorReading read() override { return {}; }
        std::optional<double> joules() override { return std::nullopt; }
        bool isAtHighestClocks() override { return hasRisen; }
        bool hasRisen = false;
    } sensors;
    device.fittedSensors = &sensors;
    EXPECT_TRUE(state.isCold());
    sensors.hasRisen = true;
    EXPECT_FALSE(state.isCold());
}

TEST_F(WithoutADriver, ACheckThatKeptTheDeviceBusyForLongEnoughSavesTheWarmUp) {
    bool isFirst = true;
    device.kernels["slow"] = [&](HostBuffer& out, HostBuffer& in) {
        std::this_thread::sleep_for(std::chrono::milliseconds(std::exchange(isFirst, false) ? 450 : 0));
        device.kernels["copy"](out, in);
    };
    int warmUps = 0;
    const auto count = [&](const JobEvent& event) { warmUps += std::holds_alternative<PlanWarmingUp>(event) ? 1 : 0; };
    EXPECT_TRUE(runJob(state, {{}, {planOf("slow")}, rule}, count, {}));
    EXPECT_EQ(warmUps, 0);
}

TEST_F(WithoutADriver, APointTellsOfItsDevicesStateAndOnRequestOfItsEnergy) {
    struct Throttled : Sensors {
        SensorReading read() override { return {1e9, 200, std::nullopt, "its power limit"}; }
        std::optional<double> joules() override { return std::nullopt; }
    } sensors;
    device.fittedSensors = &sensors;
    const PlanEnded plain = run({planOf("copy")});
    EXPECT_EQ(plain.status, Status::Ok);
    EXPECT_EQ(plain.note, "The device was throttled by its power limit, to 1.00 GHz.");
    EXPECT_EQ(plain.joules, std::nullopt);

    rule.energySeconds = 0.05;
    LaunchPlan twoLaunches = planOf("copy");
    twoLaunches.divisor = 2;
    EXPECT_NEAR(run({twoLaunches}).joules.value(), 200 * 0.001 / 2, 1e-6);
}

TEST_F(WithoutADriver, AnInputThatAnotherKernelHasDamagedIsFilledAgain) {
    device.kernels["vandal"] = [&](HostBuffer& out, HostBuffer& in) {
        device.kernels["copy"](out, in);
        in[3] = 0;
    };
    EXPECT_EQ(run({planOf("copy")}).status, Status::Ok);
    const BufferSet buffers = state.buffersFor(planOf("copy"));
    static_cast<HostBuffer&>(*buffers.at("in"))[3] = 0;
    EXPECT_EQ(run({planOf("copy")}).status, Status::Ok);
    EXPECT_EQ(verified, Verified::Yes);

    const PlanEnded vandal = run({planOf("vandal")});
    EXPECT_EQ(vandal.status, Status::Wrong);
    EXPECT_THAT(vandal.note, HasSubstr("changes 'in', which it was not given to write to"));
}

TEST_F(WithoutADriver, WhicheverKernelChangesAnInputIsBlamedThoughTheOutputIsRight) {
    device.kernels["vandal"] = [&](HostBuffer& out, HostBuffer& in) {
        std::ranges::fill(out.values(), in[0]);
        ++in[3];
    };
    device.kernels["spread"] = [](HostBuffer& out, HostBuffer& in) { std::ranges::fill(out.values(), in[0]); };
    EXPECT_THAT(run({planOf("vandal", std::nullopt)}).note, testing::StartsWith("The kernel changes 'in'"));
    EXPECT_FALSE(isDeviceSound);

    state.keepOnly({});
    LaunchPlan innocent = planOf("spread");
    innocent.check->expected = launchOf("vandal");
    EXPECT_THAT(run({innocent}).note, testing::StartsWith("The reference changes 'in'"));
}

TEST_F(WithoutADriver, AKernelWhoseRunsDifferIsNotBlamedForDamageThatWasThereBefore) {
    std::uint32_t runs = 0;
    device.kernels["unsteady"] = [&](HostBuffer& out, HostBuffer&) { std::ranges::fill(out.values(), ++runs); };
    LaunchPlan other = planOf("copy", std::nullopt);
    other.buffers.push_back({"spare", {ScalarType::UInt}, 8, RandomFill{2}});
    ASSERT_EQ(run({other}).status, Status::Ok);
    ++static_cast<HostBuffer&>(*state.buffersFor(other).at("spare"))[3];

    run({planOf("unsteady", std::nullopt), other});
    EXPECT_THAT(ends.at(0).note, testing::StartsWith("Two runs of this kernel differ"));
    EXPECT_EQ(ends.at(1).status, Status::Ok);
}

TEST_F(WithoutADriver, EverySampleSeesTheSameInputUnlessResetIsOff) {
    std::uint32_t highest = 0;
    device.kernels["count"] = [&](HostBuffer& out, HostBuffer&) { highest = std::max(highest, ++out[0]); };
    LaunchPlan plan = planOf("count", std::nullopt);
    plan.buffers[0].fill = ConstantFill{};
    EXPECT_EQ(run({plan}).status, Status::Ok);
    EXPECT_EQ(highest, 1U);
    plan.buffers[0].reset = false;
    EXPECT_EQ(run({plan}).status, Status::Ok);
    EXPECT_GT(highest, 1U);
}

TEST_F(WithoutADriver, ASampleThatLeavesItsBufferLaterIsCaughtToo) {
    device.kernels["append"] = [](HostBuffer& out, HostBuffer&) { out[std::min(++out[0], 8U)] = 7; };
    LaunchPlan plan = planOf("append", std::nullopt);
    plan.buffers[0].fill = ConstantFill{};
    plan.buffers[0].reset = false;
    EXPECT_THAT(run({plan}).note, HasSubstr("a later sample writes 1 element past the end"));
}

TEST_F(WithoutADriver, ALaunchThatChangesNothingIsSuspectUnlessThatIsMeant) {
    device.kernels["idle"] = [](HostBuffer&, HostBuffer&) {};
    LaunchPlan plan = planOf("idle", std::nullopt);
    EXPECT_EQ(run({plan}).status, Status::Suspect);
    plan.mayBeIdle = true;
    EXPECT_EQ(run({plan}).status, Status::Ok);
}

TEST_F(WithoutADriver, TwoRunsThatDifferAreSuspectUnlessThatIsMeant) {
    std::uint32_t runs = 0;
    device.kernels["racy"] = [&](HostBuffer& out, HostBuffer&) { std::ranges::fill(out.values(), ++runs); };
    LaunchPlan plan = planOf("racy", std::nullopt);
    const PlanEnded ended = run({plan});
    EXPECT_EQ(ended.status, Status::Suspect);
    EXPECT_THAT(ended.note, HasSubstr("Two runs of this kernel differ"));
    plan.mayRace = true;
    EXPECT_EQ(run({plan}).status, Status::Ok);
}

TEST_F(WithoutADriver, AKernelThatIsRightOnlyOnceIsWrong) {
    int runs = 0;
    device.kernels["once"] = [&](HostBuffer& out, HostBuffer& in) {
        device.kernels["copy"](out, in);
        out[5] += runs++ == 1 ? 1 : 0;
    };
    const PlanEnded ended = run({planOf("once")});
    EXPECT_EQ(ended.status, Status::Wrong);
    EXPECT_THAT(ended.note, HasSubstr("the second is wrong: out[5]"));
}

TEST_F(WithoutADriver, AnEditIsNotBlamedForAnOriginalThatDoesNotRepeat) {
    std::uint32_t runs = 0;
    device.kernels["reference"] = [&](HostBuffer& out, HostBuffer& in) {
        device.kernels["copy"](out, in);
        out[0] = ++runs;
    };
    const PlanEnded ended = run({planOf("copy", CheckBasis::Original)});
    EXPECT_EQ(ended.status, Status::Suspect);
    EXPECT_EQ(verified, Verified::Unchecked);
    EXPECT_THAT(ended.note, HasSubstr("Two runs of the original kernel differ"));
}

TEST_F(WithoutADriver, AnInputWithNoFillIsNamed) {
    device.kernels["copy"] = device.kernels["reference"] = [](HostBuffer& out, HostBuffer& in) {
        for (std::uint32_t index = 0; index < 8; ++index)
            out[index] = in[index] + index + 1;
    };
    LaunchPlan plan = planOf("copy");
    plan.buffers[1].fill = NoFill{};
    const PlanEnded ended = run({plan});
    EXPECT_EQ(ended.status, Status::Suspect);
    EXPECT_EQ(verified, Verified::Unchecked);
    EXPECT_THAT(ended.note, HasSubstr("what 'in' holds before the launch"));
}

TEST_F(WithoutADriver, AnOutputThatIgnoresItsInputVerifiesNothing) {
    for (const std::uint32_t value : {0U, 7U}) {
        state.keepOnly({});
        device.kernels["copy"] = device.kernels["reference"] = [value](HostBuffer& out, HostBuffer&) {
            std::ranges::fill(out.values(), value);
        };
        const PlanEnded ended = run({planOf("copy", CheckBasis::Original)});
        EXPECT_EQ(ended.status, Status::Suspect);
        EXPECT_EQ(verified, Verified::Unchecked);
        EXPECT_THAT(ended.note, HasSubstr(value == 0 ? "of 'out' is zero" : "of 'out' is the same"));
    }
}

TEST_F(WithoutADriver, OneValueThroughoutVerifiesIfItFollowsTheInput) {
    device.kernels["copy"] = device.kernels["reference"] = [](HostBuffer& out, HostBuffer& in) {
        std::ranges::fill(out.values(), in[0] + in[7]);
    };
    EXPECT_EQ(run({planOf("copy")}).status, Status::Ok);
    EXPECT_EQ(verified, Verified::Yes);
}

TEST_F(WithoutADriver, TheNoteSaysHowMuchWasCompared) {
    EXPECT_THAT(run({planOf("copy")}).ending, HasSubstr("All of 'out' was compared."));
    state.keepOnly({});
    device.kernels["copy"] = device.kernels["reference"] = [](HostBuffer& out, HostBuffer& in) {
        std::ranges::copy(in.values().first(2), out.values().begin());
    };
    const PlanEnded ended = run({planOf("copy")});
    EXPECT_EQ(verified, Verified::Yes);
    EXPECT_THAT(ended.note, HasSubstr("25% of 'out' was compared"));
    EXPECT_EQ(ended.writtenShare, 0.25);
}

} // namespace
TEST_F(WithoutADriver, APauseComesBeforeEachSampleAndIsNotTimed) {
    std::vector<double> starts;
    device.kernels["noted"] = [&](HostBuffer& out, HostBuffer& in) {
        starts.push_back(hostSeconds());
        device.kernels.at("copy")(out, in);
    };
    LaunchPlan plan = planOf("noted");
    plan.pauseSeconds = 0.02;
    std::vector<Sample> samples;
    const auto record = [&](const JobEvent& event) {
        if (const auto* sampled = std::get_if<PlanSampled>(&event))
            samples.insert(samples.end(), sampled->samples.begin(), sampled->samples.end());
    };
    ASSERT_TRUE(runJob(state, {{}, {plan}, rule}, record, {}));
    ASSERT_GT(samples.size(), 1);
    EXPECT_GE(starts.back() - starts[starts.size() - 2], plan.pauseSeconds);
    EXPECT_NEAR(samples.back().deviceSeconds, device.launchSeconds, 1e-6);
}

} // namespace ks::test
