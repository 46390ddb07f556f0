#include "core/authoring/guess_search.h"

#include "core/authoring/guess_changes.h"
#include "core/authoring/name_guesses.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

using Role = Unknown::Role;

/// Below this share of working work-items, the launch is mostly a test of its guard.
constexpr double leastActiveShare = 0.2;

/// Instructions for a probe of a short kernel.
constexpr double leastLimit = 5e4;

/// Zero for a launch with nothing to object to. The weights only set an order: any real work is better than none.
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
    return faults + 0.5 * static_cast<double>(probe.untouchedBuffers) + (hardlyWrites(probe) ? 2.5 : 0) +
           (isMostlyNotFinite(probe) ? 2.75 : 0) +
           (probe.launch.activeShare < leastActiveShare ? 2 - 5 * probe.launch.activeShare : 0);
}

bool readsInput(const Probe& probe) {
    return std::ranges::any_of(probe.launch.arguments, &ArgumentUse::readsContents);
}

/// A race also goes away if the kernel is kept from its work, or if too few work-items are run to show it. Neither is
/// a cure.
bool keepsWorking(const Probe& after, const Probe& before) {
    if (!before.launch.isMeasured)
        return after.launch.isMeasured || after.launch.reachedShare >= before.launch.reachedShare;
    if (before.isIdle())
        return true;
    const bool hidesRace = before.has(Defect::Kind::Race) && !before.launch.skipsItems && after.launch.skipsItems;
    const bool keepsOutputs = std::ranges::equal(after.launch.arguments, before.launch.arguments,
                                                 [](const ArgumentUse& now, const ArgumentUse& then) {
                                                     return now.bytesWritten.most > 0 || then.bytesWritten.most == 0;
                                                 });
    return !hidesRace && (keepsOutputs || before.defects.empty()) && (readsInput(after) || !readsInput(before)) &&
           after.launch.reachedShare >= 0.85 * before.launch.reachedShare &&
           after.launch.activeShare >= std::min(0.5, 0.9 * before.launch.activeShare);
}

/// If not, every point of the chart would measure the same launch.
bool growsWithSize(const LaunchGuess& guess) {
    return guess.spansGroups() || std::ranges::any_of(guess.unknowns, [&](const Unknown& unknown) {
               return unknown.role != Role::Contents && unknown.amount.sizePower > 0 && guess.steers(unknown);
           });
}

class GuessSearch {
public:
    GuessSearch(LaunchGuess& guess, Prober& prober)
        : m_guess(guess), m_prober(prober), m_reserve(0.4 * prober.left()) {}

    SearchResult run() {
        const std::size_t dimensions = m_guess.global.size();
        m_size = std::array{32.0, 16.0, 8.0}.at(dimensions - 1);
        // Work-items that wait for each other can only be run by whole work-groups.
        m_limit = m_guess.facts.cooperates ? std::clamp(m_prober.left() / 6, 1e5, 1e6) : leastLimit;
        refresh();
        if (!m_current.obstacle.empty())
            return {m_current};
        cheapenProbes();
        // A large work-group that the source asks for is worth a longer wait.
        if (!m_current.launch.isMeasured && m_guess.groupRule == GroupRule::Fixed && m_current.defects.empty()) {
            m_limit *= 2;
            refresh();
        }
        shortenLoops();
        // The source itself may fix their lengths.
        if (!m_current.launch.isMeasured && !m_guess.facts.cooperates) {
            m_limit *= 4;
            refresh();
            shortenLoops();
        }
        slowGrowth();
        separateRows();
        confineAlongRows();
        mend();
        // Some kernels work in blocks that are larger than the first size.
        for (int tries = 0; tries < 2 && m_current.isIdle() && hasBudget(); ++tries) {
            m_size *= dimensions == 1 ? 8 : 4;
            refresh();
            mend();
        }
        classifyContents();
        includeNegativeValues();
        findGuards();
        mendAt(std::max(std::array{4096.0, 1024.0, 64.0}.at(dimensions - 1), 4 * m_current.size));
        // A product of several sizes, such as width * height, overflows only at a real one.
        if (dimensions == 1 && m_guess.global[0].sizePower == 1 &&
            std::ranges::count_if(m_guess.unknowns, [&](const Unknown& one) { return followsSize(one); }) > 1 &&
            m_current.launch.instructions.estimate < 200 * m_current.size &&
            m_current.bytes().estimate < 64 * m_current.size)
            mendAt(0x1p16);
        confineToOneGroup();
        return {m_current, findSizeLimit()};
    }

private:
    [[nodiscard]] bool hasBudget() const { return m_prober.left() > m_reserve; }

