#include "core/authoring/size_learning.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

/// Enough for the work-groups at the edges, unless they are long.
constexpr double instructionsForEdges = 60'000;

/// How far a formula for work may be from what a probe shows.
constexpr double slack = 1.3;

bool hasIndices(const LaunchGuess& guess, const Probe& probe) {
    return std::ranges::any_of(guess.unknowns, [&](const Unknown& unknown) {
        return unknown.role == Unknown::Role::Contents && guess.steers(unknown) &&
               (unknown.fill == DraftFill::Below || unknown.fill == DraftFill::Random) &&
               probe.launch.arguments[unknown.argument].readsContents;
    });
}

bool isWithin(double value, double other, double factor) {
    return value <= factor * other && other <= factor * value;
}

} // namespace

SizeLearner::SizeLearner(LaunchGuess& guess, Prober& prober, Probe first, double largestSize)
    : m_guess(guess), m_prober(prober) {
    probeSizes(std::move(first), largestSize);
    if (!hasSeenGrowth())
        return;
    if (guess.groupRule == GroupRule::Square)
        probeGroups();
    for (std::size_t argument = 0; argument < guess.types.size(); ++argument) {
        if (!fitExtent(argument)) {
            guess.groupRule = GroupRule::Fixed;
            m_groups.clear();
        }
    }
}

void SizeLearner::probeSizes(Probe first, double largestSize) {
    // Only whole runs count distinct bytes exactly, so a costly kernel is probed at smaller sizes too.
    const double cost = std::clamp(1.5 * first.launch.instructions.most, 5e4, std::max(m_prober.left() / 2, 5e4));
    const double leastSize = m_guess.longestReach();
    for (const double size : {first.size / 4, first.size / 2}) {
        if (size >= leastSize && (size == first.size / 2 || !first.launch.isWhole()))
            m_small.push_back(
                m_prober.run(m_guess, size, std::max(cost, first.cost), {.isVital = size == first.size / 2}));
    }
    // A kernel may need a least size, such as that of its filter.
    std::erase_if(m_small, [&](const Probe& probe) {
        return probe.has(Defect::Kind::OutOfBounds) && !first.has(Defect::Kind::OutOfBounds);
    });
    m_small.push_back(first.launch.isWhole() || !first.launch.isMeasured || cost <= first.cost
                          ? std::move(first)
                          : m_prober.run(m_guess, first.size, cost));

    constexpr std::size_t mostSizes = 5;
    while (m_small.size() < mostSizes && m_small.back().launch.isMeasured && 2 * m_small.back().size <= largestSize) {
        const Probe& last = m_small.back();
        const double before = m_small.size() > 1 ? m_small[m_small.size() - 2].launch.instructions.estimate : 0;
        const double growth = before > 0 ? std::max(last.launch.instructions.estimate / before, 1.0) : 8;
        const double expected =
            1.2 * growth *
            (last.launch.instructions.estimate +
             8 * static_cast<double>(last.launch.groups) * std::pow(m_guess.local[0], m_guess.local.size()));
        // Without a second size, all that was spent on the first is lost.
        const double least =
            m_small.size() == 1 ? std::clamp(1.3 * last.launch.instructions.estimate, 1e5, 1.5e6) : 1e5;
        const double affordable = std::clamp(m_prober.left() / 2, least, m_small.size() < 3 ? 1.5e6 : 3e5);
        if (expected > affordable && m_small.size() >= 3)
            break;
        const double fewItems = std::clamp(4 * last.launch.instructions.estimate / last.workItems, 1e5, 6e5);
        m_small.push_back(m_prober.run(m_guess, 2 * last.size,
                                       expected > affordable && !m_guess.facts.cooperates ? fewItems : affordable,
                                       {.isVital = !hasSeenGrowth()}));
    }
    if (hasIndices(m_guess, m_small.back())) {
        for (const Probe& probe : m_small)
            m_further.push_back(m_prober.run(m_guess, probe.size, instructionsForEdges / 2, {.atBounds = true}));
    }
}

