#pragma once

#include "core/measure/output_check.h"

namespace ks {

/// One plan on its way from a checked output to enough samples.
class Trial {
public:
    /// Builds the plan's programs and finds its buffers. All arguments must outlive this.
    Trial(DeviceState& state, const LaunchPlan& plan, const SamplingRule& rule);

    Verified verify(const PhaseReporter& report);

    /// A turn whose samples do not enter the series.
    std::vector<Sample> warmUp();

    /// A few milliseconds of samples, and at least one. `displaced` says that other work has run since the last turn.
    std::vector<Sample> takeTurn(bool displaced);

    /// Runs the steps without a pause, and keeps the device's energy for each launch. `goOn` is called before each
    /// pass.
    void measureEnergy(Sensors& sensors, const std::function<void()>& goOn);

    /// The state of the device during one of the turns. The point's note keeps the first that is amiss.
    void noteState(const SensorReading& reading);

    /// How long a turn may take before the device counts as stuck.
    [[nodiscard]] double turnAllowanceSeconds() const;

    [[nodiscard]] const Series& series() const { return m_series; }
    [[nodiscard]] PlanEnded conclude(std::size_t index) const;

private:
    Sample sample(double pauseSeconds);
    Sample sampleOf(const PassTimes& times);

    /// The check's last run, if it was so long that it is all the samples there need to be.
    std::optional<Sample> sampleFromCheck();

    std::vector<Sample> sampleForATurn(bool displaced, double start);

    /// Adds to the samples of a turn that began at `start` until it is long enough.
    void completeTurn(std::vector<Sample>& samples, double start);

    DeviceState& m_state;
    const LaunchPlan& m_plan;
    const SamplingRule& m_rule;
    BufferSet m_buffers;
    std::unique_ptr<Steps> m_steps;
    ClockAudit m_audit;
    std::optional<std::string> m_clockObjection;
    std::uint64_t m_lastDeviceEnd = 0;
    bool m_clockStandsStill = false; ///< Then even a plan that the host times has no timeline.
    CheckOutcome m_checked;
    BufferSet m_reset;          ///< The buffers that are filled again before each sample.
    bool m_carriesOver = false; ///< A sample starts from what the one before it has left.
    Series m_series;
    std::vector<double> m_wallSeconds;
    double m_passSeconds = 0;
    SensorReading m_worstState;
    std::optional<double> m_joules;
};

} // namespace ks
