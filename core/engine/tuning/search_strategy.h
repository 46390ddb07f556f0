#pragma once

#include "core/engine/tuning/gaussian_process.h"

namespace ks {

/// Bayesian optimisation by expected improvement. Settings that are proposed and not yet measured count as explored, so
/// that several can be built at once. Given time, it proposes every setting exactly once, and the first one first.
class SearchStrategy {
public:
    /// With no features, it goes through the settings in order. `favourites` has an entry for each setting, and says
    /// whether it is likelier than others to win.
    SearchStrategy(std::vector<bool> favourites, std::vector<Feature> features);

    std::optional<std::size_t> propose();

    /// Empty `cost` for a setting that failed. A setting that has not been proposed never will be.
    void record(std::size_t setting, std::optional<double> cost);

private:
    void take(std::size_t setting);
    [[nodiscard]] std::vector<std::optional<double>> scores() const;
    [[nodiscard]] std::optional<std::size_t> nextFavourite() const;
    [[nodiscard]] std::size_t mostPromising();

    bool m_isGuided;
    std::vector<bool> m_favourites;
    GaussianProcess m_model;
    std::vector<bool> m_taken;
    std::vector<std::optional<double>> m_speeds; ///< 0 for a setting that failed.
    std::size_t m_recorded = 0;
    std::size_t m_recordedAtFit = 0;
};

} // namespace ks
