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

    [[nodiscard]] bool isIdle() const;
    [[nodiscard]] bool has(Defect::Kind kind) const;
    [[nodiscard]] double instructionsPerItem() const { return launch.instructions.estimate / workItems; }
    [[nodiscard]] Observed bytes() const { return launch.distinctBytes(); }
};

struct ProbeOptions {
    bool atBounds = false;                    ///< As for `probePlan`.
    std::optional<double> mostDefectWeight{}; ///< As in a TraceRequest.
};

/// Runs guesses in the simulator, and keeps count of what that costs. The cost is in instructions, so that a draft
/// does not depend on how busy the machine is.
class Prober {
public:
    explicit Prober(double budget) : m_left(budget) {}

    /// A simulator serves one thread, so each thread that works with this brings its own.
    void use(const Tracer& trace) { m_trace = &trace; }

    Probe run(const LaunchGuess& guess, double size, double mostInstructions, const ProbeOptions& options = {});

    /// It may go below zero: a run is then cut short, but never refused.
    [[nodiscard]] double left() const { return m_left; }

private:
    const Tracer* m_trace = nullptr;
    double m_left;
    std::set<std::map<std::string, std::string>> m_built;
};

} // namespace ks
