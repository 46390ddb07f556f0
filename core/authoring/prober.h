#pragma once

#include "core/authoring/launch_guess.h"
#include "core/model/trace.h"

#include <set>

namespace ks {

/// One run of a guess in the simulator.
struct Probe {
    double size = 0;
    std::string obstacle;
    std::vector<Defect> defects;
    LaunchTrace launch;
    double workItems = 0;
    std::size_t untouchedBuffers = 0;
    double cost = 0; ///< The instructions that were simulated.

    [[nodiscard]] bool isIdle() const { return launch.isIdle(); }
    [[nodiscard]] bool has(Defect::Kind kind) const;
    [[nodiscard]] double instructionsPerItem() const { return launch.instructions.estimate / workItems; }

    /// Of the whole launch. If its first work-group or work-item did not end, the others are taken to be as long.
    [[nodiscard]] double leastInstructions() const;

    [[nodiscard]] Observed bytes() const { return launch.distinctBytes(); }

    /// A buffer that is updated atomically counts as a byte for each work-item, however small it is.
    [[nodiscard]] double bytesWritten() const;
};

struct ProbeOptions {
    bool atBounds = false;                    ///< As for `probePlan`.
    std::optional<double> mostDefectWeight{}; ///< As in a TraceRequest.
    std::optional<std::uint64_t> mostGroups{};
    bool isVital = false; ///< Without it all earlier runs are lost, so the budget does not cut it short.
};

/// Runs guesses in the simulator, and keeps count of what that costs. The cost is in instructions, so that a draft
/// does not depend on how busy the machine is.
class Prober {
public:
    explicit Prober(double budget) : m_left(budget) {}

    void setBudget(double budget) { m_left = budget; }

    /// A simulator serves one thread, so each thread that works with this brings its own.
    void use(const Tracer& trace) { m_trace = &trace; }

    Probe run(const LaunchGuess& guess, double size, double mostInstructions, const ProbeOptions& options = {});

    /// It may go below zero: a run is then cut short, but never refused.
    [[nodiscard]] double left() const { return m_left; }

private:
    const Tracer* m_trace = nullptr;
    double m_left;
    std::vector<std::pair<TraceRequest, Probe>> m_known;
    std::set<std::map<std::string, std::string>> m_built;
};

} // namespace ks
