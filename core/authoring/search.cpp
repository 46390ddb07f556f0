#include "core/authoring/search.h"

#include "core/authoring/guess_changes.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Below this share of working work-items, the launch is mostly a test of its guard.
constexpr double leastActiveShare = 0.2;

bool readsInput(const Probe& probe) {
    return std::ranges::any_of(probe.launch.arguments, &ArgumentUse::readsContents);
}

/// As with a stride of 0, where all work-items store the same values in the same few places.
bool repeatsStores(const Probe& probe) {
    return !probe.launch.kernel.cooperates && probe.launch.activeShare > 0.5 &&
           probe.bytesWritten() < probe.workItems / 2;
}

} // namespace

double faultsOf(const Probe& probe, bool mustEnd) {
    constexpr std::uint64_t localBytesOfAnyGpu = 32 << 10;
    if (!probe.obstacle.empty())
        return 1000;
    double faults = probe.launch.kernel.localBytes > localBytesOfAnyGpu ? 6 : 0;
    for (const Defect& defect : probe.defects)
        faults += defect.weight();
    // Several values that all follow the size can multiply into indices that no buffer holds at a real size.
    for (const ArgumentUse& use : probe.launch.arguments)
        faults += static_cast<double>(use.end) > std::max(0x1p18, 4 * probe.size * probe.bytes().estimate) &&
                          probe.launch.isWhole()
                      ? 1
                      : 0;
    if (!probe.launch.isMeasured)
        return faults + (mustEnd ? 30 : 0);
    if (probe.isIdle())
        return faults + 200 - 100 * probe.launch.reachedShare;
    return faults + (probe.launch.closedBranches.empty() ? 0 : 0.5 * static_cast<double>(probe.untouchedBuffers)) +
           (hardlyWrites(probe) ? 2.5 : 0) + (isMostlyNotFinite(probe) ? 2.75 : 0) + (hasOneResult(probe) ? 1 : 0) +
           (probe.launch.activeShare < leastActiveShare ? 2 - 5 * probe.launch.activeShare : 0);
}

bool keepsWorking(const Probe& after, const Probe& before) {
    const bool keepsReading = readsInput(after) || !readsInput(before);
    if (!before.launch.isMeasured)
        return after.launch.isMeasured ? keepsReading : after.launch.reachedShare >= before.launch.reachedShare;
    if (before.isIdle())
        return true;
    const bool hidesRace = before.has(Defect::Kind::Race) && !before.launch.skipsItems && after.launch.skipsItems;
    const bool keepsOutputs = std::ranges::equal(after.launch.arguments, before.launch.arguments,
                                                 [](const ArgumentUse& now, const ArgumentUse& then) {
                                                     return now.bytesWritten.most > 0 || then.bytesWritten.most == 0;
                                                 });
    return !hidesRace && (!repeatsStores(after) || repeatsStores(before)) && (keepsOutputs || before.defects.empty()) &&
           keepsReading && after.launch.reachedShare >= 0.85 * before.launch.reachedShare &&
           after.launch.activeShare >= std::min(0.5, 0.9 * before.launch.activeShare);
}

Search Search::of(LaunchGuess& guess, Prober& prober) {
    // Work-items that wait for each other can only be run by whole work-groups.
    return {guess, prober, 0.4 * prober.left(), std::array{32.0, 16.0, 8.0}.at(guess.global.size() - 1),
            guess.facts.cooperates ? std::clamp(prober.left() / 6, 1e5, 1e6) : leastLimit};
}

bool Search::isWorse(const Probe& seen) const {
    return faultsOf(seen, true) > faultsOf(current, true) || !keepsWorking(seen, current);
}

Probe Search::probe(const LaunchGuess& other, ProbeOptions options) {
    // Two long rows of work-items call for a large square, of which a sample is enough.
    constexpr std::uint64_t groupsOfASample = 12;
    if (other.local.size() > 1 && std::ranges::max(other.local) >= 16 * std::ranges::min(other.local))
        options.mostGroups = groupsOfASample;
    const double groups = 2 * std::exp2(std::ceil(std::log2(other.longestReach())));
    return prober.run(other, std::max(size, other.groupRule == GroupRule::Free ? 0 : groups), limit, options);
}

void Search::adopt(LaunchGuess better, Probe seen) {
    guess = std::move(better);
    current = std::move(seen);
}

bool Search::adoptUnlessWorse(LaunchGuess other) {
    Probe seen = probe(other);
    if (isWorse(seen))
        return false;
    adopt(std::move(other), std::move(seen));
    return true;
}

} // namespace ks
