#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

namespace ks {
namespace {

using testing::HasSubstr;

std::atomic<bool> stuckKernelRuns = false;

/// A device of 1 TB/s and 10 TFLOP/s with a 40 MiB cache, on which each kernel's name says how it behaves.
class ModelExecutor : public Executor {
public:
    DeviceListing listDevices(const Cancellation&) override { return {{test::imaginaryDevice()}}; }

    void measure(const Job& job, const JobSink& sink, const Cancellation& cancellation) override {
        for (std::size_t index = 0; index < job.plans.size(); ++index) {
            const LaunchPlan& plan = job.plans[index];
            const std::string& kernel = std::get<KernelLaunch>(plan.sequence.steps.front().action).kernel;
            if (kernel == "silent")
                continue;
            sink(PlanReady{index, plan.check ? Verified::Yes : Verified::Unchecked});
            std::vector samples(minimumSamples, Sample{secondsOf(plan, kernel, job.rule), 1});
            if (kernel == "unsteady")
                samples.front().deviceSeconds *= 2;
            do {
                sink(PlanSampled{index, samples});
                stuckKernelRuns = kernel == "stuck";
                if (job.rule.endless || kernel == "stuck")
                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
            } while ((job.rule.endless || kernel == "stuck") && !cancellation.requested());
            if (cancellation.requested())
                return;
            sink(PlanEnded{index, kernel == "crash" ? Status::Crashed : Status::Ok});
            if (kernel == "crash")
                return;
        }
    }

private:
    double secondsOf(const LaunchPlan& plan, const std::string& kernel, const SamplingRule& rule) {
        const bool cached = kernel == "reread" || (plan.workingSetBytes <= 40 << 20 && rule.evictBytes < 32 << 20);
        // Its `fma` is done in software, and its double precision is slow.
        const double flopsPerSecond =
            kernel == "chains_of_fma" ? 1e11 : (kernel == "multiply_add_double" ? 2e11 : 1e13);
        const double honest = std::max(plan.work.bytes.value_or(0) / (cached ? 5e12 : 1e12),
                                       plan.work.flops.value_or(0) / flopsPerSecond);
        const std::map<std::string, double> odd{{"dead", 0},
                                                {"flat", 1},
                                                {"slightly_fast", honest / 1.25},
                                                {"unsteady", honest / 1.25},
                                                {"throttled", honest * ++m_launches}};
        return 5e-6 + (odd.contains(kernel) ? odd.at(kernel) : honest);
    }

    int m_launches = 0;
};

constexpr const char* modelManifest = R"toml(format = 1
parameters.size = { values = ["MiB", "GiB"], default = "GiB" }
parameters.rounds.values = [1]
buffers.data = { type = "uchar", count = "size" }
launches.memory = { source = "k.cl", args = ["data"], global = ["size"], bytes = "size" }
launches.compute = { source = "k.cl", global = [1024], flops = "1e6 * rounds" }
variants = [
  { name = "honest", use = "memory", kernel = "honest" },
  { name = "reread", use = "memory", kernel = "reread" },
  { name = "throttled", use = "memory", kernel = "throttled" },
  { name = "crash", use = "memory", kernel = "crash" },
  { name = "flawed", use = "memory", kernel = "crash", flawed = true },
  { name = "silent", use = "memory", kernel = "silent" },
  { name = "stuck", use = "memory", kernel = "stuck" },
  { name = "carried", use = "compute", kernel = "honest" },
  { name = "dead", use = "compute", kernel = "dead" },
  { name = "flat", use = "compute", kernel = "flat" },
  { name = "hidden", use = "compute", kernel = "honest", args = ["data"], bytes = "size" },
  { name = "doubles", use = "compute", kernel = "honest", peak.flops = "fp64" },
  { name = "integers", use = "compute", kernel = "honest", peak.flops = "int32" },
  { name = "local", use = "memory", kernel = "reread", peak.bytes = "local" },
  { name = "wider", use = "compute", kernel = "flat", global = ["rounds"] },
])toml";

class EngineOnAModel : public testing::Test {
protected:
    SweepRequest sweepOf(std::vector<std::string> variants, std::vector<Axis> axes = {}) {
        return {setup, std::move(variants), std::move(axes)};
    }

    test::Outcome sweep(std::vector<std::string> variants, std::vector<Axis> axes = {}) {
        return test::drive(engine, sweepOf(std::move(variants), std::move(axes)));
    }

    ks::Setup setup{test::scenarioOf(modelManifest), test::imaginaryDevice()};
    Engine engine{[](const std::string&) { return std::make_unique<ModelExecutor>(); }};
};

} // namespace