    /// At a size with two work-groups in each dimension, between which races can show.
    Probe probe(const LaunchGuess& guess, const ProbeOptions& options = {}) {
        const double groups = 2 * std::exp2(std::ceil(std::log2(static_cast<double>(std::ranges::max(guess.local)))));
        return m_prober.run(guess, std::max(m_size, guess.groupRule == GroupRule::Free ? 0 : groups), m_limit, options);
    }

    void refresh() { m_current = probe(m_guess); }

    [[nodiscard]] LaunchGuess with(std::size_t index, Unknown unknown) const {
        LaunchGuess changed = m_guess;
        changed.unknowns[index] = std::move(unknown);
        return changed;
    }

    [[nodiscard]] LaunchGuess withFill(std::size_t index, DraftFill fill, Term bound = {}) const {
        LaunchGuess changed = m_guess;
        changed.unknowns[index].fill = fill;
        changed.unknowns[index].amount = bound;
        return changed;
    }

    void adopt(LaunchGuess guess, Probe seen) {
        m_guess = std::move(guess);
        m_current = std::move(seen);
    }

    [[nodiscard]] bool isWorse(const Probe& seen) const {
        return faultsOf(seen, true) > faultsOf(m_current, true) || !keepsWorking(seen, m_current);
    }

    bool adoptUnlessWorse(LaunchGuess guess) {
        Probe seen = probe(guess);
        if (isWorse(seen))
            return false;
        adopt(std::move(guess), std::move(seen));
        return true;
    }

    /// A search needs many probes, so it goes on with a smaller size or work-group if that shows no more faults.
    void cheapenProbes() {
        const auto isCostly = [&] { return !m_current.launch.isMeasured || m_current.cost > m_prober.left() / 12; };
        if (isCostly() && !m_guess.spansGroups() && m_size > 8) {
            m_size = 8;
            refresh();
        }
        const std::uint64_t side = m_guess.groupDimensions() == 1 ? 16 : 4;
        if (!isCostly() || faultsOf(m_current, true) == 0 || m_guess.groupRule == GroupRule::Free ||
            m_guess.isGroupDemanded || m_guess.local[0] <= side)
            return;
        LaunchGuess smaller = m_guess;
        smaller.setGroupSide(side);
        const double size = std::exchange(m_size, std::min(m_size, 2.0 * static_cast<double>(side)));
        Probe seen = probe(smaller);
        if (seen.launch.isMeasured && seen.defects.size() <= m_current.defects.size() && keepsWorking(seen, m_current))
            adopt(std::move(smaller), std::move(seen));
        else
            m_size = size;
    }

    /// In a launch over a square, a value that bounds two nested loops is the side of a window and not the size.
    void slowGrowth() {
        constexpr double longWorkItem = 300;
        if (m_guess.spannedDimensions() < 2 || m_guess.facts.cooperates || !m_current.launch.isMeasured ||
            m_current.instructionsPerItem() < longWorkItem ||
            std::ranges::none_of(m_guess.unknowns, [&](const Unknown& one) { return followsSize(one); }))
            return;
        const auto doubled = [&](const LaunchGuess& guess) {
            const Probe seen = m_prober.run(guess, 2 * m_current.size, 2 * m_limit);
            return seen.launch.isMeasured ? seen.instructionsPerItem() / m_current.instructionsPerItem() : HUGE_VAL;
        };
        if (doubled(m_guess) < 3)
            return;
        for (std::size_t index = 0; index < m_guess.unknowns.size() && hasBudget(); ++index) {
            LaunchGuess fixed = m_guess;
            fixed.unknowns[index].amount = {4};
            if (followsSize(m_guess.unknowns[index]) && doubled(fixed) < 0.75 && adoptUnlessWorse(std::move(fixed)))
                return;
        }
    }

    [[nodiscard]] bool followsSize(const Unknown& unknown) const {
        return unknown.role != Role::Contents && unknown.amount.sizePower > 0 && m_guess.steers(unknown);
    }

