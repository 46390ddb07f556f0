#include "core/engine/build_pool.h"

#include <algorithm>

namespace ks {

BuildPool::BuildPool(const EngineContext& context, unsigned helpers) {
    for (unsigned i = 0; i < helpers; ++i)
        m_helpers.emplace_back([this, &context] { help(context); });
}

BuildPool::~BuildPool() {
    const std::scoped_lock lock(m_mutex);
    m_closing.request({});
    m_changed.notify_all();
}

void BuildPool::order(std::size_t ticket, std::vector<ProgramPlan> programs) {
    const std::scoped_lock lock(m_mutex);
    ++m_outstanding;
    if (m_helpers.empty())
        m_ready.push_back({ticket});
    else
        m_waiting.push_back({ticket, std::move(programs)});
    m_changed.notify_all();
}

std::optional<BuildPool::Built> BuildPool::takeReady() {
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait_for(lock, std::chrono::milliseconds(20), [this] { return !m_ready.empty(); }))
        return std::nullopt;
    const Built built = m_ready.front();
    m_ready.pop_front();
    --m_outstanding;
    return built;
}

void BuildPool::abandon() {
    const std::scoped_lock lock(m_mutex);
    m_waiting.clear();
    m_finishing = true;
    m_changed.notify_all();
}

void BuildPool::finish() {
    const std::scoped_lock lock(m_mutex);
    m_finishing = true;
    m_changed.notify_all();
}

void BuildPool::help(const EngineContext& context) {
    std::unique_ptr<Executor> executor = context.makeExecutor();
    for (bool isStarting = true;; isStarting = false) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] {
            return m_closing.requested() ||
                   (m_waiting.empty() ? m_finishing : !isStarting || m_starting < mostStarting);
        });
        if (m_closing.requested() || m_waiting.empty())
            return;
        m_starting += isStarting ? 1 : 0;
        const Order next = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        Built built{next.ticket};
        try {
            for (std::size_t i = 0; executor && i < next.programs.size(); ++i) {
                const ProgramReport report = executor->inspect({context.device.address, next.programs[i]}, m_closing);
                built.privateBytes = std::max(built.privateBytes, mostPrivateBytesIn(report));
            }
        } catch (const ProblemError& error) {
            context.sink(Logged{"A helper cannot build ahead: " + error.problem().cause});
            executor.reset();
        }
        lock.lock();
        m_starting -= isStarting ? 1 : 0;
        m_ready.push_back(built);
        m_changed.notify_all();
    }
}

std::uint64_t mostPrivateBytesIn(const ProgramReport& report) {
    return report.kernels.empty() ? 0 : std::ranges::max(report.kernels, {}, &KernelReport::privateBytes).privateBytes;
}

std::vector<ProgramPlan> programsOf(const Sequence& sequence) {
    std::vector<ProgramPlan> programs;
    for (const Step& step : sequence.steps) {
        const auto* launch = std::get_if<KernelLaunch>(&step.action);
        if (launch && std::ranges::count(programs, launch->program) == 0)
            programs.push_back(launch->program);
    }
    return programs;
}

unsigned usualBuildHelpers(const DeviceInfo& device) {
    // Each holds a context on the device, which takes up to half a GiB.
    constexpr std::uint64_t memoryPerHelper = 2ULL << 30;
    constexpr std::uint64_t most = 15;
    if (device.kind == DeviceKind::Cpu || !device.address.runner.empty())
        return 0;
    const std::uint64_t spareCores = std::max(std::thread::hardware_concurrency(), 1U) - 1;
    return static_cast<unsigned>(std::min({most, spareCores, device.memoryBytes / memoryPerHelper}));
}

} // namespace ks
