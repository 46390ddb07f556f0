#include "core/authoring/guess_search.h"

#include "core/authoring/cures.h"
#include "core/authoring/fill_search.h"
#include "core/authoring/guess_changes.h"
#include "core/authoring/shape_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

using Role = Unknown::Role;

class GuessSearch : Search {
public:
    GuessSearch(LaunchGuess& first, Prober& own) : Search(of(first, own)) {}

    SearchResult run() {
        const std::size_t dimensions = guess.global.size();
        refresh();
        if (!current.obstacle.empty())
            return {current};
        coverProduct(*this);
        fitGroupToTile(*this);
        cheapenProbes();
        // A large work-group that the source asks for is worth a longer wait.
        if (!current.launch.isMeasured && guess.groupRule == GroupRule::Fixed && current.defects.empty()) {
            limit *= 2;
            refresh();
        }
        shortenLoops();
        // The source itself may fix their lengths.
        if (!current.launch.isMeasured && !guess.facts.cooperates) {
            limit *= 4;
            refresh();
            shortenLoops();
        }
        slowGrowth();
        separateRows(*this);
        confineAlongRows(*this);
        shrinkToShowRace();
        mend();
        // Some kernels work in blocks that are larger than the first size.
        for (int tries = 0; tries < 2 && current.isIdle() && hasBudget(); ++tries) {
            size *= dimensions == 1 ? 8 : 4;
            refresh();
            mend();
        }
        classifyContents(*this);
        spreadRisingValues(*this);
        includeNegativeValues(*this);
        shareOutLoop(*this);
        if (prober.left() > 2 * current.cost)
            findGuards(*this);
        mendAt(std::max(std::array{4096.0, 1024.0, 64.0}.at(dimensions * guess.global[0].sizePower - 1),
                        4 * current.size));
        // A product of several sizes, such as width * height, overflows only at a real one.
        if (dimensions == 1 && guess.global[0].sizePower == 1 && guess.valuesFollowingSize() > 1 &&
            current.launch.instructions.estimate < 200 * current.size && current.bytes().estimate < 64 * current.size)
            mendAt(0x1p16);
        if (confineToOneGroup(*this))
            mendAt(0x1p14);
        return {current, findSizeLimit()};
    }

    std::optional<Probe> mendLateFault(const Probe& faulty) {
        const double small = std::exchange(size, faulty.size);
        const double usual = std::exchange(limit, std::max(limit, 2 * faulty.cost));
        current = faulty;
        mend();
        if (!current.defects.empty())
            return std::nullopt;
        size = small;
        limit = usual;
        refresh();
        return current.defects.empty() && current.launch.isMeasured ? std::optional(current) : std::nullopt;
    }

private:
    /// A search needs many probes, so it goes on with a smaller size or work-group if that shows no more faults.
    void cheapenProbes() {
        const auto isCostly = [&] { return !current.launch.isMeasured || current.cost > prober.left() / 12; };
        if (isCostly() && !guess.spansGroups() && size > 8) {
            size = 8;
            refresh();
        }
        const std::uint64_t side = guess.groupDimensions() == 1 ? 16 : 4;
        if (!isCostly() || faultsOf(current, true) == 0 || guess.groupRule == GroupRule::Free ||
            guess.isGroupDemanded || guess.local[0] <= side)
            return;
        LaunchGuess smaller = guess;
        smaller.setGroupSide(side);
        const double before = std::exchange(size, std::min(size, 2.0 * static_cast<double>(side)));
        Probe seen = probe(smaller);
        // A run that has not ended may have the same faults ahead of it.
        const bool mayBeAsFaulty = !current.launch.isMeasured && guess.groupRule == GroupRule::Square;
        const bool isNoWorse =
            seen.defects.size() <= current.defects.size() &&
            std::ranges::all_of(seen.defects, [&](const Defect& one) { return current.has(one.kind); });
        const bool endsFaults = !current.launch.isMeasured && !current.defects.empty() && seen.defects.empty();
        if (((seen.launch.isMeasured && (isNoWorse || mayBeAsFaulty)) || endsFaults) && keepsWorking(seen, current))
            adopt(std::move(smaller), std::move(seen));
        else
            size = before;
    }