TEST_F(EngineOnAModel, SweepsEveryCombinationWithTheFirstAxisFastest) {
    const test::Outcome outcome = sweep({"honest"}, {{"size", {1e9, 1e12}}, {"rounds", {1.0, 2.0}}});
    EXPECT_EQ(outcome.statuses(), "honest:ok honest:skipped honest:ok honest:skipped");
    EXPECT_EQ(outcome.run.points.at(2).settings, (Settings{{"size", 1e9}, {"rounds", 2.0}}));
    EXPECT_DOUBLE_EQ(outcome.run.points[0].time.value().median, 1.005e-3);
    EXPECT_EQ(outcome.run.points[0].verified, Verified::Unchecked);
    EXPECT_THAT(outcome.run.swept, testing::ElementsAre("size", "rounds"));
    EXPECT_THAT(outcome.run.notes, testing::IsEmpty());
    EXPECT_FALSE(outcome.run.failed());
}

TEST_F(EngineOnAModel, GoesOnAfterACrashAndKeepsNoFigureOfIt) {
    const test::Outcome outcome = sweep({"crash", "silent", "honest"});
    EXPECT_EQ(outcome.statuses(), "crash:crashed silent:failed honest:ok");
    EXPECT_EQ(outcome.point("crash").time, std::nullopt);
    EXPECT_TRUE(outcome.run.failed());
    EXPECT_FALSE(sweep({"flawed"}).run.failed());
}

TEST_F(EngineOnAModel, DoubtsARateOnlyWhereNoCacheExplainsIt) {
    const test::Outcome outcome = sweep({"honest", "reread"}, {{"size", {0x1p25, 0x1p27, 0x1p30}}});
    EXPECT_EQ(outcome.statuses(), "honest:ok reread:ok honest:ok reread:ok honest:ok reread:suspect");
    EXPECT_THAT(outcome.run.points.back().note, HasSubstr("more than this device can deliver from 1 GiB"));
}

TEST_F(EngineOnAModel, TakesTheHardwaresLimitWhereTheDriverGivesIt) {
    // The yardstick's margin would let a quarter more pass.
    setup.scenario =
        test::scenarioOf(test::replaced(modelManifest, "kernel = \"reread\"", "kernel = \"slightly_fast\""));
    EXPECT_EQ(sweep({"honest", "reread"}).statuses(), "honest:ok reread:ok");
    setup.device.limit.bytes = 1.03e12;
    EXPECT_EQ(sweep({"honest", "reread"}).statuses(), "honest:ok reread:suspect");
    setup.device.limit.bytes = 0.5e12;
    EXPECT_EQ(sweep({"honest"}).statuses(), "honest:ok") << "The yardstick shows that this limit is untrue.";
}

TEST_F(EngineOnAModel, DoubtsARateJustPastTheHardwaresLimitWhereTheDataDwarfsEveryCache) {
    for (const std::string kernel : {"slightly_fast", "unsteady"}) {
        setup.scenario =
            test::scenarioOf(test::replaced(modelManifest, "kernel = \"reread\"", "kernel = \"" + kernel + "\""));
        setup.device.maxAllocationBytes = setup.device.memoryBytes;
        setup.device.limit.bytes = 1.22e12;
        const test::Outcome outcome = sweep({"reread"}, {{"size", {0x1p30, 0x1p32}}});
        EXPECT_EQ(outcome.statuses(), "reread:ok reread:suspect") << kernel;
        EXPECT_THAT(outcome.run.points.back().note, HasSubstr("from 4 GiB of data (about 1.22 TB/s)"));
        setup.device.limit.bytes = 1.26e12;
        EXPECT_EQ(sweep({"reread"}, {{"size", {0x1p32}}}).statuses(), "reread:ok") << kernel;
    }
}

TEST_F(EngineOnAModel, TakesAProfileThatIsBetterThanTheYardstick) {
    EXPECT_EQ(sweep({"reread"}).statuses(), "reread:suspect");
    setup.profile = {.metrics = {{.name = "triad", .value = 4e12, .status = Status::Ok}}};
    EXPECT_EQ(sweep({"reread"}).statuses(), "reread:ok");
}

TEST_F(EngineOnAModel, HoldsARateAgainstThePeakThatItDeclares) {
    setup.device.hasFp64 = true;
    setup.settings = {{"rounds", 1024.0}};
    setup.profile = {.metrics = {{.name = "local", .value = 5e12, .status = Status::Ok}}};
    const test::Outcome outcome = sweep({"carried", "doubles", "local"});
    EXPECT_EQ(outcome.statuses(), "carried:ok doubles:suspect local:ok");
    EXPECT_THAT(outcome.point("doubles").note, HasSubstr("peak for \"FP64\""));
}

