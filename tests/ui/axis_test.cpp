#include "tests/ui/window_fixture.h"

#include <cmath>
#include <random>

namespace ks::ui {
namespace {

using testing::ElementsAre;

std::vector<QString> tickLabels(const AxisSpec& spec, int mostTicks) {
    std::vector<QString> labels;
    for (const Tick& tick : layOutAxis(spec, mostTicks).ticks)
        labels.push_back(tick.label);
    return labels;
}

TEST(Axis, SizesAreLabelledInBinaryUnits) {
    EXPECT_THAT(tickLabels({{}, Quantity::Size, Scale::Log2, Ends::Padded, 4, 4096}, 6),
                ElementsAre("4 B", "16 B", "64 B", "256 B", "1 KiB", "4 KiB"));
}

TEST(Axis, ALinearAxisEndsOnRoundValuesInOneUnit) {
    EXPECT_THAT(tickLabels({{}, Quantity::Bandwidth, Scale::Linear, Ends::Round, 0, 1.7e12}, 6),
                ElementsAre("0", "0.5 TB/s", "1 TB/s", "1.5 TB/s", "2 TB/s"));
}

TEST(Axis, ALogAxisWithinOneDecadeHasLabels) {
    EXPECT_THAT(tickLabels({{}, Quantity::Seconds, Scale::Log10, Ends::Round, 2.2e-6, 7e-6}, 6),
                ElementsAre("2 µs", "5 µs", "10 µs"));
}

TEST(Axis, CountsGetNoFractions) {
    EXPECT_THAT(tickLabels({{}, Quantity::Count, Scale::Linear, Ends::Round, 0, 2}, 9), ElementsAre("0", "1", "2"));
}

TEST(Axis, ZeroAndInfinityLeaveALogRangeAlone) {
    AxisSpec spec{.scale = Scale::Log10};
    for (const double value : {0.0, -1.0, 3.0, HUGE_VAL, std::nan("")})
        spec.include(value);
    EXPECT_EQ(spec.low, 3);
    EXPECT_EQ(spec.high, 3);
}

TEST(Axis, HoldsStillUntilTheDataShrinksByHalf) {
    const AxisSpec shown{.low = 0, .high = 100};
    EXPECT_EQ(steadied({.low = 0, .high = 70}, shown).high, 100);
    EXPECT_EQ(steadied({.low = 0, .high = 30}, shown).high, 30);
    EXPECT_EQ(steadied({.low = 0, .high = 120}, shown).high, 120);
}

TEST(Axis, AnyRangeIsCoveredWithFewDistinctTicks) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> exponent(-9, 3);
    for (int i = 0; i < 2000; ++i) {
        const double low = std::pow(10, exponent(random));
        const double high = i % 10 == 0 ? low : low * (1 + std::pow(10, exponent(random) / 2 + 1));
        const int most = 3 + i % 7;
        const AxisSpec spec{{}, Quantity::Seconds, i % 4 < 2 ? Scale::Log10 : Scale::Linear, Ends::Round, low, high};
        const AxisLayout layout = layOutAxis(spec, most);
        const std::vector<QString> labels = tickLabels(spec, most);
        ASSERT_TRUE(layout.from <= layout.position(low) && layout.position(high) <= layout.to) << low << ' ' << high;
        ASSERT_TRUE(labels.size() >= 2 && std::ssize(labels) <= most) << low << ' ' << high;
        ASSERT_EQ(std::set(labels.begin(), labels.end()).size(), labels.size()) << low << ' ' << high;
    }
}

} // namespace
} // namespace ks::ui
