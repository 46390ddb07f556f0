#pragma once

#include "core/opencl/workbench.h"

namespace ks {

/// One plan on its way from a checked output to enough samples.
class Trial {
public:
    /// Builds the plan's programs and finds its buffers. All arguments must outlive this.
    Trial(Workbench& bench, const LaunchPlan& plan, const SamplingRule& rule);

    Verified verify(const PhaseReporter& report);

    /// Runs the steps without keeping their times.
    void warmUp(double seconds, const Cancellation& cancellation);

    /// A few milliseconds of samples, and at least one. `displaced` says that other work has run since the last turn.
    std::vector<Sample> takeTurn(bool displaced);

    /// How long a turn may take before the device counts as stuck.
    [[nodiscard]] double turnAllowanceSeconds() const;

    [[nodiscard]] const Series& series() const { return m_series; }
    [[nodiscard]] PlanEnded conclude(std::size_t index) const;

private:
    Sample sample();

    Workbench& m_bench;
    const LaunchPlan& m_plan;
    const SamplingRule& m_rule;
    BufferSet m_buffers;
    BoundSequence m_steps;
    ClockAudit m_audit;
    std::optional<std::string> m_clockObjection;
    std::string m_remark; ///< On what the check has shown.
    Series m_series;
    std::vector<double> m_wallSeconds;
    double m_passSeconds = 0;
};

} // namespace ks
