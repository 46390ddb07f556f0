#include "core/model/statistics.h"
#include "core/model/stopping_rule.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <random>

namespace ks {
namespace {

/// Skewed times with a true median of 1, in which each keeps `memory` of the one before.
std::vector<double> noisyTimes(std::mt19937& random, std::size_t count, double memory) {
    std::normal_distribution<double> noise(0, 0.2);
    std::vector<double> times(count);
    double level = noise(random);
    for (double& time : times) {
        level = memory * level + std::sqrt(1 - memory * memory) * noise(random);
        time = std::exp(level);
    }
    return times;
}

} // namespace

TEST(Statistics, IntervalsMatchTheBinomialTables) {
    std::vector<double> ranks(17);
    std::iota(ranks.begin(), ranks.end(), 1);
    EXPECT_EQ(estimateMedian(std::span(ranks).first(6)), (Estimate{3.5, 1, 6}));
    EXPECT_EQ(estimateMedian(std::span(ranks).first(9)), (Estimate{5, 2, 8}));
    EXPECT_EQ(estimateMedian(std::span(ranks).first(12)), (Estimate{6.5, 3, 10}));
    EXPECT_EQ(estimateMedian(std::span(ranks).first(15)), (Estimate{8, 4, 12}));
}

TEST(Statistics, IntervalsHoldTheTrueMedianEvenWhenNeighboursAreAlike) {
    std::mt19937 random(1);
    for (const auto& [count, memory] : {std::pair(6, 0.0), {7, 0.0}, {14, 0.0}, {50, 0.0}, {600, 0.9}}) {
        int held = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            const Estimate estimate = estimateMedian(noisyTimes(random, count, memory));
            held += estimate.low <= 1 && estimate.high >= 1 ? 1 : 0;
        }
        EXPECT_GE(held, 935) << count << " samples";
    }
}

TEST(Statistics, NoiseIsNoDifferenceAndATrueGapIsOne) {
    std::mt19937 random(2);
    int falseAlarms = 0;
    int found = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Estimate one = estimateMedian(noisyTimes(random, 300, 0.7));
        const Estimate other = estimateMedian(noisyTimes(random, 300, 0.7));
        falseAlarms += differs(one, other) ? 1 : 0;
        found += differs(one, ratio(other, {0.6, 0.6, 0.6})) ? 1 : 0;
    }
    EXPECT_LE(falseAlarms, 5);
    EXPECT_GE(found, 195);
    EXPECT_FALSE(differs({0.391, 0.391, 0.391}, {0.389, 0.389, 0.389}));
}

RC_GTEST_PROP(Statistics, AnEstimateIsOrderedAndScalesWithItsData, ()) {
    std::vector<double> values;
    for (const int value : *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 1000000))))
        values.push_back(value);
    const Estimate estimate = estimateMedian(values);
    RC_ASSERT(std::ranges::min(values) <= estimate.low && estimate.low <= estimate.median);
    RC_ASSERT(estimate.median <= estimate.high && estimate.high <= std::ranges::max(values));
    RC_ASSERT(
        2 * static_cast<std::size_t>(std::ranges::count_if(values, [&](double v) { return v < estimate.median; })) <=
        values.size());
    RC_ASSERT(!differs(estimate, estimate));
    for (double& value : values)
        value *= 4;
    RC_ASSERT(estimateMedian(values) == ratio(estimate, {0.25, 0.25, 0.25}));
}

TEST(StoppingRule, EndsAtTheTargetOrTheBudgetAndSaysWhich) {
    const SamplingRule rule;
    const std::vector<double> steady(20, 1.0);
    const std::vector<double> noisy{1, 2, 1, 3, 1, 2, 3, 1, 2, 3};
    EXPECT_EQ(judge({steady, 2, 0.01}, rule), Verdict::Continue);
    EXPECT_EQ(judge({steady, 9, 0.01}, rule), Verdict::TargetMet);
    EXPECT_EQ(judge({noisy, 10, 0.1}, rule), Verdict::Continue);
    EXPECT_EQ(judge({noisy, 10, 0.3}, rule), Verdict::BudgetSpent);
    EXPECT_EQ(judge({{1, 2, 3}, 3, 9}, rule), Verdict::Continue);
    EXPECT_EQ(judge({steady, 99, 99}, {.endless = true}), Verdict::Continue);
    EXPECT_EQ(describeEnd({steady, 9, 0.01}, rule), "Met the ±1% target.");
    EXPECT_EQ(describeEnd({noisy, 10, 0.3}, rule), "The time budget ended before ±1%.");
}

TEST(StoppingRule, OnlyACloseUnsettledRivalKeepsASeriesGoing) {
    const Series settled{std::vector<double>(20, 1.0), 9, 0.01};
    EXPECT_TRUE(mustKeepPace(settled, {{0.8, 1.1, 1.4}, 3, 0.01}, {}));
    EXPECT_FALSE(mustKeepPace(settled, {{8, 11, 14}, 3, 0.01}, {}));
    EXPECT_FALSE(mustKeepPace(settled, settled, {}));
}

TEST(StoppingRule, NoticesDrift) {
    std::vector<double> warming(30, 1.0);
    warming.resize(60, 1.2);
    EXPECT_THAT(describeEnd({warming, 60, 1}, {}), testing::HasSubstr("Times drifted up by 20%."));
}

} // namespace ks
