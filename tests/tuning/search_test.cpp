#include "core/engine/tuning/search_strategy.h"
#include "core/model/stopping_rule.h"

#include <gmock/gmock.h>

#include <cmath>
#include <deque>
#include <random>

namespace ks {
namespace {

/// Four parameters of six values each, in a random order.
std::vector<Features> gridOfSettings(unsigned seed) {
    std::vector<Features> settings(1296);
    for (std::size_t number = 0; number < settings.size(); ++number) {
        for (std::size_t rest = number; settings[number].size() < 4; rest /= 6)
            settings[number].push_back(static_cast<double>(rest % 6) / 5);
    }
    std::ranges::shuffle(settings, std::mt19937(seed));
    return settings;
}

/// A curved valley with one fastest setting, at 1 s, and a corner where nothing runs.
std::optional<double> valleySeconds(const Features& at) {
    if (at[0] + at[1] > 1.7)
        return std::nullopt;
    return 1 + 3 * std::pow(at[0] - 0.8, 2) + 4 * std::pow(at[0] + at[1] - 1, 2) + std::abs(at[2] - 0.4) + at[3];
}

TEST(Search, FindsTheBestInATenthOfTheSpaceWithEightBuildsUnderWay) {
    for (unsigned seed = 1; seed <= 3; ++seed) {
        const std::vector<Features> settings = gridOfSettings(seed);
        SearchStrategy strategy(settings, true);
        std::deque<std::size_t> building;
        double best = HUGE_VAL;
        for (std::size_t tried = 0; tried < settings.size() / 10; ++tried) {
            while (building.size() < 8)
                building.push_back(strategy.propose().value());
            const std::optional<double> seconds = valleySeconds(settings[building.front()]);
            strategy.record(building.front(), seconds);
            building.pop_front();
            best = std::min(best, seconds.value_or(best));
        }
        EXPECT_NEAR(best, 1, 1e-9) << seed;
    }
}

TEST(Search, ProposesEverySettingOnceEvenIfAllFail) {
    std::vector<Features> settings = gridOfSettings(1);
    settings.resize(40);
    SearchStrategy strategy(settings, true);
    std::vector<int> proposals(settings.size());
    while (const std::optional<std::size_t> next = strategy.propose()) {
        ++proposals.at(*next);
        strategy.record(*next, std::nullopt);
    }
    EXPECT_THAT(proposals, testing::Each(1));
}

TEST(Search, DropsALoserTheSoonerTheSlowerItIs) {
    const SamplingRule rule{.hopelessSeconds = 1};
    EXPECT_EQ(judge({{1.6}}, rule), Verdict::Hopeless);
    EXPECT_EQ(judge({{1.4}}, rule), Verdict::Continue);
    EXPECT_EQ(judge({{1.2, 1.2, 1.2}}, rule), Verdict::Hopeless);
    EXPECT_EQ(judge({{9, 9, 1.05}}, rule), Verdict::Continue);
    EXPECT_EQ(judge({{9}}, {}), Verdict::Continue);
}

} // namespace
} // namespace ks
