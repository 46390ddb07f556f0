#include "core/engine/build_pool.h"
#include "core/engine/preparation.h"
#include "core/engine/profile.h"
#include "core/engine/yardstick.h"
#include "core/opencl/support_program.h"
#include "tests/support/engine_driver.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <thread>

namespace ks::test {
namespace {

using testing::HasSubstr;

constexpr double fakeCacheBytes = 6 << 20;

const KernelLaunch* lastLaunchOf(const LaunchPlan& plan) {
    return std::get_if<KernelLaunch>(&plan.sequence.steps.back().action);
}

bool launches(const LaunchPlan& plan, std::string_view kernel) {
    return lastLaunchOf(plan) && lastLaunchOf(plan)->kernel == kernel;
}

/// Notes the programs that it is asked to build.
class BuildHelper : public Executor {
public:
    struct Built {
        std::mutex mutex;
        std::condition_variable grew;
        std::multiset<ProgramPlan> programs;
    };

    explicit BuildHelper(Built& built) : m_built(built) {}

    DeviceListing listDevices(const Cancellation& /*cancellation*/) override { return {}; }

    void measure(const Job& /*job*/, const JobSink& /*sink*/, const Cancellation& /*cancellation*/) override {
        ADD_FAILURE() << "A helper only builds.";
    }

    ProgramReport inspect(const Inspection& inspection, const Cancellation& /*cancellation*/) override {
        const std::scoped_lock lock(m_built.mutex);
        m_built.programs.insert(inspection.program);
        m_built.grew.notify_all();
        return {};
    }

private:
    Built& m_built;
};

/// A device with one cache, on which all else takes a millisecond unless `tamper` says otherwise.
class ProbedDevice : public testing::Test, public Executor {
public:
    DeviceListing listDevices(const Cancellation& /*cancellation*/) override { return {}; }

    void measure(const Job& job, const JobSink& sink, const Cancellation& /*cancellation*/) override {
        for (std::size_t index = 0; index < job.plans.size(); ++index) {
            const LaunchPlan& plan = measured.emplace_back(job.plans[index]);
            Answer answer;
            if (launches(plan, "timed_chase"))
                answer.seconds = static_cast<double>(plan.buffer("ring").bytes()) <= fakeCacheBytes ? 50e-9 : 400e-9;
            tamper(plan, answer);
            if (cancellation.requested())
                return;
            sink(PlanReady{index, Verified::Yes});
            sink(PlanSampled{index, std::vector(minimumSamples, Sample{answer.seconds, answer.seconds})});
            sink(PlanEnded{index, answer.status, answer.note});
        }
    }

    struct Answer {
        double seconds = 1e-3;
        Status status = Status::Ok;
        std::string note;
    };

    Metric profiled(std::string_view name) {
        if (updates.empty())
            runProfile(context, builtInScenarios());
        const std::vector<Metric>& metrics = updates.back().profile.metrics;
        return metrics.at(static_cast<std::size_t>(std::ranges::find(metrics, name, &Metric::name) - metrics.begin()));
    }