void SizeLearner::probeGroups() {
    const std::uint64_t side = m_guess.local[0];
    // They must reach the largest side that the draft offers, also from a small side that made the search cheaper.
    const std::array<std::uint64_t, 2> others = m_guess.local.size() == 1 || (m_guess.local.size() == 2 && side < 8)
                                                    ? std::array{2 * side, 4 * side}
                                                    : std::array{side / 2, 2 * side};
    const auto base = std::ranges::find_if(m_small, [&](const Probe& probe) {
        return (!m_guess.spansGroups() && m_guess.valuesFollowingSize() == 0) ||
               probe.size >= 2 * static_cast<double>(others[1]);
    });
    bool isAlike =
        base != m_small.end() && base->launch.isWhole() && 2 * base->launch.instructions.estimate < m_prober.left();
    for (const std::uint64_t other : others) {
        if (!isAlike)
            break;
        LaunchGuess changed = m_guess;
        changed.local.assign(changed.local.size(), other);
        const Probe& seen =
            m_groups
                .emplace_back(other, m_prober.run(changed, base->size, 2 * base->launch.instructions.estimate + 1e5))
                .second;
        isAlike = seen.launch.isWhole() && seen.defects.size() <= base->defects.size() &&
                  isWithin(seen.bytes().estimate, base->bytes().estimate, 1.1) &&
                  isWithin(seen.launch.flops.estimate, base->launch.flops.estimate, 1.15);
    }
    if (isAlike) {
        m_groups.emplace_back(side, *base);
        std::ranges::sort(m_groups, {}, [](const auto& entry) { return entry.first; });
    } else {
        m_guess.groupRule = GroupRule::Fixed;
        m_groups.clear();
    }
}

const Probe& SizeLearner::confirmAt(double size, bool isLargest) {
    for (std::vector<Probe>* probes : {&m_real, &m_further})
        std::erase_if(
            *probes, [&](const Probe& probe) { return isLargest && probe.size > std::max(size, m_small.back().size); });
    if (const auto known = std::ranges::find(m_real, size, &Probe::size); known != m_real.end())
        return *known;
    // The last work-group comes second, and its last work-item must end.
    constexpr double mostForLongEdges = 600'000;
    // It takes several to find the one where a guard ends the work.
    constexpr std::uint64_t groupsForAGuard = 4;
    Probe real = m_prober.run(m_guess, size, instructionsForEdges);
    if (!real.launch.isMeasured && real.obstacle.empty() && (m_prober.left() > 0 || isLargest))
        real = m_prober.run(m_guess, size, mostForLongEdges);
    else if (!isLargest && !real.launch.isWhole() && real.launch.groupsRun < groupsForAGuard &&
             m_prober.left() > mostForLongEdges)
        real = m_prober.run(m_guess, size, mostForLongEdges / 2);
    m_real.push_back(std::move(real));
    if (hasIndices(m_guess, m_real.back()))
        m_further.push_back(m_prober.run(m_guess, size, instructionsForEdges / 2, {.atBounds = true}));
    return m_real.back();
}

bool SizeLearner::foresaw(const Probe& probe) const {
    for (std::size_t argument = 0; argument < m_guess.types.size(); ++argument) {
        const Formula extent = fitExtent(argument).value_or(Formula{});
        const double count = std::ceil(extent.at(m_guess.at(probe.size)));
        const bool isWritten = probe.launch.arguments[argument].bytesWritten.most > 0;
        if (extentOf(argument)(probe) > count || (isWritten && extentOf(argument)(probe) < count))
            return false;
    }
    return probe.launch.isMeasured;
}

const Probe* SizeLearner::raceThatSamplesMiss() const {
    for (auto probe = m_small.rbegin(); probe != m_small.rend(); ++probe) {
        if (probe->has(Defect::Kind::Race))
            return &*probe;
        if (probe->launch.isWhole())
            break;
    }
    return nullptr;
}

