#pragma once

#include <atomic>
#include <chrono>

namespace ks {

/// Asks work on another thread to end, and says how long it may take to do so by itself.
class Cancellation {
public:
    using Clock = std::chrono::steady_clock;

    /// A second request can only shorten the patience.
    void request(std::chrono::milliseconds patience) {
        const Clock::time_point deadline = Clock::now() + patience;
        Clock::time_point current = m_deadline.load();
        while (deadline < current && !m_deadline.compare_exchange_weak(current, deadline)) {
        }
    }

    [[nodiscard]] bool requested() const { return m_deadline.load() != Clock::time_point::max(); }
    [[nodiscard]] bool overdue() const { return Clock::now() >= m_deadline.load(); }

private:
    std::atomic<Clock::time_point> m_deadline{Clock::time_point::max()};
};

} // namespace ks