    /// Nested loops may each be bounded by a value that was taken for a size, and lowering one alone is then not
    /// enough. So all are lowered, and each gets its value back if the work-items still end.
    void shortenLoops() {
        if (m_current.launch.isMeasured)
            return;
        const LaunchGuess first = m_guess;
        LaunchGuess lowered = first;
        for (Unknown& unknown : lowered.unknowns) {
            if (unknown.role != Role::Contents && !unknown.isSettled && !isFloating(unknown.type) &&
                first.steers(unknown) && (unknown.amount.sizePower > 0 || unknown.amount.factor > 1))
                unknown.amount = {1};
        }
        Probe seen = probe(lowered);
        if (!seen.launch.isMeasured)
            return;
        adopt(std::move(lowered), std::move(seen));
        for (std::size_t index = 0; index < first.unknowns.size() && hasBudget(); ++index) {
            if (first.unknowns[index].amount == m_guess.unknowns[index].amount)
                continue;
            LaunchGuess restored = with(index, first.unknowns[index]);
            if (Probe again = probe(restored); again.launch.isMeasured)
                adopt(std::move(restored), std::move(again));
        }
    }

    /// Takes the best change, again and again. Once one helps, only a few more are tried.
    void mend() {
        constexpr int triesAfterGain = 8;
        for (double faults = faultsOf(m_current, true); faults > 0 && hasBudget();) {
            std::optional<std::pair<LaunchGuess, Probe>> best;
            int sinceGain = 0;
            for (LaunchGuess& guess : changesTo(m_guess, m_current)) {
                if (faults == 0 || !hasBudget() || (best && !best->second.isIdle() && ++sinceGain > triesAfterGain))
                    break;
                if (Probe seen = probe(guess, {.mostDefectWeight = faults});
                    (seen.launch.isMeasured || !(m_current.launch.isMeasured || m_current.defects.empty())) &&
                    faultsOf(seen, true) < faults && keepsWorking(seen, m_current)) {
                    faults = faultsOf(seen, true);
                    best.emplace(std::move(guess), std::move(seen));
                    sinceGain = 0;
                }
            }
            if (!best)
                return;
            adopt(std::move(best->first), std::move(best->second));
        }
    }

    [[nodiscard]] bool isWorseWhenLarge() const { return faultsOf(m_large, false) > faultsOf(m_current, false) + 2; }

    /// A value that follows the size may outgrow an array of fixed length, and a small size hides that.
    void mendAt(double size) {
        m_largeLimit = m_limit / 2;
        m_large = m_prober.run(m_guess, size, m_largeLimit);
        // The first work-groups of the sample are those at the corners, and they often show it.
        if (isWorseWhenLarge() && m_largeLimit > 2 * leastLimit) {
            Probe brief = m_prober.run(m_guess, size, leastLimit);
            if (!brief.defects.empty() && brief.launch.isMeasured == m_large.launch.isMeasured) {
                m_largeLimit = leastLimit;
                m_large = std::move(brief);
            }
        }
        for (bool improved = true; improved && isWorseWhenLarge();) {
            improved = false;
            for (LaunchGuess& guess : changesTo(m_guess, m_large)) {
                if (!hasBudget())
                    return;
                if (!growsWithSize(guess))
                    continue;
                Probe seen = m_prober.run(guess, size, m_largeLimit, {.mostDefectWeight = faultsOf(m_large, false)});
                improved = faultsOf(seen, false) < faultsOf(m_large, false) && keepsWorking(seen, m_large) &&
                           adoptUnlessWorse(std::move(guess));
                if (improved) {
                    m_large = std::move(seen);
                    break;
                }
            }
        }
    }

    /// Where no values help, the kernel may be written for sizes up to a limit.
    std::optional<SizeLimit> findSizeLimit() {
        if (m_large.defects.empty() || !m_current.defects.empty() || !m_current.launch.isMeasured)
            return std::nullopt;
        SizeLimit limit{m_current.size, m_large.defects.front()};
        while (2 * limit.largest < m_large.size) {
            const Probe seen = m_prober.run(m_guess, 2 * limit.largest, m_largeLimit);
            if (!seen.defects.empty())
                return SizeLimit{limit.largest, seen.defects.front()};
            limit.largest *= 2;
        }
        return limit;
    }

    /// Work-groups that all store the same results do not race, but several times the work is timed.
    [[nodiscard]] bool mayRepeatWork() const {
        return m_current.launch.isWhole() &&
               std::ranges::none_of(m_current.launch.arguments, &ArgumentUse::usesAtomics) &&
               m_current.launch.globalTraffic.estimate >= 2 * m_current.bytes().estimate;
    }

