#include "core/runner/supervision/runner_process.h"
#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

#include <unistd.h>

#include <csignal>
#include <thread>

namespace ks {
namespace {

using testing::HasSubstr;

class Supervision : public testing::Test {
protected:
    SweepRequest sweepOf(std::vector<std::string> variants) {
        return test::quickSweep(misbehaving, device, {}, std::move(variants));
    }

    std::string problemListing(const std::string& command) {
        const test::Outcome outcome = test::drive(engine, ListDevicesRequest{command});
        const std::optional<Problem>& problem = outcome.finished->problem;
        return problem && problem->kind == Problem::Kind::NoDevice ? problem->cause : "no problem";
    }

    static void killRunners() {
        for (const int child : test::childrenOf(getpid()))
            kill(child, SIGKILL);
    }

    ScenarioPtr misbehaving = openScenario(test::casePath("misbehaving"));
    Engine engine;
    DeviceInfo device = test::cpuDevice(engine);
};

TEST(RunnerLog, LeavesOutTheCompilersCountOfItsMessages) {
    RunnerProcess process(std::string(
        R"(sh -c "printf '3 warnings generated.\n7 values generated.\n1 warning and 2 errors generated.\n' >&2")"));
    while (!process.isGone())
        process.receive();
    EXPECT_THAT(process.takeLog(), testing::ElementsAre("7 values generated."));
}

} // namespace

TEST_F(Supervision, EachMisbehaviourGetsItsStatus) {
    SweepRequest request = sweepOf({});
    request.setup.options.timeoutSeconds = 2;
    const test::Outcome outcome = test::drive(engine, request);
    EXPECT_EQ(outcome.statuses(), "first:ok idle:wrong thrice:wrong unfinished:build_error talkative:ok stray:crashed "
                                  "endless:timeout last:ok");
    EXPECT_THAT(outcome.point("thrice").note, HasSubstr("out[1] is 3 and should be 2"));
    EXPECT_THAT(outcome.point("unfinished").note, HasSubstr("unfinished.cl:2:"));
    EXPECT_THAT(outcome.log, HasSubstr("hello from the device"));
}

TEST_F(Supervision, StopEndsAnEndlessKernelAndTheNextRunWorks) {
    SweepRequest request = sweepOf({"talkative", "endless"});
    request.setup.options.timeoutSeconds = 1e6;
    const RunId id = engine.start(request);
    test::follow(engine, id,
                 [](const test::Outcome& outcome) { return outcome.log.find("hello") != std::string::npos; });
    engine.stop();
    const test::Outcome stopped = test::follow(engine, id);
    EXPECT_TRUE(stopped.finished->stopped);
    EXPECT_EQ(stopped.statuses(), "talkative:cancelled endless:cancelled");
    EXPECT_EQ(test::drive(engine, sweepOf({"first"})).statuses(), "first:ok");
}

TEST_F(Supervision, ARunnerKilledWhileIdleCostsNoPoint) {
    killRunners();
    EXPECT_EQ(test::drive(engine, sweepOf({"first"})).statuses(), "first:ok");
    killRunners();
    EXPECT_EQ(test::cpuDevice(engine), device);
}

TEST_F(Supervision, ARunnerKilledAtAnyMomentCostsOnePointAtMost) {
    for (const int milliseconds : {0, 3, 10, 30, 100, 200}) {
        const RunId id = engine.start(sweepOf({"first", "last"}));
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
        killRunners();
        EXPECT_THAT(test::follow(engine, id).statuses(),
                    testing::AnyOf("first:ok last:ok", "first:crashed last:ok", "first:ok last:crashed"));
    }
    EXPECT_LE(test::childrenOf(getpid()).size(), 2U) << "the runner and the simulator";
}

TEST_F(Supervision, ARunnerKilledBeforeItAnswersIsStartedOnceMore) {
    const test::TemporaryFolder folder;
    const std::string diesOnce =
        R"(mkdir "$0.used" 2>/dev/null && kill -KILL $$; exec ')" KERNELSCOPE_BIN_DIR "/kernelscope-runner'";
    device.address.runner = "sh " + folder.write("dies-once", diesOnce);
    EXPECT_EQ(test::drive(engine, sweepOf({"first"})).statuses(), "first:ok");
    EXPECT_THAT(problemListing("sh " + folder.write("dies", "kill -KILL $$")), HasSubstr("ended before it answered"));
}

TEST_F(Supervision, ALauncherThatFailsSaysWhy) {
    EXPECT_THAT(problemListing("no-such-launcher"), HasSubstr("Cannot start the runner 'no-such-launcher'"));
    EXPECT_THAT(problemListing("sh -c \"echo Permission denied >&2; exit 255\""),
                HasSubstr("exit status 255; its last words: Permission denied"));
    EXPECT_THAT(problemListing("sh -c \"echo KERNELSCOPE/99 0; cat\""), HasSubstr("version 99 of the protocol"));
}

TEST_F(Supervision, AQueueIsWaitedForAndCanBeLeft) {
    const RunId id = engine.start(ListDevicesRequest{"sh -c \"echo job 7 queued >&2; cat >/dev/null\""});
    const test::Outcome waiting = test::follow(engine, id, [](const test::Outcome& so) { return !so.log.empty(); });
    EXPECT_EQ(waiting.log, "job 7 queued\n");
    EXPECT_FALSE(waiting.finished);
    engine.stop();
    EXPECT_TRUE(test::follow(engine, id).finished->stopped);
}

TEST_F(Supervision, ADroppedLinkKeepsTheFinishedPoints) {
    // The first connection carries one job, and no other can be made.
    const test::TemporaryFolder folder;
    const std::string link = R"(mkdir "$0.used" 2>/dev/null || { echo No route >&2; exit 255; }
{ read -r marker length; echo "$marker $length"; head -c $((length + 1)); read -r next; } | )";
    device.address.runner = "sh " + folder.write("link", link + "'" KERNELSCOPE_BIN_DIR "/kernelscope-runner'");
    SweepRequest request = sweepOf({"first"});
    request.axes = {{"n", {64.0, 128.0, 256.0}}};
    const test::Outcome outcome = test::drive(engine, request);
    EXPECT_EQ(outcome.statuses(), "first:ok first:cancelled");
    EXPECT_THAT(outcome.finished->problem.value().cause, HasSubstr("No route"));
}

TEST_F(Supervision, ALoginBannerDoesNoHarm) {
    const std::string command =
        "sh -c \"echo Welcome; echo Mind the quota >&2; exec '" KERNELSCOPE_BIN_DIR "/kernelscope-runner'\"";
    const std::vector<DeviceInfo> devices = test::drive(engine, ListDevicesRequest{command}).listing.devices;
    device.address.runner = command;
    ASSERT_THAT(devices, testing::Contains(device));
    EXPECT_EQ(test::drive(engine, sweepOf({"first"})).statuses(), "first:ok");
}

} // namespace ks
