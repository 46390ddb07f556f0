#include "core/authoring/prober.h"

#include <algorithm>

namespace ks {
namespace {

/// Whether a run for the `later` request would show no more than the earlier one has.
bool answers(const TraceRequest& earlier, const Probe& seen, const TraceRequest& later) {
    const bool isAlike = earlier.mostInstructions == later.mostInstructions && earlier.mostGroups == later.mostGroups;
    const bool mayHaveStopped = earlier.mostDefectWeight && !seen.defects.empty();
    return (seen.launch.isWhole() || (isAlike && !mayHaveStopped)) && earlier.plan.sequence == later.plan.sequence &&
           earlier.plan.buffers == later.plan.buffers;
}

} // namespace

bool Probe::has(Defect::Kind kind) const {
    return std::ranges::count(defects, kind, &Defect::kind) > 0;
}

double Probe::leastInstructions() const {
    if (launch.groupsRun > 0 || !obstacle.empty())
        return launch.instructions.estimate;
    return cost * (launch.kernel.cooperates ? static_cast<double>(launch.groups) : workItems);
}

double Probe::bytesWritten() const {
    double written = 0;
    for (const ArgumentUse& use : launch.arguments)
        written += use.usesAtomics ? workItems : use.bytesWritten.estimate;
    return written;
}

Probe Prober::run(const LaunchGuess& guess, double size, double mostInstructions, const ProbeOptions& options) {
    constexpr double costOfMessages = 4000;
    constexpr double costOfBuild = 100'000;
    constexpr double mostSeconds = 2;
    // The last runs decide the buffers' counts, so they may overdraw the budget, and even then see a few work-groups.
    constexpr double overdraft = 600'000;
    constexpr double leastAllowed = 60'000;
    const double allowed =
        options.isVital ? mostInstructions : std::min(mostInstructions, std::max(m_left + overdraft, leastAllowed));
    const TraceRequest request{.plan = probePlan(guess, size, options.atBounds),
                               .mostInstructions = static_cast<std::uint64_t>(allowed),
                               .mostSeconds = mostSeconds,
                               .mostDefectWeight = options.mostDefectWeight,
                               .mostGroups = options.mostGroups};
    TraceRequest sourceless = request;
    *sourceless.firstSource() = std::string();
    for (auto& [earlier, seen] : m_known) {
        if (answers(earlier, seen, sourceless)) {
            // Two sizes may round to one launch.
            seen.size = size;
            return seen;
        }
    }
    Trace trace = (*m_trace)(request);
    const bool isNewProgram =
        m_built.insert(request.plan.kernelLaunches().front()->program.defines).second && m_built.size() > 1;
    m_left -= static_cast<double>(trace.instructionsRun) + costOfMessages + (isNewProgram ? costOfBuild : 0);

    Probe probe{size, std::move(trace.obstacle), std::move(trace.defects),
                trace.launches.empty() ? LaunchTrace{} : std::move(trace.launches.front())};
    probe.workItems = request.plan.kernelLaunches().front()->workItems();
    probe.cost = static_cast<double>(trace.instructionsRun);
    probe.launch.arguments.resize(guess.types.size());
    for (std::size_t index = 0; index < guess.types.size(); ++index) {
        const ArgumentUse& use = probe.launch.arguments[index];
        probe.untouchedBuffers +=
            guess.kernel.parameters[index].kind == KernelParameter::Kind::Buffer && use.begin == use.end ? 1 : 0;
    }
    m_known.emplace_back(sourceless, probe);
    return probe;
}

} // namespace ks