    /// Fewer work-groups are a cure only if they still get through all the data.
    bool adoptIfItEndsRepetition(LaunchGuess narrower) {
        const bool races = m_current.has(Defect::Kind::Race);
        if (!m_guess.facts.cooperates || !(races || (narrower.isOneGroup && mayRepeatWork())))
            return false;
        Probe seen = probe(narrower);
        if (!seen.defects.empty() || !seen.launch.isWhole() || seen.bytes().estimate < m_current.bytes().estimate ||
            (!races && 2 * seen.launch.globalTraffic.estimate > m_current.launch.globalTraffic.estimate))
            return false;
        adopt(std::move(narrower), std::move(seen));
        return true;
    }

    /// A kernel that adds up the rows of a matrix may be written for one work-group along each row.
    void confineAlongRows() {
        for (std::size_t along = 0; along < m_guess.global.size() && m_guess.spannedDimensions() > 1; ++along) {
            LaunchGuess narrower = m_guess;
            narrower.isOneGroupAlong.at(along) = true;
            adoptIfItEndsRepetition(std::move(narrower));
        }
    }

    /// The last step of a scan or a reduction is written for one work-group, and several would all do its work.
    void confineToOneGroup() {
        LaunchGuess single = m_guess;
        single.isOneGroup = true;
        if (m_guess.spansGroups() && adoptIfItEndsRepetition(std::move(single)))
            mendAt(0x1p14);
    }

    /// Doubles each stride for as long as that uncovers more bytes, which means that its rows still overlapped.
    void separateRows() {
        for (std::size_t index = 0; index < m_guess.unknowns.size(); ++index) {
            Unknown stride = m_guess.unknowns[index];
            if (stride.role == Role::Contents || stride.amount.sizePower != 1 || isFloating(stride.type) ||
                !namesStride(stride.name))
                continue;
            for (bool uncovers = true; uncovers && hasBudget();) {
                stride.amount.factor *= 2;
                const bool isSlice = m_guess.global.size() == 3 && stride.amount.sizePower == 1 &&
                                     stride.amount.factor >= m_current.size;
                if (isSlice)
                    stride.amount = {1, 2};
                LaunchGuess wider = with(index, stride);
                Probe seen = probe(wider);
                uncovers = seen.launch.isWhole() && seen.bytes().estimate > 1.01 * m_current.bytes().estimate &&
                           seen.launch.globalTraffic.estimate <= m_current.launch.globalTraffic.estimate;
                if (uncovers)
                    adopt(std::move(wider), std::move(seen));
            }
        }
    }

    /// Integers in a buffer may be indices, the bounds of a loop, counters, divisors or plain data. Narrowing them
    /// shows which.
    void classifyContents() {
        for (std::size_t index = 0; index < m_guess.unknowns.size() && m_prober.left() > m_reserve / 2; ++index) {
            const Unknown unknown = m_guess.unknowns[index];
            if (unknown.role != Role::Contents || !isRead(unknown, m_current) || !m_current.launch.isMeasured)
                continue;
            const ArgumentUse use = m_current.launch.arguments[unknown.argument];
            if (use.usesAtomics && !use.readsContents && adoptUnlessWorse(withFill(index, DraftFill::Zero)))
                continue;
            if (unknown.fill != DraftFill::Below || unknown.amount.sizePower == 0)
                continue;
            if (!m_guess.steers(unknown)) {
                m_guess.unknowns[index].amount = {256};
                continue;
            }
            const Probe narrow = probe(withFill(index, DraftFill::Below, {2}));
            if (narrow.has(Defect::Kind::Uninitialised) && !m_current.has(Defect::Kind::Uninitialised) &&
                adoptUnlessWorse(withFill(index, DraftFill::Counts)))
                continue;
            const double instructions = m_current.launch.instructions.estimate;
            if (narrow.launch.instructions.estimate < 0.6 * instructions) {
                // Where each row starts: rising values make short rows, and any other fill makes long ones.
                const Probe rising = probe(withFill(index, DraftFill::Iota));
                if (rising.launch.instructions.estimate > 0.6 * instructions ||
                    !adoptUnlessWorse(withFill(index, DraftFill::Iota)))
                    adoptUnlessWorse(withFill(index, DraftFill::Below, {32}));
            } else if (const ArgumentUse* array = arrayIndexed(narrow); !array) {
                adoptUnlessWorse(withFill(index, DraftFill::Below, {256}));
            } else if (array->bytesWritten.most > 0) {
                // Random places to write to would collide at some size, even if they have not at this one.
                adoptUnlessWorse(withFill(index, DraftFill::Iota));
            }
        }
    }

