#include "core/measure/device_state.h"

#include "core/measure/guards.h"

#include <algorithm>

namespace ks {
namespace {

constexpr double idleSeconds = 10;

} // namespace

DeviceState::Expectation DeviceState::expectationOf(const LaunchPlan& plan, const CheckPlan& check) {
    Expectation expectation{check};
    for (const std::string& name : check.buffers)
        expectation.inputs[name] = plan.buffer(name);
    if (const auto* reference = std::get_if<Sequence>(&check.expected)) {
        for (const Step& step : reference->steps) {
            for (const std::string& name : buffersOf(step))
                expectation.inputs[name] = plan.buffer(name);
        }
    }
    return expectation;
}

void DeviceState::keepOnly(std::span<const LaunchPlan> plans) {
    std::erase_if(m_pool, [&](const BufferPtr& buffer) {
        return std::ranges::none_of(
            plans, [&](const LaunchPlan& plan) { return std::ranges::count(plan.buffers, buffer->plan()) > 0; });
    });
    const auto reusesExpected = [&](const LaunchPlan& plan) {
        return plan.check && expectationOf(plan, *plan.check) == m_expectation;
    };
    if (std::ranges::none_of(plans, reusesExpected)) {
        m_expectation.reset();
        m_expected.clear();
    }
}

BufferSet DeviceState::buffersFor(const LaunchPlan& plan) {
    BufferSet buffers;
    for (const BufferPlan& wanted : plan.buffers) {
        const auto known = std::ranges::find(m_pool, wanted, &Buffer::plan);
        buffers[wanted.name] = known != m_pool.end() ? *known : m_pool.emplace_back(m_device.allocate(wanted));
    }
    return buffers;
}

void DeviceState::restore(const BufferPtr& buffer, const PhaseReporter& report) {
    if (buffer->isPristine)
        return;
    const BufferPlan& plan = buffer->plan();
    m_device.fill(buffer, plan.fill, report);
    if (!buffer->whenPristine) {
        if (std::holds_alternative<KernelLaunch>(plan.fill))
            requireGuardsIntact({{plan.name, buffer}}, "The kernel that fills a buffer");
        buffer->whenPristine = m_device.fingerprint(*buffer);
    }
    buffer->isPristine = true;
}

void DeviceState::restore(const BufferSet& buffers, const PhaseReporter& report) {
    for (const auto& [name, buffer] : buffers)
        restore(buffer, report);
}

const ExpectedBuffers& DeviceState::expectedFor(const LaunchPlan& plan, const CheckPlan& check,
                                                const PhaseReporter& report) {
    if (Expectation expectation = expectationOf(plan, check); expectation != m_expectation) {
        m_expectation.reset();
        m_expected.clear();
        m_expected = computeExpected(plan, check, report);
        m_expectation = std::move(expectation);
    }
    return m_expected;
}

ExpectedBuffers DeviceState::computeExpected(const LaunchPlan& plan, const CheckPlan& check,
                                             const PhaseReporter& report) {
    report(Phase::Filling);
    const auto* reference = std::get_if<Sequence>(&check.expected);
    const auto* files = std::get_if<ExpectedFiles>(&check.expected);
    BufferSet buffers = buffersFor(plan);
    for (const std::string& name : check.buffers) {
        const BufferPtr& copy = buffers[name] = m_device.allocate(plan.buffer(name));
        if (reference)
            m_device.fill(copy, copy->plan().fill, report);
        else
            m_device.fill(copy, files ? files->at(name) : std::get<Fill>(check.expected), report);
        copy->isPristine = true;
    }
    if (reference) {
        restore(buffers, report);
        report(Phase::Building);
        const std::unique_ptr<Steps> steps = m_device.bind(*reference, buffers);
        steps->runStepwise([&] { report(Phase::Reference); });
        report(Phase::Filling);
        requireGuardsIntact(steps->writable(),
                            check.basis == CheckBasis::Independent ? "The reference" : "The original kernel");
    }
    ExpectedBuffers expected;
    for (const std::string& name : check.buffers)
        expected.try_emplace(name, m_device, buffers[name], check);
    return expected;
}

std::optional<std::string> DeviceState::damagedBuffer() const {
    for (const BufferPtr& buffer : m_pool) {
        if (buffer->isPristine && m_device.fingerprint(*buffer) != buffer->whenPristine)
            return buffer->plan().name;
    }
    for (const auto& [name, expected] : m_expected) {
        if (m_device.fingerprint(*expected.values()) != expected.fingerprint())
            return name;
    }
    return std::nullopt;
}

void DeviceState::forgetContents() {
    for (const BufferPtr& buffer : m_pool) {
        buffer->isPristine = false;
        buffer->whenPristine.reset();
    }
    m_expectation.reset();
    m_expected.clear();
}

void DeviceState::evictCaches(std::uint64_t bytes) {
    const BufferPlan plan{.name = "ballast",
                          .type = {ScalarType::UInt},
                          .count = std::min(bytes, m_device.info().maxAllocationBytes) / sizeof(std::uint32_t),
                          .fill = RandomFill{}};
    if (!m_ballast || m_ballast->plan() != plan)
        m_ballast = m_device.allocate(plan);
    restore(m_ballast);
    m_device.readThrough(*m_ballast);
}

bool DeviceState::isCold() const {
    // Some GPUs take 400 ms to leave their idle clocks.
    const double warmUpSeconds = m_device.info().kind == DeviceKind::Cpu ? 0.05 : 0.4;
    if (m_activeSeconds >= warmUpSeconds && hostSeconds() - m_lastActive <= idleSeconds)
        return false;
    return !m_device.sensors() || !m_device.sensors()->isAtHighestClocks();
}

void DeviceState::noteActivitySince(double start) {
    if (start - m_lastActive > idleSeconds)
        m_activeSeconds = 0;
    m_lastActive = hostSeconds();
    m_activeSeconds += m_lastActive - start;
}

bool DeviceState::refreshSensors() {
    // A reading takes up to 3 ms.
    constexpr double pauseSeconds = 0.2;
    Sensors* sensors = m_device.sensors();
    if (!sensors || (m_lastRead && hostSeconds() - *m_lastRead < pauseSeconds))
        return false;
    m_reading = sensors->read();
    m_lastRead = hostSeconds();
    return true;
}

} // namespace ks
