#include "core/engine/tuning/search_strategy.h"
#include "core/model/stopping_rule.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <deque>
#include <random>
#include <utility>

namespace ks {
namespace {

/// Parameters a, b, c and so on, each with the same values, in a random order.
struct Grid {
    Grid(std::size_t parameters, const std::vector<Value>& values, unsigned seed) : settings(1) {
        for (char name = 'a'; axes.size() < parameters; ++name) {
            axes.push_back({{name}, values});
            for (Settings setting : std::exchange(settings, {})) {
                for (const Value& value : values) {
                    setting[{name}] = value;
                    settings.push_back(setting);
                }
            }
        }
        std::ranges::shuffle(settings, std::mt19937(seed));
    }

    [[nodiscard]] SearchStrategy strategy() const {
        const std::vector<LaunchSize> sizes(settings.size());
        return {favouritesOf(sizes), featuresOf(axes, settings, sizes)};
    }

    /// The least time that a search finds, with some builds under way at each step.
    template <typename Seconds>
    double bestAfter(std::size_t tries, std::size_t builds, const Seconds& secondsAt) const {
        SearchStrategy search = strategy();
        std::deque<std::size_t> building;
        double best = HUGE_VAL;
        for (std::size_t tried = 0; tried < tries; ++tried) {
            while (building.size() < builds)
                building.push_back(search.propose().value());
            const Settings& setting = settings[building.front()];
            const std::optional<double> seconds =
                secondsAt([&](const char* name) { return std::get<double>(setting.at(name)); });
            search.record(building.front(), seconds);
            building.pop_front();
            best = std::min(best, seconds.value_or(best));
        }
        return best;
    }

    std::vector<Axis> axes;
    std::vector<Settings> settings;
};

std::vector<Value> sixValues() {
    return {0.0, 0.2, 0.4, 0.6, 0.8, 1.0};
}

TEST(Search, FindsTheBestInATenthOfTheSpaceWithEightBuildsUnderWay) {
    // A curved valley with one fastest setting, at 1 s, and a corner where nothing runs.
    const auto valley = [](const auto& at) -> std::optional<double> {
        if (at("a") + at("b") > 1.7)
            return std::nullopt;
        return 1 + 3 * std::pow(at("a") - 0.8, 2) + 4 * std::pow(at("a") + at("b") - 1, 2) + std::abs(at("c") - 0.4) +
               at("d");
    };
    for (unsigned seed = 1; seed <= 3; ++seed)
        EXPECT_NEAR(Grid(4, sixValues(), seed).bestAfter(129, 8, valley), 1, 1e-9) << seed;
}

TEST(Search, FindsAPowerOfTwoAmongSlowNeighbours) {
    std::vector<Value> sizes;
    for (int size = 16; size <= 256; size += 16)
        sizes.emplace_back(static_cast<double>(size));
    const auto rugged = [](const auto& at) {
        const auto penalty = [](double size) { return std::has_single_bit(static_cast<unsigned>(size)) ? 1 : 2; };
        return penalty(at("a")) * penalty(at("b")) * penalty(at("c")) *
               (1 + (std::abs(at("a") - 128) + std::abs(at("b") - 64) + std::abs(at("c") - 128)) / 512);
    };
    for (unsigned seed = 1; seed <= 3; ++seed)
        EXPECT_EQ(Grid(3, sizes, seed).bestAfter(60, 1, rugged), 1) << seed;
}

TEST(Search, LearnsWhichParametersMatter) {
    const Grid grid(2, sixValues(), 1);
    GaussianProcess model(featuresOf(grid.axes, grid.settings, std::vector<LaunchSize>(36)), 36);
    const auto truth = [&](std::size_t index) { return std::sin(7 * std::get<double>(grid.settings[index].at("a"))); };
    std::vector<std::optional<double>> values;
    for (std::size_t index = 0; index < 24; ++index) {
        model.observe(index);
        values.emplace_back(truth(index));
    }
    const auto worstError = [&] {
        const std::vector<float> means = model.means(values);
        double worst = 0;
        for (std::size_t index = 24; index < 36; ++index)
            worst = std::max(worst, std::abs(means[index] - truth(index)));
        return worst;
    };
    const double unfitted = worstError();
    model.fit(values);
    EXPECT_LT(worstError(), unfitted / 3);
}

TEST(Search, ProposesEverySettingOnceEvenIfAllFail) {
    SearchStrategy strategy = Grid(2, sixValues(), 1).strategy();
    std::vector<int> proposals(36);
    strategy.record(20, std::nullopt);
    ++proposals[20];
    while (const std::optional<std::size_t> next = strategy.propose()) {
        ++proposals.at(*next);
        strategy.record(*next, std::nullopt);
    }
    EXPECT_THAT(proposals, testing::Each(1));
}

TEST(Search, TriesTheStartThenGroupsThatArePowersOfTwoAndInTheEndTheOthers) {
    const Grid grid(2, sixValues(), 1);
    std::vector<LaunchSize> sizes(grid.settings.size(), {.group = 48});
    sizes[7].group = 64;
    sizes[30].group = 256;
    SearchStrategy strategy(favouritesOf(sizes), featuresOf(grid.axes, grid.settings, sizes));
    std::vector<std::size_t> order;
    while (const std::optional<std::size_t> next = strategy.propose())
        strategy.record(order.emplace_back(*next), 1);
    ASSERT_EQ(order.size(), sizes.size());
    order.resize(4);
    EXPECT_THAT(order, testing::ElementsAre(0, 7, 30, 1));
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