    /// Without them, an edit that drops a `fabs`, or shifts where it should divide, would match the original.
    void includeNegativeValues() {
        if (!m_current.launch.isMeasured)
            return;
        LaunchGuess wider = m_guess;
        for (Unknown& unknown : wider.unknowns) {
            if (unknown.role != Role::Contents || !m_current.launch.arguments[unknown.argument].readsContents)
                continue;
            if (isFloating(unknown.type) && unknown.fill == DraftFill::Random && m_current.launch.testsSigns)
                unknown.fill = DraftFill::Signs;
            else if (unknown.fill == DraftFill::Below && isSigned(unknown.type) && !m_guess.steers(unknown))
                unknown.fill = DraftFill::Wide;
        }
        if (std::ranges::equal(wider.unknowns, m_guess.unknowns, {}, &Unknown::fill, &Unknown::fill))
            return;
        if (Probe seen = probe(wider); !seen.launch.needsPositiveReals && !isWorse(seen))
            adopt(std::move(wider), std::move(seen));
    }

    /// The buffer that narrower values reach less of, a written one first. The bins of a histogram do not count, since
    /// their number need not follow the size.
    [[nodiscard]] const ArgumentUse* arrayIndexed(const Probe& narrow) const {
        const ArgumentUse* indexed = nullptr;
        for (std::size_t index = 0; index < narrow.launch.arguments.size(); ++index) {
            const ArgumentUse& wide = m_current.launch.arguments[index];
            if (narrow.launch.arguments[index].end < wide.end && !wide.usesAtomics &&
                wide.bytesRead.most + wide.bytesWritten.most > 0)
                indexed = !indexed || wide.bytesWritten.most > 0 ? &wide : indexed;
        }
        return indexed;
    }

    static bool touchesTheSame(const Probe& seen, const Probe& known) {
        return seen.launch.isMeasured && seen.defects.size() <= known.defects.size() &&
               std::ranges::equal(
                   seen.launch.arguments, known.launch.arguments,
                   [](const ArgumentUse& left, const ArgumentUse& right) { return left.end <= right.end; }) &&
               seen.launch.globalTraffic.estimate <= 1.3 * known.launch.globalTraffic.estimate;
    }

    /// Launches more work-items than the size, to see whether the kernel turns them away, or has work for them.
    void findGuards() {
        for (std::size_t dimension = 0; dimension < m_guess.global.size() && m_guess.spansGroups(); ++dimension) {
            LaunchGuess longer = m_guess;
            longer.global[dimension].factor *= 2;
            m_guess.guarded[dimension] = m_guess.spansAlong(dimension) && m_current.launch.isMeasured &&
                                         touchesTheSame(probe(longer), m_current);
        }
        if (m_guess.global.size() > 1 || m_guess.guarded[0] || !m_guess.spansGroups() ||
            std::ranges::none_of(m_guess.unknowns, [&](const Unknown& one) { return followsSize(one); }))
            return;
        // Such as `i < rows * columns`.
        LaunchGuess longest = m_guess;
        longest.global[0] = {2, 2};
        const Probe seen =
            m_prober.run(longest, m_current.size, std::min(m_limit, std::max(leastLimit, 6 * m_current.cost)));
        if (seen.launch.isMeasured && std::abs(seen.launch.activeShare - 0.5) < 0.15) {
            longest.global[0] = {1, 2};
            longest.guarded[0] = true;
            adoptUnlessWorse(std::move(longest));
        }
    }

    LaunchGuess& m_guess;
    Prober& m_prober;
    double m_reserve; ///< For measuring the result.
    double m_size = 0;
    double m_limit = 0;
    Probe m_current;
    Probe m_large; ///< Of the same guess at a real size.
    double m_largeLimit = 0;
};

} // namespace

SearchResult improveGuess(LaunchGuess& guess, Prober& prober) {
    return GuessSearch(guess, prober).run();
}

} // namespace ks
