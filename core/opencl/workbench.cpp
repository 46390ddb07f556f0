#include "core/opencl/workbench.h"

#include "core/model/text.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

std::string describeMismatch(const DeviceBuffer& actual, const DeviceBuffer& expected, const Comparison& comparison) {
    const BufferPlan& plan = actual.plan();
    const std::size_t size = sizeOf(plan.type.scalar);
    const auto valueIn = [&](const DeviceBuffer& buffer) {
        const Bytes scalar = buffer.read(comparison.firstWrong * size, size);
        return isPoison(scalar) ? "unwritten" : describeScalar(plan.type.scalar, scalar.data());
    };
    const unsigned lanes = plan.type.lanes();
    const std::string lane = lanes > 1 ? fmt::format(".s{:x}", comparison.firstWrong % lanes) : "";
    return fmt::format("{}[{}]{} is {} and should be {}; {} of {} values differ.", plan.name,
                       comparison.firstWrong / lanes, lane, valueIn(actual), valueIn(expected),
                       formatCount(static_cast<double>(comparison.wrong)),
                       formatCount(static_cast<double>(plan.scalars())));
}

} // namespace

Workbench::Expectation Workbench::expectationOf(const LaunchPlan& plan, const CheckPlan& check) {
    Expectation expectation{check.expected, check.buffers};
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

void Workbench::keepOnly(std::span<const LaunchPlan> plans) {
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

BufferSet Workbench::buffersFor(const LaunchPlan& plan) {
    BufferSet buffers;
    for (const BufferPlan& wanted : plan.buffers) {
        const auto known = std::ranges::find(m_pool, wanted, &DeviceBuffer::plan);
        buffers[wanted.name] =
            known != m_pool.end() ? *known : m_pool.emplace_back(std::make_shared<DeviceBuffer>(m_session, wanted));
    }
    return buffers;
}

void Workbench::restore(const BufferSet& buffers) {
    for (const auto& [name, buffer] : buffers)
        restore(buffer);
}

void Workbench::evictCaches(std::uint64_t bytes) {
    const BufferPlan plan{.name = "ballast",
                          .type = {ScalarType::UInt},
                          .count = std::min(bytes, m_session.info().maxAllocationBytes) / sizeof(cl_uint),
                          .fill = RandomFill{}};
    if (!m_ballast || m_ballast->plan() != plan)
        m_ballast = std::make_shared<DeviceBuffer>(m_session, plan);
    m_support.evictWith(m_ballast);
}

const BufferSet& Workbench::expectedFor(const LaunchPlan& plan, const CheckPlan& check, const PhaseReporter& report) {
    Expectation expectation = expectationOf(plan, check);
    if (expectation == m_expectation)
        return m_expected;
    m_expectation.reset();
    m_expected.clear();

    report(Phase::Filling);
    const auto* reference = std::get_if<Sequence>(&check.expected);
    BufferSet buffers = buffersFor(plan);
    for (const std::string& name : check.buffers) {
        BufferPlan copy = plan.buffer(name);
        if (const auto* files = std::get_if<ExpectedFiles>(&check.expected))
            copy.fill = files->at(name);
        else if (!reference)
            copy.fill = std::get<Fill>(check.expected);
        buffers[name] = m_expected[name] = std::make_shared<DeviceBuffer>(m_session, copy);
    }
    restore(reference ? buffers : m_expected);
    if (reference) {
        report(Phase::Building);
        BoundSequence(m_session, *reference, buffers).runStepwise([&] { report(Phase::Reference); });
        for (const auto& [name, buffer] : m_expected)
            buffer->copyHostToTwin();
    }
    m_expectation = std::move(expectation);
    return m_expected;
}

Verified Workbench::verify(const LaunchPlan& plan, BoundSequence& steps, const PhaseReporter& report) {
    const BufferSet expected = plan.check ? expectedFor(plan, *plan.check, report) : BufferSet{};
    const BufferSet buffers = buffersFor(plan);
    report(Phase::Filling);
    restore(buffers);
    steps.runStepwise([&] { report(Phase::Checking); });
    if (!plan.check)
        return Verified::Unchecked;

    if (std::ranges::all_of(plan.check->buffers,
                            [&](const std::string& name) { return buffers.at(name)->isPristine(); })) {
        throw CheckFailure(Status::Failed, fmt::format("No step can write to '{}', so checking it proves nothing.",
                                                       joined(plan.check->buffers, "', '")));
    }
    report(Phase::Filling);
    requireExpected(buffers, expected, *plan.check);

    // One at a time, steps in different queues cannot race. They can as they are timed.
    if (steps.overlaps()) {
        restore(buffers);
        report(Phase::Checking);
        steps.runTimed();
        report(Phase::Filling);
        requireExpected(buffers, expected, *plan.check);
    }
    return Verified::Yes;
}

void Workbench::requireExpected(const BufferSet& buffers, const BufferSet& expected, const CheckPlan& check) {
    for (const auto& [name, wanted] : expected) {
        DeviceBuffer& actual = *buffers.at(name);
        actual.copyHostToTwin();
        const Comparison comparison = m_support.compare(actual, *wanted, check);
        if (comparison.telling == 0) {
            throw CheckFailure(
                Status::Failed,
                fmt::format(
                    "The reference wrote no finite value to '{}' that is larger than absolute_tolerance, so nothing "
                    "can be checked. Lower that, or give the buffer a fill if the kernel adds to it.",
                    name));
        }
        if (comparison.wrong > 0)
            throw CheckFailure(Status::Wrong, describeMismatch(actual, *wanted, comparison));
    }
}

bool Workbench::isCold() const {
    constexpr double idleSeconds = 10;
    return !m_lastActive || hostSeconds() - *m_lastActive > idleSeconds;
}

void Workbench::noteActivity() {
    m_lastActive = hostSeconds();
}

Workbench& useDevice(std::unique_ptr<Workbench>& bench, const DeviceAddress& device) {
    const DeviceAddress here{.platform = device.platform, .device = device.device};
    if (!bench || bench->session().info().address != here) {
        bench.reset();
        bench = std::make_unique<Workbench>(here);
    }
    return *bench;
}

} // namespace ks
