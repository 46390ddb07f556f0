#pragma once

#include "core/engine/engine_context.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace ks {

/// Builds programs ahead in further runners, so that the measuring runner finds them in the driver's cache. They are
/// processes, because drivers hold one lock around their compiler. With no helpers, every order is ready at once.
class BuildPool {
public:
    /// A driver opens a device for one process at a time, so helpers that all start together are all late.
    static constexpr unsigned mostStarting = 4;

    struct Built {
        std::size_t ticket = 0;
        std::uint64_t privateBytes = 0; ///< The most that one of its kernels has, if a helper has built it.
    };

    BuildPool(const EngineContext& context, unsigned helpers);
    ~BuildPool();
    BuildPool(const BuildPool&) = delete;
    BuildPool& operator=(const BuildPool&) = delete;

    void order(std::size_t ticket, std::vector<ProgramPlan> programs);

    /// Waits a moment for an order to be ready.
    std::optional<Built> takeReady();

    /// Drops the orders that have not been started, and lets the helpers end.
    void abandon();

    /// Lets each helper end as soon as no order is left.
    void finish();

    [[nodiscard]] std::size_t outstanding() const { return m_outstanding; }
    [[nodiscard]] bool wantsMore() const { return m_outstanding <= m_helpers.size(); }

private:
    struct Order {
        std::size_t ticket = 0;
        std::vector<ProgramPlan> programs;
    };

    void help(const EngineContext& context);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Order> m_waiting;
    std::deque<Built> m_ready;
    std::size_t m_outstanding = 0;
    unsigned m_starting = 0; ///< The helpers that are at their first order.
    bool m_finishing = false;
    Cancellation m_closing;
    std::vector<std::jthread> m_helpers;
};

std::uint64_t mostPrivateBytesIn(const ProgramReport& report);

/// The programs of its steps, each once.
std::vector<ProgramPlan> programsOf(const Sequence& sequence);

/// As many as this machine has cores to spare. None for a CPU device, whose measurements they would disturb, and none
/// through a runner's command, which may queue for each.
unsigned usualBuildHelpers(const DeviceInfo& device);

} // namespace ks
