#include "core/simulator/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ks {

SampleOrder::SampleOrder(const std::array<std::uint64_t, 3>& sides, std::uint64_t most, Start start)
    : m_count(sides[0] * sides[1] * sides[2]) {
    const auto isEdge = [&](std::uint64_t index) {
        return std::count(m_indices.begin(), m_indices.begin() + static_cast<std::ptrdiff_t>(m_edges), index) > 0;
    };
    // Where a stride is too short, the end of a row or a layer meets the start of the next. In a small launch,
    // more edges would leave the sample too few typical work-groups.
    constexpr std::uint64_t smallLaunch = 64;
    const std::uint64_t layer = m_count > smallLaunch ? sides[0] * sides[1] : m_count;
    for (const std::uint64_t index : {std::uint64_t{0}, m_count - 1, std::uint64_t{1}, sides[0], sides[0] - 1,
                                      m_count - sides[0], layer, layer - 1}) {
        if (start == Start::AtEdges && index < m_count && !isEdge(index)) {
            m_indices.push_back(index);
            ++m_edges;
        }
    }
    // Steps of the golden section leave no wide gap at any time, and one with no common factor reaches everything.
    auto step = static_cast<std::uint64_t>(0.6180339887 * static_cast<double>(m_count));
    while (std::gcd(step, m_count) != 1)
        ++step;
    for (std::uint64_t index = step % m_count; m_indices.size() < std::min(m_count, most);
         index = (index + step) % m_count) {
        if (!isEdge(index))
            m_indices.push_back(index);
    }
}

void SampleOrder::addEdge(std::uint64_t index, std::size_t position) {
    const auto found = std::ranges::find(m_indices, index);
    m_edges += found - m_indices.begin() < static_cast<std::ptrdiff_t>(m_edges) ? 0 : 1;
    if (found != m_indices.end())
        m_indices.erase(found);
    m_indices.insert(m_indices.begin() + static_cast<std::ptrdiff_t>(position), index);
}

Observed SampleOrder::total(const std::vector<double>& values) const {
    if (values.empty())
        return {};
    const double seen = std::accumulate(values.begin(), values.end(), 0.0);
    const auto unseen = static_cast<double>(m_count - values.size());
    const auto [least, most] = std::ranges::minmax(values);
    // The edges are untypical, so they stand for the rest only where there is nothing else.
    const std::size_t first = values.size() > m_edges ? m_edges : 0;
    const auto typical = static_cast<double>(values.size() - first);
    const double mean =
        std::accumulate(values.begin() + static_cast<std::ptrdiff_t>(first), values.end(), 0.0) / typical;
    // No values with this range have a standard deviation over half of it, so this is at least four standard errors.
    const double doubt = first == 0 ? most : 2 * (most - least) / std::sqrt(typical);
    return {seen + unseen * mean, seen + unseen * (mean + doubt)};
}

void GroupTally::groupEnded(double scale) {
    const double count = std::exchange(m_beforeBarrier, 0) + scale * std::exchange(m_sinceBarrier, 0);
    if (scale > 0)
        m_byGroup.push_back(count);
}

} // namespace ks
