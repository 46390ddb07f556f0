#pragma once

#include "core/engine/measurement.h"

namespace ks {

/// Joins what the simulator sees of a user's experiment to what the device measures. Built-in experiments, which their
/// tests have simulated, pass through untouched.
class SimulatedVerdicts {
public:
    /// `context` must outlive this.
    SimulatedVerdicts(const EngineContext& context, const ScenarioPtr& scenario);

    [[nodiscard]] bool applies() const { return m_applies; }

    /// Traces those of the variants that this edit of the experiment has no trace of yet: at the first of the settings,
    /// and at the others while the budget lasts. What is then left goes to a point that needed more than its share.
    void traceAhead(const std::vector<const Variant*>& variants,
                    const std::function<std::vector<Settings>()>& settings);

    /// Traces one point, unless that has been done.
    const Trace* trace(const Measurement& measurement);

    /// As measureTogether. A point that was not traced ahead is traced here only if something speaks against it.
    void measure(std::span<Measurement> measurements, const SamplingRule& rule, const JobObserver& observer = {});

    /// What `measure` does before and after the device's work.
    void screen(Measurement& measurement);
    void conclude(Measurement& measurement);

private:
    [[nodiscard]] bool concerns(const Measurement& measurement) const;
    [[nodiscard]] const TracedPoint* known(const Measurement& measurement) const;
    [[nodiscard]] bool needsOwnTrace(const Measurement& measurement) const;
    [[nodiscard]] std::optional<Defect> defectElsewhere(const Measurement& measurement) const;
    const Trace* trace(const Measurement& measurement, double instructions);
    void explainFailure(Measurement& measurement);
    void judge(Measurement& measurement);
    std::optional<EditCoverage> editCoverageAt(const Measurement& measurement);

    const EngineContext& m_context;
    ScenarioPtr m_scenario;
    bool m_applies;
};

/// The defects that count for a plan: its races do not if they are meant.
std::vector<Defect> defectsOf(const LaunchPlan& plan, const Trace& trace);

} // namespace ks