const Probe* SizeLearner::firstFaultyProbe() const {
    const auto faulty = std::ranges::find_if(m_small, [](const Probe& probe) { return !probe.defects.empty(); });
    return faulty == m_small.end() ? nullptr : &*faulty;
}

double SizeLearner::largestSoundSize() const {
    const auto faulty = std::ranges::find_if(
        m_small, [](const Probe& probe) { return !probe.defects.empty() || !probe.launch.isMeasured; });
    return faulty == m_small.begin() ? 0 : std::prev(faulty)->size;
}

std::vector<const Probe*> SizeLearner::trustedProbes() const {
    std::vector<const Probe*> whole;
    std::vector<const Probe*> measured;
    for (const Probe& probe : m_small) {
        if (probe.launch.isWhole())
            whole.push_back(&probe);
        if (probe.launch.isMeasured)
            measured.push_back(&probe);
    }
    return whole.size() >= 3 || (whole.size() == 2 && whole[1]->size >= 32) ? whole : measured;
}

double SizeLearner::unitOf(std::size_t argument) const {
    const bool isLocal = m_guess.kernel.parameters[argument].kind == KernelParameter::Kind::Local;
    return isLocal ? 1 : m_guess.elementBytes(argument);
}

SizeLearner::Quantity SizeLearner::extentOf(std::size_t argument) const {
    return [argument, unit = unitOf(argument)](const Probe& probe) {
        return std::ceil(static_cast<double>(probe.launch.arguments[argument].end) / unit);
    };
}

std::optional<Formula> SizeLearner::fitExtent(std::size_t argument) const {
    const Quantity extent = extentOf(argument);
    std::vector<Reading> readings;
    for (const Probe* probe : trustedProbes()) {
        Reading& reading = readings.emplace_back(Reading{probe->size, extent(*probe)});
        for (const Probe& atBounds : m_further)
            reading.value = std::max(reading.value, atBounds.size == probe->size ? extent(atBounds) : 0);
    }
    std::vector<Reading> further;
    for (const std::vector<Probe>* probes : {&m_small, &m_further, &m_real}) {
        for (const Probe& probe : *probes)
            further.push_back({probe.size, extent(probe)});
    }
    Formula formula = fitUpperBound(readings, further);
    // A sample may lack the work-item that reaches farthest, as where a guard ends the work in mid-launch.
    if (double* factor = formula.degree() > 0 ? &formula.terms.front().factor : nullptr;
        factor && *factor < 1 && !trustedProbes().back()->launch.isWhole())
        *factor = std::exp2(std::ceil(std::log2(*factor)));
    // The same goes for a loop that steps by the global size.
    if (double* rest = formula.terms.size() > 1 ? &formula.terms.back().factor : nullptr;
        rest && trustedProbes().back()->launch.skipsItems) {
        const double step = std::exp2(std::floor(std::log2(*rest)) - 4);
        *rest = step * std::ceil(*rest / step);
    }
    const auto covers = [&] {
        return std::ranges::all_of(m_groups, [&](const auto& entry) {
            return std::ceil(formula.at({entry.second.size, entry.first})) >= extent(entry.second);
        });
    };
    if (m_groups.empty() || extent(m_groups.front().second) == 0)
        return covers() ? std::optional(formula) : std::nullopt;

    if (formula.degree() == 0) {
        std::vector<Reading> bySide;
        for (const auto& [side, probe] : m_groups)
            bySide.push_back({side, std::max(extent(probe), side == m_guess.at(0).group ? formula.at({}) : 0)});
        formula = fitUpperBound(bySide);
        for (Term& term : formula.terms)
            term.groupPower = std::exchange(term.sizePower, 0);
        return formula;
    }
    // Such as one partial sum for each work-group.
    const double growth = extent(m_groups.back().second) / extent(m_groups.front().second);
    const auto power = static_cast<int>(
        std::lround(std::log(std::max(growth, 1e-9)) / std::log(m_groups.back().first / m_groups.front().first)));
    Term& leading = formula.terms.front();
    leading.groupPower = power;
    leading.factor /= std::pow(m_guess.at(0).group, power);
    return covers() ? std::optional(formula) : std::nullopt;
}

