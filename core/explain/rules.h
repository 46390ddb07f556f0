#pragma once

#include "core/explain/demand.h"

// One rule for each cause. A rule says what it sees, and what the launch would demand without that. Whether the
// difference is worth a word is decided elsewhere.
namespace ks {

struct RuleInput {
    const Target& target;
    const LaunchEvidence& launch;
    const LaunchCosts& costs; ///< Empty if the simulator could not run it.
    const Demand& demand;
};

struct Candidate {
    Cause cause;
    std::optional<Demand> mended; ///< Empty if the gain cannot be estimated.
    bool movesLimit = false;      ///< The limit counts the traffic that this saves, and so does not bound the gain.
};

using Candidates = std::vector<Candidate>;

Candidates findScatteredAccess(const RuleInput& input);
Candidates findBankConflicts(const RuleInput& input);
Candidates findDivergence(const RuleInput& input);
Candidates findAtomicContention(const RuleInput& input);
Candidates findPrivateMemory(const RuleInput& input);
Candidates findDoublePrecision(const RuleInput& input);
Candidates findRepeatedLoads(const RuleInput& input);
Candidates findRepeatedLocalLoads(const RuleInput& input);
Candidates findSmallGroups(const RuleInput& input);
Candidates findLowOccupancy(const RuleInput& input);
Candidates findTooLittleWork(const RuleInput& input);

/// The cost of an access once its fault is mended; empty for one that does not have the fault.
using AccessMend = std::function<std::optional<AccessCosts>(const AccessCosts&)>;

/// For a fault that several accesses may share.
struct MendedAccesses {
    std::vector<const AccessCosts*> faulty; ///< The costliest first.
    Demand demand;                          ///< With all of them mended.

    /// " The same holds on lines 7 and 9.", or nothing.
    [[nodiscard]] std::string otherLines() const;
};

MendedAccesses mendAccesses(const RuleInput& input, const AccessMend& mend);

struct LocalRereads {
    double repeats = 0; ///< Of each element.
    double wordsPerMultiplyAdd = 0;
};

/// Empty unless registers could save much of what is loaded from local memory.
std::optional<LocalRereads> avoidableRereadsIn(const LaunchCosts& costs);

/// Says what a line does with a buffer, in the terms of its kind of memory.
AccessNote noteOn(const AccessCosts& access, const Target& target);

/// "32", "12.5"
std::string formatMean(double value);

} // namespace ks
