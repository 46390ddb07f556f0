#include "core/authoring/size_learning.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ks::test {
namespace {

/// For a kernel that writes a cube but for its border, and is too long to simulate beyond a side of 8.
std::string bytesLearntWithBorder(double border) {
    const Tracer cube = [&](const TraceRequest& request) {
        const auto side = static_cast<double>(request.plan.kernelLaunches().front()->global[0]);
        const double written = 4 * std::pow(side - 2 * border, 3);
        const ArgumentUse use{
            .end = std::llround(4 * std::pow(side, 3)), .bytesWritten = {written, written}, .changesContents = true};
        const LaunchTrace whole{.arguments = {use}, .groupsRun = 1, .groups = 1, .isMeasured = true};
        return Trace{.launches = {side <= 8 ? whole : LaunchTrace{}}};
    };
    const ProgramPlan program{};
    LaunchGuess guess{.kernel = {.parameters = {{.name = "out", .kind = KernelParameter::Kind::Buffer}}},
                      .program = &program,
                      .facts = {.spansGroups = true, .imageFunctions = {""}, .influences = {{}}},
                      .types = {{{ScalarType::Float}}},
                      .global = {{1, 1}, {1, 1}, {1, 1}},
                      .guarded = {false, false, false},
                      .local = {4, 4, 4}};
    Prober prober(1e6);
    prober.use(cube);
    const std::optional<Formula> bytes = SizeLearner(guess, prober, prober.run(guess, 8, 1e5), HUGE_VAL).sizes().bytes;
    return bytes ? bytes->text({}) : "none";
}

TEST(SizeLearning, ABorderThatFillsSmallLaunchesIsNotTakenForFasterGrowth) {
    EXPECT_EQ(bytesLearntWithBorder(0), "4 * n^3");
    EXPECT_EQ(bytesLearntWithBorder(1), "none");
}

} // namespace
} // namespace ks::test