std::optional<Formula> SizeLearner::fitWork(const std::function<Observed(const Probe&)>& work,
                                            bool samplesOverstate) const {
    const auto isPrecise = [&](const Probe& probe) { return work(probe).most <= slack * work(probe).estimate; };
    std::vector<Reading> readings;
    bool areWhole = true;
    for (const Probe* probe : trustedProbes()) {
        // A sample of uneven work-groups is too rough for a figure.
        if (!samplesOverstate && !isPrecise(*probe))
            return std::nullopt;
        areWhole &= probe->launch.isWhole();
        readings.push_back({probe->size, work(*probe).estimate});
    }
    if (readings.back().value == 0)
        return std::nullopt;
    Formula formula = fitTrend(readings);
    // Work that follows the luck of the data has no trend.
    if (const Reading* before = readings.size() > 2 ? &readings.end()[-2] : nullptr;
        before && !isWithin(formula.at({before->size}), before->value, slack))
        return std::nullopt;
    for (const Probe& real : m_real) {
        const double declared = formula.at({real.size});
        const bool isTooHigh = declared > slack * work(real).estimate;
        const bool isTooLow =
            slack * declared < work(real).estimate && (samplesOverstate ? !areWhole : isPrecise(real));
        if (declared <= 0 || (real.launch.isMeasured && (isTooHigh || isTooLow)))
            return std::nullopt;
    }
    return formula;
}

std::optional<Formula> SizeLearner::fitBytes() const {
    // In the total, the buffer that grows fastest may still be hidden among larger ones.
    std::optional<Formula> total = fitWork(&Probe::bytes, true);
    Formula ofParts;
    for (std::size_t argument = 0; total && argument < m_guess.types.size(); ++argument) {
        const auto part = [argument](const Probe& probe) { return probe.launch.arguments[argument].distinctBytes(); };
        const Formula own = fitWork(part, true).value_or(Formula{});
        for (const Term& term : own.terms)
            ofParts.add(term);
    }
    if (total && ofParts.degree() > total->degree())
        total = ofParts;
    // Work-groups share few of the bytes that they write, so even a sample gives a floor.
    const auto writesMore = [&](const Probe& real) {
        return real.launch.isMeasured && std::ranges::any_of(real.launch.arguments, [&](const ArgumentUse& use) {
                   return !use.usesAtomics && use.bytesWritten.estimate > 2 * total->at({real.size});
               });
    };
    return total && std::ranges::none_of(m_real, writesMore) ? total : std::nullopt;
}

bool SizeLearner::isErratic(std::size_t argument, const Formula& extent) const {
    const std::vector<const Probe*> trusted = trustedProbes();
    std::vector<const Probe*> witnesses(trusted.end() - 2, trusted.end());
    // Samples agree by luck too. So if no whole run gave the formula, those at the real sizes must bear it out.
    for (const Probe& real : m_real) {
        if (!trusted.back()->launch.isWhole() && real.launch.isMeasured)
            witnesses.push_back(&real);
    }
    return std::ranges::any_of(witnesses, [&](const Probe* probe) {
        double farthest = extentOf(argument)(*probe);
        for (const Probe& atBounds : m_further)
            farthest = std::max(farthest, atBounds.size == probe->size ? extentOf(argument)(atBounds) : 0);
        const ArgumentUse& use = probe->launch.arguments[argument];
        // A guard may end the writes at a fixed place, in a work-group that no sample has held.
        const bool mayGoFarther =
            8 * use.bytesWritten.most < static_cast<double>(use.end) ||
            (!trusted.back()->launch.isWhole() && m_guess.spannedDimensions() > 1 && farthest > 1 && !use.usesAtomics);
        return farthest < 0.75 * extent.at(m_guess.at(probe->size)) ||
               (use.bytesWritten.most > 0 && extent.degree() == 0 && mayGoFarther);
    });
}

