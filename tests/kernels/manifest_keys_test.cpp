#include "core/model/problem.h"
#include "core/scenario/library.h"
#include "core/scenario/parameters.h"
#include "tests/kernels/host_model.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

/// The timed step doubles a word that the untimed step has set, although the manifest lists them the other way round.
ScenarioPtr twoSteps(const std::string& topLevelKeys) {
    const std::string manifest = "format = 1\n" + topLevelKeys + R"toml(
parameters.n = { values = [1], phrase = "{} launch(es)" }
buffers.word = { type = "uint", count = 1, fill = "zero" }
launches.base = { source = "steps.cl", args = ["word"], global = [1] }
check = { buffer = "word", expect = 6 }

[[variants]]
name = "both"
steps = [{ use = "base", kernel = "twice" }, { use = "base", kernel = "three", timed = false }]
)toml";
    const std::string source = "kernel void twice(global uint* word) { *word *= 2; }\n"
                               "kernel void three(global uint* word) { *word = 3; }\n";
    return scenarioFromFiles("two-steps", {{"scenario.toml", manifest}, {"steps.cl", source}});
}

TEST(ManifestKeys, AnUntimedStepRunsFirstAndStaysOutOfTheSample) {
    OpenClExecutor executor;
    const DeviceInfo device = testDevice(executor);
    const LaunchPlan plan = smallPoints(*twoSteps(""), device, "n=1").front().plan;
    EXPECT_EQ(plan.divisor, 1);

    PlanEnded ended{.status = Status::Cancelled};
    const auto keepEnd = [&](const JobEvent& event) {
        if (const auto* end = std::get_if<PlanEnded>(&event))
            ended = *end;
    };
    executor.measure({device.address, {plan}, {.budgetSeconds = 0.001}}, keepEnd, {});
    EXPECT_EQ(ended.status, Status::Ok) << ended.note;
    EXPECT_THAT(ended.timeline, testing::ElementsAre(testing::Field(&LaunchTimes::name, "twice")));
}

TEST(ManifestKeys, TheBudgetShareFollowsTheDeviceAndIsAFraction) {
    const ScenarioPtr scenario = twoSteps("budget_share = 'device.is_gpu ? 0.25 : 2'");
    EXPECT_EQ(budgetShareOf(*scenario, {.kind = DeviceKind::Gpu}), 0.25);
    EXPECT_THROW(budgetShareOf(*scenario, {.kind = DeviceKind::Cpu}), ProblemError);
    EXPECT_EQ(budgetShareOf(*twoSteps(""), {}), 1);
}

TEST(ManifestKeys, APhraseIsSingularForOne) {
    const ParameterInfo parameter = twoSteps("")->parameter("n").info;
    EXPECT_EQ(phraseFor(parameter, 1.0), "1 launch");
    EXPECT_EQ(phraseFor(parameter, 2.0), "2 launches");
}

} // namespace
} // namespace ks::test