TEST_F(EngineOnAModel, DoubtsNoHonestRateWhateverIsKnownOfTheDevice) {
    setup.settings = {{"rounds", 1024.0}};
    const DeviceProfile profile{.metrics = {{.name = "int32", .value = 1e12, .status = Status::Ok}}};
    for (const Throughput limit : {Throughput{}, Throughput{.bytes = 1.05e12, .flops = 1.05e13}}) {
        for (const std::optional<DeviceProfile>& known : {std::optional<DeviceProfile>(), std::optional(profile)}) {
            setup.device.limit = limit;
            setup.profile = known;
            EXPECT_EQ(sweep({"honest", "carried", "integers"}).statuses(), "honest:ok carried:ok integers:ok");
        }
    }
}

TEST_F(EngineOnAModel, DoubtsAWholeCurveThatDoesNotGrow) {
    const std::vector<Axis> rounds{{"rounds", {1.0, 16.0, 1024.0}}};
    const test::Outcome dead = sweep({"dead"}, rounds);
    EXPECT_EQ(dead.statuses(), "dead:suspect dead:suspect dead:suspect");
    EXPECT_THAT(dead.run.points.front().note, HasSubstr("Time does not grow"));
    EXPECT_THAT(dead.run.points.back().note, HasSubstr("more than this device can compute"));
    EXPECT_EQ(sweep({"flat"}, {{"rounds", {1024.0, 1.0}}}).statuses(), "flat:suspect flat:suspect");
    EXPECT_THAT(sweep({"carried", "hidden", "wider"}, rounds).statuses(), testing::Not(HasSubstr("suspect")));
}

TEST_F(EngineOnAModel, NotesDriftAcrossASweep) {
    EXPECT_THAT(sweep({"throttled"}, {{"rounds", {1.0, 2.0}}}).run.notes, testing::ElementsAre(HasSubstr("drifted")));
}

TEST_F(EngineOnAModel, AColdRunEvictsTheMeasuredCache) {
    setup.settings = {{"size", 2e7}};
    EXPECT_DOUBLE_EQ(sweep({"honest"}).point("honest").time.value().median, 9e-6);
    setup.options.cache = CacheState::Cold;
    setup.profile = {.metrics = {{.name = "last_level_cache", .value = 32 << 20, .status = Status::Ok}}};
    EXPECT_DOUBLE_EQ(sweep({"honest"}).point("honest").time.value().median, 25e-6);
}

TEST_F(EngineOnAModel, RefusesAHugeSweepAtOnce) {
    const std::vector<Value> values(1000, 1.0);
    const test::Outcome outcome = sweep({"honest"}, {{"size", values}, {"rounds", values}});
    EXPECT_THAT(outcome.finished->problem.value().cause, HasSubstr("1,000,000 points, and the limit is 100,000"));
    EXPECT_THAT(outcome.run.points, testing::IsEmpty());
}

TEST_F(EngineOnAModel, StopKeepsFinishedPoints) {
    stuckKernelRuns = false;
    const RunId id = engine.start(sweepOf({"honest", "stuck"}, {{"rounds", {1.0, 2.0}}}));
    test::follow(engine, id, [](const test::Outcome&) { return stuckKernelRuns.load(); });
    engine.stop();
    const test::Outcome outcome = test::follow(engine, id);
    EXPECT_EQ(outcome.statuses(), "honest:ok stuck:cancelled");
    EXPECT_TRUE(outcome.finished->stopped);
    EXPECT_THAT(outcome.point("honest").note, HasSubstr("was not judged"));
    EXPECT_THAT(outcome.point("stuck").samples, testing::IsEmpty());
}

TEST_F(EngineOnAModel, EachReplacedRequestFinishesOnceUnderItsOwnId) {
    std::map<RunId, double> sizes;
    std::map<RunId, int> finishes;
    for (int i = 1; i <= 50; ++i) {
        setup.settings = {{"size", 1024.0 * i}};
        sizes[engine.start(LiveRequest{setup, "honest"})] = 1024.0 * i;
        std::this_thread::sleep_for(std::chrono::microseconds(100 * i));
    }
    int samplesOfLast = 0;
    ASSERT_TRUE(test::eventually([&] {
        for (const TaggedEvent& tagged : engine.takeEvents()) {
            EXPECT_FALSE(finishes.contains(tagged.run));
            if (const auto* live = std::get_if<LiveSamples>(&tagged.event)) {
                EXPECT_EQ(live->work.bytes, sizes.at(tagged.run));
                samplesOfLast += tagged.run == sizes.rbegin()->first ? 1 : 0;
            } else if (std::holds_alternative<Finished>(tagged.event)) {
                ++finishes[tagged.run];
            }
        }
        return samplesOfLast > 3;
    }));
    EXPECT_EQ(finishes.size(), 49U);
}

} // namespace ks
