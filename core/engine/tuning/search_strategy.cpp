#include "core/engine/tuning/search_strategy.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ks {
namespace {

/// The distance over which speeds stay alike, as a share of the space's diagonal.
constexpr double lengthScale = 1;

/// The share of the variance that is noise, or a quirk of one setting.
constexpr double quirkVariance = 0.02;

/// Bounds the time of a step and the memory of the model.
constexpr std::size_t mostModelCells = 4'000'000;

/// Until then a model would mislead, and settings are taken as they come.
constexpr std::size_t leastForModel = 6;

double likeness(const Features& left, const Features& right) {
    double squares = 0;
    for (std::size_t i = 0; i < left.size(); ++i)
        squares += (left[i] - right[i]) * (left[i] - right[i]);
    const double distance = std::sqrt(3 * squares / static_cast<double>(left.size())) / lengthScale;
    return (1 + distance) * std::exp(-distance);
}

double expectedImprovement(double lead, double variance) {
    const double deviation = std::sqrt(std::max(variance, 1e-9));
    const double z = lead / deviation;
    return lead * std::erfc(-z / std::numbers::sqrt2) / 2 +
           deviation * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
}

} // namespace

GaussianProcess::GaussianProcess(const std::vector<Features>& places)
    : m_places(places), m_variance(places.size(), 1) {}

void GaussianProcess::observe(std::size_t place) {
    const std::size_t count = m_places.size();
    if (m_columns.size() * count > mostModelCells)
        return;
    std::vector<float> column(count);
    for (std::size_t i = 0; i < count; ++i)
        column[i] = static_cast<float>(likeness(m_places[place], m_places[i]));
    for (const std::vector<float>& earlier : m_columns) {
        const float weight = earlier[place];
        for (std::size_t i = 0; i < count; ++i)
            column[i] -= weight * earlier[i];
    }
    const double pivot = std::sqrt(std::max(m_variance[place], 0.0) + quirkVariance);
    for (std::size_t i = 0; i < count; ++i) {
        column[i] = static_cast<float>(column[i] / pivot);
        m_variance[i] -= column[i] * column[i];
    }
    m_observed.push_back(place);
    m_columns.push_back(std::move(column));
    m_pivots.push_back(pivot);
}

std::vector<double> GaussianProcess::means(std::vector<double> values) const {
    std::vector<double> mean(m_places.size());
    for (std::size_t k = 0; k < m_observed.size(); ++k) {
        const double surprise = (values[k] - mean[m_observed[k]]) / m_pivots[k];
        for (std::size_t i = 0; i < mean.size(); ++i)
            mean[i] += surprise * m_columns[k][i];
    }
    return mean;
}

SearchStrategy::SearchStrategy(std::vector<Features> settings, bool guided)
    : m_settings(std::move(settings)), m_guided(guided), m_measured(m_settings), m_explored(m_settings),
      m_proposed(m_settings.size()), m_speeds(m_settings.size()) {}

std::optional<std::size_t> SearchStrategy::propose() {
    if (m_proposals == m_settings.size())
        return std::nullopt;
    const std::size_t next = m_guided && m_measured.observed().size() >= leastForModel
                                 ? mostPromising()
                                 : std::find(m_proposed.begin(), m_proposed.end(), false) - m_proposed.begin();
    ++m_proposals;
    m_proposed[next] = true;
    if (m_guided)
        m_explored.observe(next);
    return next;
}

void SearchStrategy::record(std::size_t setting, std::optional<double> seconds) {
    // Speed and not time, so that the model spends itself on the good settings.
    m_speeds[setting] = seconds > 0 ? 1 / *seconds : 0;
    if (m_guided)
        m_measured.observe(setting);
}

std::size_t SearchStrategy::mostPromising() {
    std::vector<double> values;
    for (const std::size_t setting : m_measured.observed())
        values.push_back(m_speeds[setting]);
    const auto count = static_cast<double>(values.size());
    const double centre = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count;
    const double deviation = std::sqrt(std::max(squares - centre * centre, 1e-6 * squares + 1e-30));
    for (double& value : values)
        value = (value - centre) / deviation;
    const double best = std::ranges::max(values);

    std::vector<double> promise = m_measured.means(std::move(values));
    for (std::size_t i = 0; i < promise.size(); ++i)
        promise[i] = m_proposed[i] ? -1 : expectedImprovement(promise[i] - best, m_explored.variance(i));
    return std::ranges::max_element(promise) - promise.begin();
}

} // namespace ks