    std::function<void(const LaunchPlan&, Answer&)> tamper = [](auto&&...) {};
    std::vector<LaunchPlan> measured;
    std::vector<ProfileUpdated> updates;
    DeviceInfo device = imaginaryDevice();
    ks::Setup coldRun{.scenario = builtInExperiments().front(), .options = {.cache = CacheState::Cold}};
    DeviceKnowledge knowledge;
    Cancellation cancellation;
    BuildHelper::Built builtAhead;
    EngineContext context{device,
                          *this,
                          knowledge,
                          cancellation,
                          [this](Event event) {
                              if (auto* update = std::get_if<ProfileUpdated>(&event))
                                  updates.push_back(std::move(*update));
                          },
                          [this] { return std::make_unique<BuildHelper>(builtAhead); }};
};

TEST_F(ProbedDevice, AHelperBuildsEachLaterProgramOnceUnlessTheDeviceSharesTheHostsMemory) {
    if (usualBuildHelpers(device) == 0)
        GTEST_SKIP() << "This machine has no core to spare.";
    device.hasUnifiedMemory = true;
    runProfile(context, builtInScenarios());
    EXPECT_THAT(builtAhead.programs, testing::IsEmpty());

    std::set<ProgramPlan> later;
    for (const LaunchPlan& plan : measured) {
        std::ranges::copy(programsOf(plan.sequence), std::inserter(later, later.end()));
        if (const auto* reference = plan.check ? std::get_if<Sequence>(&plan.check->expected) : nullptr)
            std::ranges::copy(programsOf(*reference), std::inserter(later, later.end()));
        for (const BufferPlan& buffer : plan.buffers)
            later.insert(supportProgram(buffer.type.scalar, device));
    }
    later.erase(programsOf(measured.front().sequence).front());
    device.hasUnifiedMemory = false;
    tamper = [&](const LaunchPlan&, Answer&) {
        std::unique_lock lock(builtAhead.mutex);
        builtAhead.grew.wait(lock, [&] { return builtAhead.programs.size() >= later.size(); });
    };
    runProfile(context, builtInScenarios());
    EXPECT_TRUE(std::ranges::equal(builtAhead.programs, later));
}

TEST_F(ProbedDevice, AYardstickThatIsCancelledDuringItsDelayLaunchesNothing) {
    const double dataBytes = yardstickRange(device).largestBytes;
    EXPECT_GT(raiseYardstick(context, Figure::Bandwidth, dataBytes, 1, 1), 0);

    measured.clear();
    context.yardstickDelay = std::chrono::hours(1);
    const std::jthread user([this] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        cancellation.request({});
    });
    EXPECT_EQ(raiseYardstick(context, Figure::Flops, dataBytes, 1, 1), 0);
    EXPECT_EQ(measured.size(), 0);
}

TEST_F(ProbedDevice, MetricsAreListedAtOnceAndFillIn) {
    runProfile(context, builtInScenarios());
    const std::vector<Metric>& first = updates.front().profile.metrics;
    for (const char* name : {"read", "write", "copy", "triad", "local", "fp32", "last_level_cache"}) {
        EXPECT_EQ(std::ranges::count(first, name, &Metric::name), 1) << name;
        EXPECT_TRUE(updates.back().profile.value(name)) << name;
    }
    EXPECT_EQ(std::ranges::count(first, std::optional<double>(), &Metric::value), std::ssize(first));
    EXPECT_TRUE(updates.at(1).profile.value("read"));
    EXPECT_FALSE(updates.at(1).profile.value("write"));
    EXPECT_TRUE(updates.back().complete);
    EXPECT_EQ(std::ranges::count(updates, true, &ProfileUpdated::complete), 1);
}

TEST_F(ProbedDevice, TheFigureComesFromASecondMeasurementOfTheBestShape) {
    double bytes = 0;
    tamper = [&](const LaunchPlan& plan, Answer& answer) {
        if (launches(plan, "read_4x2")) {
            answer.seconds = bytes == 0 ? 0.1e-3 : 0.5e-3;
            answer.note = "Host time is used.";
            bytes = plan.work.bytes.value();
        }
    };
    const Metric read = profiled("read");
    EXPECT_DOUBLE_EQ(read.value.value(), bytes / 0.5e-3);
    EXPECT_THAT(read.note, HasSubstr("2 at a time. Host time is used."));
}

TEST_F(ProbedDevice, AShapeWithAWrongOutputCannotWin) {
    tamper = [](const LaunchPlan& plan, Answer& answer) {
        if (launches(plan, "read_4x2") || launches(plan, "sum_columns"))
            answer = {1e-6, Status::Wrong};
    };
    EXPECT_EQ(profiled("read").value, profiled("write").value);
    EXPECT_THAT(profiled("read").note, HasSubstr("Another shape ended as wrong"));
    EXPECT_EQ(profiled("local").status, Status::Wrong);
    EXPECT_FALSE(profiled("local").value);
    EXPECT_TRUE(updates.back().profile.failed());
}

TEST_F(ProbedDevice, AMissingPrecisionIsSkippedWithItsReason) {
    device.hasFp64 = false;
    device.hasFp16 = true;
    EXPECT_EQ(profiled("fp64").status, Status::Skipped);
    EXPECT_THAT(profiled("fp64").note, HasSubstr("cl_khr_fp64"));
    EXPECT_EQ(profiled("fp16").status, Status::Ok);
    EXPECT_FALSE(updates.back().profile.failed());
}

TEST_F(ProbedDevice, CachesComeFromTheChase) {
    EXPECT_EQ(profiled("last_level_cache").value, fakeCacheBytes);
    EXPECT_EQ(profiled("cache_1_latency").value, 50e-9);
    EXPECT_EQ(profiled("memory_latency").value, 400e-9);
    EXPECT_EQ(knowledge.lastLevelCacheBytes, fakeCacheBytes);
}

TEST_F(ProbedDevice, AChaseThatFailsHalfwayGivesNoCache) {
    tamper = [](const LaunchPlan& plan, Answer& answer) {
        if (launches(plan, "timed_chase") && plan.buffer("ring").bytes() == 64 << 20)
            answer.status = Status::Crashed;
    };
    EXPECT_EQ(profiled("last_level_cache").status, Status::Crashed);
    EXPECT_FALSE(profiled("memory_latency").value);
    EXPECT_EQ(profiled("launch_latency").status, Status::Ok);
    EXPECT_THROW(samplingRuleFor(context, coldRun), ProblemError);
}

TEST_F(ProbedDevice, AStoppedProfileIsNeverComplete) {
    tamper = [this](const LaunchPlan& plan, Answer&) {
        if (launches(plan, "copy_4x1"))
            cancellation.request({});
    };
    EXPECT_EQ(profiled("write").status, Status::Ok);
    EXPECT_EQ(profiled("copy").status, Status::Cancelled);
    EXPECT_FALSE(updates.back().complete);
    EXPECT_TRUE(launches(measured.back(), "copy_4x1"));
}

TEST_F(ProbedDevice, AColdRunMeasuresOnlyTheCachesAndOnlyOnce) {
    EXPECT_EQ(samplingRuleFor(context, coldRun).evictBytes, 4 * fakeCacheBytes);
    EXPECT_TRUE(std::ranges::all_of(measured, [](const LaunchPlan& plan) { return launches(plan, "timed_chase"); }));
    measured.clear();
    EXPECT_EQ(samplingRuleFor(context, coldRun).evictBytes, 4 * fakeCacheBytes);
    EXPECT_TRUE(measured.empty());
}

TEST_F(ProbedDevice, EveryMetricFitsSmallAndOddDevices) {
    device.memoryBytes = 384 << 20;
    device.maxAllocationBytes = 96 << 20;
    device.localMemoryBytes = 32 << 10;
    device.computeUnits = 3;
    device.hasFp16 = device.hasFp64 = true;
    for (const auto& [kind, group] :
         {std::pair(DeviceKind::Gpu, 192U), {DeviceKind::Gpu, 64U}, {DeviceKind::Cpu, 1U}}) {
        device.kind = kind;
        device.maxGroupSize = group;
        runProfile(context, builtInScenarios());
        for (const Metric& metric : updates.back().profile.metrics)
            EXPECT_EQ(metric.status, Status::Ok) << metric.name << " with groups of " << group << ": " << metric.note;
    }
}

} // namespace
} // namespace ks::test
