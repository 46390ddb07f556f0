#include "core/authoring/prober.h"

#include <gtest/gtest.h>

namespace ks::test {
namespace {

TEST(Probing, RunsAreCutShortOnceTheBudgetIsOverdrawn) {
    std::vector<std::uint64_t> allowed;
    const Tracer endless = [&](const TraceRequest& request) {
        allowed.push_back(request.mostInstructions);
        Trace trace;
        trace.instructionsRun = request.mostInstructions;
        return trace;
    };
    Prober prober(1e6);
    prober.use(endless);
    const LaunchGuess guess{.global = {{1, 1}}, .guarded = {false}, .local = {64}};
    for (int run = 0; run < 3; ++run)
        prober.run(guess, 64, 1e6);
    EXPECT_EQ(allowed, (std::vector<std::uint64_t>{1'000'000, 596'000, 60'000}));
}

} // namespace
} // namespace ks::test