    /// In a launch over a square, a value that bounds two nested loops is the side of a window and not the size.
    void slowGrowth() {
        constexpr double longWorkItem = 300;
        if (guess.spannedDimensions() < 2 || guess.facts.cooperates || !current.launch.isMeasured ||
            current.instructionsPerItem() < longWorkItem || guess.valuesFollowingSize() == 0)
            return;
        const auto doubled = [&](const LaunchGuess& other) {
            const Probe seen = prober.run(other, 2 * current.size, 2 * limit);
            return seen.launch.isMeasured ? seen.instructionsPerItem() / current.instructionsPerItem() : HUGE_VAL;
        };
        if (doubled(guess) < 3)
            return;
        for (std::size_t index = 0; index < guess.unknowns.size() && hasBudget(); ++index) {
            LaunchGuess fixed = guess;
            fixed.unknowns[index].amount = {4};
            if (guess.followsSize(guess.unknowns[index]) && doubled(fixed) < 0.75 && adoptUnlessWorse(std::move(fixed)))
                return;
        }
    }

    /// Nested loops may each be bounded by a value that was taken for a size, and lowering one alone is then not
    /// enough. So all are lowered, and each gets its value back if the work-items still end.
    void shortenLoops() {
        if (current.launch.isMeasured)
            return;
        const LaunchGuess first = guess;
        LaunchGuess lowered = first;
        for (Unknown& unknown : lowered.unknowns) {
            if (unknown.isSettled || isFloating(unknown.type) || !first.boundsLoop(unknown))
                continue;
            if (unknown.role == Role::Contents && unknown.fill == DraftFill::Below) {
                // Zeros might be a step, or a flag that a loop waits for.
                unknown.fill = DraftFill::Counts;
                unknown.amount = {};
            } else if (unknown.role != Role::Contents && unknown.amount.at(first.at(size)) > 1 &&
                       (unknown.role == Role::Scalar || unknown.amount.groupPower == 0)) {
                unknown.amount = {1};
            }
        }
        Probe seen = probe(lowered);
        if (!seen.launch.isMeasured || (!current.defects.empty() && !keepsWorking(seen, current)))
            return;
        const Probe endless = current;
        adopt(std::move(lowered), std::move(seen));
        const auto adoptIfItEnds = [&](std::size_t index, Unknown unknown) {
            LaunchGuess longer = guess.with(index, std::move(unknown));
            Probe again = probe(longer);
            const bool ends = again.launch.isMeasured;
            if (ends)
                adopt(std::move(longer), std::move(again));
            return ends;
        };
        for (const bool contents : {false, true}) {
            for (std::size_t index = 0; index < first.unknowns.size() && hasBudget(); ++index) {
                Unknown unknown = first.unknowns[index];
                if ((unknown.role == Role::Contents) != contents || unknown.amount == guess.unknowns[index].amount ||
                    adoptIfItEnds(index, unknown))
                    continue;
                // A whole work-group may take each of the rows that this counts.
                if (unknown.role == Role::Scalar && unknown.amount == Term{1, 1} &&
                    guess.groupRule != GroupRule::Free) {
                    unknown.amount.groupPower = -1;
                    if (adoptIfItEnds(index, unknown))
                        continue;
                }
                // With a single round, an edit that breaks the loop would match the original.
                if (unknown.role == Role::Scalar && first.unknowns[index].amount.at(first.at(size)) > 3) {
                    unknown.amount = {3};
                    adoptIfItEnds(index, unknown);
                }
            }
        }
        noteAvoidedFault(first, endless, guess);
    }

    /// A sample of a work-group's work-items seldom holds both of two that race, so a smaller launch may show more.
    /// The smallest is taken, where even a cure that adds work is simulated whole.
    void shrinkToShowRace() {
        constexpr double leastSize = 8;
        if (!current.defects.empty() || !current.launch.skipsItems || guess.groupRule != GroupRule::Free)
            return;
        for (double smaller = size / 2; smaller >= leastSize && hasBudget(); smaller /= 2) {
            Probe seen = prober.run(guess, smaller, limit);
            if (seen.has(Defect::Kind::Race)) {
                size = smaller;
                current = std::move(seen);
            } else if (seen.launch.isWhole()) {
                return;
            }
        }
    }

