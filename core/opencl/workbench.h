#pragma once

#include "core/model/executor.h"
#include "core/opencl/bound_sequence.h"
#include "core/opencl/support_kernels.h"

namespace ks {

/// Told before each piece of work that may hang or crash. It may throw, to abandon the work.
using PhaseReporter = std::function<void(Phase)>;

/// The steps ran, and their output did not pass.
class CheckFailure : public PlanFailure {
public:
    using PlanFailure::PlanFailure;
};

/// A device with what is worth keeping from one point to the next: programs, filled buffers, the last expected output.
class Workbench {
public:
    explicit Workbench(const DeviceAddress& address) : m_session(address), m_support(m_session) {}

    Session& session() { return m_session; }

    /// Frees the buffers that none of the plans needs, before new ones are allocated.
    void keepOnly(std::span<const LaunchPlan> plans);

    BufferSet buffersFor(const LaunchPlan& plan);
    void restore(const BufferPtr& buffer) { m_support.restore(buffer); }
    void restore(const BufferSet& buffers);
    void evictCaches(std::uint64_t bytes);

    /// What the checked buffers should hold. Runs the reference unless its last output still holds.
    const BufferSet& expectedFor(const LaunchPlan& plan, const CheckPlan& check, const PhaseReporter& report);

    /// Runs the plan's steps once on fresh buffers and checks them. Throws a PlanFailure if they are wrong.
    Verified verify(const LaunchPlan& plan, BoundSequence& steps, const PhaseReporter& report);

    /// Whether the device has been idle for so long that its clocks may have dropped.
    [[nodiscard]] bool isCold() const;
    void noteActivity();

private:
    struct Expectation {
        CheckPlan::Expected source;
        std::vector<std::string> checked;
        std::map<std::string, BufferPlan> inputs;

        bool operator==(const Expectation&) const = default;
    };

    void requireExpected(const BufferSet& buffers, const BufferSet& expected, const CheckPlan& check);
    static Expectation expectationOf(const LaunchPlan& plan, const CheckPlan& check);

    Session m_session;
    SupportKernels m_support;
    std::vector<BufferPtr> m_pool;
    BufferPtr m_ballast;
    std::optional<Expectation> m_expectation;
    BufferSet m_expected;
    std::optional<double> m_lastActive;
};

/// Keeps `bench` if it is on the device already, and replaces it if not.
Workbench& useDevice(std::unique_ptr<Workbench>& bench, const DeviceAddress& device);

} // namespace ks
