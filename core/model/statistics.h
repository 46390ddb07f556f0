#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ks {

/// A median with its 95% interval.
struct Estimate {
    double median = 0;
    double low = 0;
    double high = 0;

    /// Half the interval's width as a share of the median: the figure after "±".
    [[nodiscard]] double spread() const { return median > 0 ? (high - low) / (2 * median) : 0; }

    bool operator==(const Estimate&) const = default;
};

/// The fewest samples whose range holds the true median 95 times in 100.
inline constexpr std::size_t minimumSamples = 6;

/// `values` must not be empty.
double median(std::vector<double> values);

/// `values` must not be empty, and must stand in the order of measurement.
Estimate estimateMedian(std::span<const double> values);

/// Whether two estimates lie further apart than noise explains.
bool differs(const Estimate& left, const Estimate& right);

/// The ratio of two estimates, with an interval that spans both of theirs.
Estimate ratio(const Estimate& numerator, const Estimate& denominator);

/// The ratio of two series that were measured in alternating turns, from the ratio within each pair of turns. What the
/// machine does to both alike drops out. Neither may be empty, and turns without a partner do not count.
Estimate pairedRatio(std::span<const double> numerators, std::span<const double> denominators);

enum class Change { Faster, Slower, Same, Unknown };

/// What a speed-up shows. `Same` takes an interval within 5% of 1, so noise gives `Unknown`.
Change changeOf(const Estimate& speedUp);

/// Whether the time has grown by more than `tolerance`, a share, and by half of that at the interval's kinder end.
bool isSlowerThan(const Estimate& speedUp, double tolerance);

/// Whether the interval reaches a time that has grown by more than `tolerance`, a share.
bool mayBeSlowerThan(const Estimate& speedUp, double tolerance);

/// The change from the first third of `values` to the last, as a share, where it is more than noise.
std::optional<double> drift(std::span<const double> values);

} // namespace ks