    /// Takes the best change, again and again. Once one helps, only a few more are tried.
    void mend() {
        constexpr int triesAfterGain = 8;
        for (double faults = faultsOf(current, true); faults > 0 && hasBudget();) {
            std::optional<std::pair<LaunchGuess, Probe>> best;
            int sinceGain = 0;
            // A buffer that stays untouched is not worth the whole budget.
            const bool isMinor = current.defects.empty() && faults <= 2;
            const double floor = isMinor ? prober.left() - reserve / 3 : 0;
            for (LaunchGuess& other : changesTo(guess, current)) {
                const bool isTooLong = best && !best->second.launch.isMeasured && best->second.defects.empty();
                if (faults == 0 || isTooLong || !hasBudget() || prober.left() < floor ||
                    (best && !best->second.isIdle() && ++sinceGain > triesAfterGain))
                    break;
                if (Probe seen = probe(other, {.mostDefectWeight = faults});
                    (seen.launch.isMeasured || !(current.launch.isMeasured || current.defects.empty())) &&
                    faultsOf(seen, true) < faults && keepsWorking(seen, current) &&
                    !onlyHidesFault(guess, current, other, seen)) {
                    faults = faultsOf(seen, true);
                    best.emplace(std::move(other), std::move(seen));
                    sinceGain = 0;
                }
            }
            if (!best)
                return;
            adopt(std::move(best->first), std::move(best->second));
            // A fault may have been all that kept the work-items short.
            if (!current.launch.isMeasured && current.defects.empty()) {
                cheapenProbes();
                faults = faultsOf(current, true);
            }
        }
    }

    [[nodiscard]] bool isWorseWhenLarge() const { return faultsOf(m_large, false) > faultsOf(current, false) + 2; }

    /// A value that follows the size may outgrow an array of fixed length, and a small size hides that.
    void mendAt(double large) {
        if (prober.left() < 2 * current.cost)
            return;
        m_largeLimit = limit / 2;
        m_large = prober.run(guess, large, m_largeLimit);
        // The first work-groups of the sample are those at the corners, and they often show it.
        if (isWorseWhenLarge() && m_largeLimit > 2 * leastLimit) {
            Probe brief = prober.run(guess, large, leastLimit);
            if (!brief.defects.empty() && brief.launch.isMeasured == m_large.launch.isMeasured) {
                m_largeLimit = leastLimit;
                m_large = std::move(brief);
            }
        }
        for (bool improved = true; improved && isWorseWhenLarge();) {
            improved = false;
            for (LaunchGuess& other : changesTo(guess, m_large)) {
                if (!hasBudget())
                    return;
                // Every point of the chart would measure the same launch.
                if (!other.spansGroups() && other.valuesFollowingSize() == 0)
                    continue;
                Probe seen = prober.run(other, large, m_largeLimit, {.mostDefectWeight = faultsOf(m_large, false)});
                improved = faultsOf(seen, false) < faultsOf(m_large, false) && keepsWorking(seen, m_large) &&
                           !onlyHidesFault(guess, m_large, other, seen) && adoptUnlessWorse(std::move(other));
                if (improved) {
                    m_large = std::move(seen);
                    break;
                }
            }
        }
    }

    /// Where no values help, the kernel may be written for sizes up to a limit.
    std::optional<SizeLimit> findSizeLimit() {
        if (m_large.defects.empty() || !current.defects.empty() || !current.launch.isMeasured ||
            guess.isDueToLuck(m_large.defects.front()))
            return std::nullopt;
        SizeLimit found{current.size, m_large.defects.front()};
        while (2 * found.largest < m_large.size) {
            const Probe seen = prober.run(guess, 2 * found.largest, m_largeLimit);
            if (!seen.defects.empty())
                return SizeLimit{found.largest, seen.defects.front()};
            found.largest *= 2;
        }
        return found;
    }

    Probe m_large; ///< Of the same guess at a real size.
    double m_largeLimit = 0;
};

} // namespace

SearchResult improveGuess(LaunchGuess& guess, Prober& prober) {
    return GuessSearch(guess, prober).run();
}

std::optional<Probe> mendLateFault(LaunchGuess& guess, Prober& prober, const Probe& faulty) {
    // Other data would only make it rarer.
    if (std::ranges::any_of(faulty.defects, &Defect::followsData))
        return std::nullopt;
    LaunchGuess mended = guess;
    std::optional<Probe> probe = GuessSearch(mended, prober).mendLateFault(faulty);
    if (probe)
        guess = std::move(mended);
    return probe;
}

} // namespace ks
