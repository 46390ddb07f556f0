#pragma once

#include <optional>
#include <vector>

namespace ks {

/// A setting as a place in space. Each coordinate runs from 0 to 1.
using Features = std::vector<double>;

/// A Gaussian process with a Matérn kernel over a fixed set of places, which takes its observed places one at a time.
class GaussianProcess {
public:
    /// `places` must outlive this.
    explicit GaussianProcess(const std::vector<Features>& places);

    /// Does nothing once the model has reached its greatest size.
    void observe(std::size_t place);

    [[nodiscard]] const std::vector<std::size_t>& observed() const { return m_observed; }
    [[nodiscard]] double variance(std::size_t place) const { return m_variance[place]; }

    /// The mean at every place, given a value for each of `observed`.
    [[nodiscard]] std::vector<double> means(std::vector<double> values) const;

private:
    const std::vector<Features>& m_places;
    std::vector<std::size_t> m_observed;
    std::vector<std::vector<float>> m_columns; ///< Of the Cholesky factor, carried on to the places not observed.
    std::vector<double> m_pivots;
    std::vector<double> m_variance;
};

/// Bayesian optimisation by expected improvement. Settings that are proposed and not yet measured count as explored, so
/// that several can be built at once. Given time, it proposes every setting exactly once, and the first one first.
class SearchStrategy {
public:
    /// Unless it is `guided`, it goes through them in order.
    SearchStrategy(std::vector<Features> settings, bool guided);
    SearchStrategy(const SearchStrategy&) = delete;
    SearchStrategy& operator=(const SearchStrategy&) = delete;

    std::optional<std::size_t> propose();

    /// Empty `seconds` for a setting that failed.
    void record(std::size_t setting, std::optional<double> seconds);

private:
    [[nodiscard]] std::size_t mostPromising();

    std::vector<Features> m_settings;
    bool m_guided;
    GaussianProcess m_measured;
    GaussianProcess m_explored;
    std::vector<bool> m_proposed;
    std::vector<double> m_speeds;
    std::size_t m_proposals = 0;
};

} // namespace ks