bool SizeLearner::exceedsBuffers(const Formula& bytes, const LearntSizes& learnt) const {
    // In small launches the border has less to do, and that looks like faster growth.
    int highest = m_guess.spannedDimensions() * m_guess.global[0].sizePower;
    for (const Formula& extent : learnt.extents)
        highest = std::max(highest, extent.degree());
    const auto isMet = [&](const Probe* probe) {
        return isWithin(bytes.at({probe->size}), probe->bytes().estimate, 1.02);
    };
    if (const auto trusted = trustedProbes();
        bytes.degree() > highest && (trusted.size() < 3 || !std::ranges::all_of(trusted, isMet)))
        return true;
    return std::ranges::any_of(m_real, [&](const Probe& real) {
        double most = 0;
        for (std::size_t argument = 0; argument < learnt.uses.size(); ++argument) {
            const ArgumentUse& use = learnt.uses[argument];
            const double passes = (use.readsContents || use.bytesRead.most > 0 ? 1 : 0) + (use.changesContents ? 1 : 0);
            most += passes * unitOf(argument) * std::ceil(learnt.extents[argument].at(m_guess.at(real.size)));
        }
        return bytes.at({real.size}) > slack * most;
    });
}

LearntSizes SizeLearner::sizes() const {
    const std::vector<const Probe*> trusted = trustedProbes();
    const Probe& largest = *trusted.back();
    LearntSizes learnt{.uses = largest.launch.arguments,
                       .bytes = fitBytes(),
                       .flops = fitWork([](const Probe& probe) { return probe.launch.flops; }, false),
                       .defects =
                           m_real.empty() || m_real.back().defects.empty() ? largest.defects : m_real.back().defects,
                       .isIdle = largest.launch.isMeasured && largest.isIdle(),
                       .activeShare = largest.launch.activeShare};
    if (const Probe* racy = raceThatSamplesMiss(); racy && learnt.defects.empty())
        learnt.defects = racy->defects;
    std::vector<Reading> instructions;
    for (const Probe* probe : trusted)
        instructions.push_back({probe->size, probe->launch.instructions.estimate});
    learnt.instructions = fitTrend(instructions);

    for (std::size_t argument = 0; argument < m_guess.types.size(); ++argument) {
        learnt.extents.push_back(fitExtent(argument).value_or(Formula{}));
        learnt.isSparse.push_back(std::ranges::any_of(m_real, [&](const Probe& real) {
            const double bytes = learnt.extents.back().at(m_guess.at(real.size)) * unitOf(argument);
            return real.launch.isMeasured && real.launch.arguments[argument].bytesWritten.estimate < 0.6 * bytes;
        }));
        learnt.isErratic.push_back(isErratic(argument, learnt.extents.back()));
        for (const std::vector<Probe>* probes : {&m_small, &m_further, &m_real}) {
            for (const Probe& probe : *probes) {
                const ArgumentUse& use = probe.launch.arguments[argument];
                learnt.uses[argument].readsContents |= use.readsContents;
                learnt.uses[argument].usesAtomics |= use.usesAtomics;
                learnt.uses[argument].placedByAtomics |= use.placedByAtomics;
                learnt.uses[argument].changesContents |= use.changesContents || use.bytesWritten.most > 0;
            }
        }
    }
    if (!largest.launch.closedBranches.empty())
        learnt.closedBranch = largest.launch.closedBranches.front();
    // Where a search may go far in one buffer, its result may be the index into another that seems a short table.
    if (std::ranges::count(learnt.isErratic, true) > 0) {
        for (std::size_t argument = 0; argument < m_guess.types.size(); ++argument) {
            const Formula& extent = learnt.extents[argument];
            if (extent.degree() == 0 && extent.at({}) > 1 && !learnt.uses[argument].changesContents)
                learnt.isErratic[argument] = true;
        }
    }
    if (learnt.bytes && exceedsBuffers(*learnt.bytes, learnt))
        learnt.bytes.reset();
    return learnt;
}

} // namespace ks
