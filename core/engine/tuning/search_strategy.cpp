#include "core/engine/tuning/search_strategy.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ks {
namespace {

/// Until then a model would mislead, and settings are taken as they come.
constexpr std::size_t leastForModel = 10;

/// The model is fitted again each time that the measurements have grown by this factor, while they are this few.
constexpr double growthBetweenFits = 1.25;
constexpr std::size_t lastFit = 256;

/// A favourite's expected improvement counts this many times.
constexpr double favouritesWeight = 10;

/// A model that is fitted to few measurements is surer than it should be.
constexpr double varianceInflation = 2;

double expectedImprovement(double lead, double variance) {
    const double deviation = std::sqrt(variance);
    const double z = lead / deviation;
    return lead * std::erfc(-z / std::numbers::sqrt2) / 2 +
           deviation * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
}

} // namespace

SearchStrategy::SearchStrategy(std::vector<bool> favourites, std::vector<Feature> features)
    : m_isGuided(!features.empty()), m_favourites(std::move(favourites)),
      m_model(std::move(features), m_favourites.size()), m_taken(m_favourites.size()), m_speeds(m_favourites.size()) {}

std::optional<std::size_t> SearchStrategy::propose() {
    std::size_t next = std::find(m_taken.begin(), m_taken.end(), false) - m_taken.begin();
    if (next == m_taken.size())
        return std::nullopt;
    if (m_isGuided && m_recorded >= leastForModel)
        next = mostPromising();
    else if (m_isGuided && next > 0)
        next = nextFavourite().value_or(next);
    take(next);
    return next;
}

void SearchStrategy::take(std::size_t setting) {
    if (m_isGuided && !m_taken[setting])
        m_model.observe(setting);
    m_taken[setting] = true;
}

void SearchStrategy::record(std::size_t setting, std::optional<double> cost) {
    take(setting);
    m_speeds[setting] = cost > 0 ? 1 / *cost : 0;
    ++m_recorded;
}

/// The squares of the speeds, standardised. Times would make the model spend itself on the slow settings.
std::vector<std::optional<double>> SearchStrategy::scores() const {
    std::vector<std::optional<double>> scores;
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const std::size_t setting : m_model.observed()) {
        if (std::optional<double>& score = scores.emplace_back(m_speeds[setting])) {
            *score *= *score;
            ++count;
            sum += *score;
            squares += *score * *score;
        }
    }
    const double mean = sum / count;
    const double deviation = std::sqrt(std::max(squares / count - mean * mean, 1e-6 * mean * mean + 1e-100));
    for (std::optional<double>& score : scores) {
        if (score)
            score = (*score - mean) / deviation;
    }
    return scores;
}

std::optional<std::size_t> SearchStrategy::nextFavourite() const {
    for (std::size_t setting = 0; setting < m_taken.size(); ++setting) {
        if (m_favourites[setting] && !m_taken[setting])
            return setting;
    }
    return std::nullopt;
}

std::size_t SearchStrategy::mostPromising() {
    const std::vector<std::optional<double>> values = scores();
    const bool hasGrown = static_cast<double>(m_recorded) > growthBetweenFits * static_cast<double>(m_recordedAtFit);
    if (hasGrown && m_recordedAtFit < lastFit) {
        m_model.fit(values);
        m_recordedAtFit = m_recorded;
    }
    const double best = std::ranges::max(values).value_or(0);
    const std::vector<float> means = m_model.means(values);
    std::vector<double> promise(means.size());
    for (std::size_t i = 0; i < promise.size(); ++i) {
        const double weight = m_favourites[i] ? favouritesWeight : 1;
        promise[i] =
            m_taken[i] ? -1 : weight * expectedImprovement(means[i] - best, varianceInflation * m_model.variance(i));
    }
    return std::ranges::max_element(promise) - promise.begin();
}

} // namespace ks
