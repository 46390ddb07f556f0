#include "core/model/statistics.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ks {
namespace {

/// Buffers' places in memory and the like move a median by about this much, however many samples there are.
constexpr double smallestRealDifference = 0.02;

/// The order statistics that enclose the median with 95% confidence, whatever the distribution.
Estimate orderStatisticInterval(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t count = values.size();
    const auto n = static_cast<double>(count);
    // The normal approximation to the binomial, with a continuity correction.
    const double rank = std::floor((n + 1 - 1.96 * std::sqrt(n)) / 2);
    const auto outside = static_cast<std::size_t>(std::max(rank - 1, 0.0));
    return {(values[(count - 1) / 2] + values[count / 2]) / 2, values[outside], values[count - 1 - outside]};
}

} // namespace

double median(std::vector<double> values) {
    return orderStatisticInterval(std::move(values)).median;
}

Estimate estimateMedian(std::span<const double> values) {
    Estimate estimate = orderStatisticInterval({values.begin(), values.end()});

    // Neighbouring samples share the machine's mood, so many of them say less than their number suggests. Stretches
    // of the series are closer to independent, and the interval also covers what their medians say.
    constexpr std::size_t stretches = 9;
    if (values.size() >= 2 * stretches) {
        std::vector<double> medians;
        for (std::size_t i = 0; i < stretches; ++i) {
            const auto at = [&](std::size_t stretch) {
                return values.begin() + static_cast<std::ptrdiff_t>(stretch * values.size() / stretches);
            };
            medians.push_back(median({at(i), at(i + 1)}));
        }
        const Estimate coarse = orderStatisticInterval(std::move(medians));
        estimate.low = std::min(estimate.low, coarse.low);
        estimate.high = std::max(estimate.high, coarse.high);
    }
    return estimate;
}

bool differs(const Estimate& left, const Estimate& right) {
    const auto& [lower, higher] = left.median < right.median ? std::tie(left, right) : std::tie(right, left);
    return lower.high < higher.low && higher.median > lower.median * (1 + smallestRealDifference);
}

Estimate ratio(const Estimate& numerator, const Estimate& denominator) {
    return {numerator.median / denominator.median, numerator.low / denominator.high, numerator.high / denominator.low};
}

Estimate pairedRatio(std::span<const double> numerators, std::span<const double> denominators) {
    std::vector<double> ratios;
    std::ranges::transform(numerators, denominators, std::back_inserter(ratios),
                           [](double above, double below) { return above > 0 && below > 0 ? above / below : 1; });
    return estimateMedian(ratios);
}

Change changeOf(const Estimate& speedUp) {
    constexpr double widestSame = 1.05;
    if (differs(speedUp, {1, 1, 1}))
        return speedUp.median > 1 ? Change::Faster : Change::Slower;
    return speedUp.high <= widestSame && speedUp.low >= 1 / widestSame ? Change::Same : Change::Unknown;
}

bool isSlowerThan(const Estimate& speedUp, double tolerance) {
    return changeOf(speedUp) == Change::Slower && speedUp.median * (1 + tolerance) < 1 &&
           speedUp.high * (1 + tolerance / 2) < 1;
}

bool mayBeSlowerThan(const Estimate& speedUp, double tolerance) {
    return speedUp.low * (1 + tolerance) < 1;
}

std::optional<double> drift(std::span<const double> values) {
    const std::size_t third = values.size() / 3;
    if (third < minimumSamples)
        return std::nullopt;
    const Estimate first = estimateMedian(values.first(third));
    const Estimate last = estimateMedian(values.last(third));
    if (first.median <= 0 || !differs(first, last))
        return std::nullopt;
    return last.median / first.median - 1;
}

} // namespace ks
