#include "core/authoring/shape_search.h"

#include "core/authoring/cures.h"
#include "core/authoring/name_guesses.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace ks {
namespace {

/// Work-groups that all store the same results do not race, but several times the work is timed.
bool mayRepeatWork(const Probe& probe) {
    return probe.launch.isWhole() && std::ranges::none_of(probe.launch.arguments, &ArgumentUse::usesAtomics) &&
           probe.launch.globalTraffic.estimate >= 2 * probe.bytes().estimate;
}

/// Fewer work-groups are a cure only if they still get through all the data.
bool adoptIfItEndsRepetition(Search& search, LaunchGuess narrower) {
    const bool races = search.current.has(Defect::Kind::Race);
    if (!search.guess.facts.cooperates || !(races || (narrower.isOneGroup && mayRepeatWork(search.current))))
        return false;
    Probe seen = search.probe(narrower);
    if (!seen.defects.empty() || !seen.launch.isWhole() ||
        seen.bytes().estimate < 0.9 * search.current.bytes().estimate ||
        (!races && 2 * seen.launch.globalTraffic.estimate > search.current.launch.globalTraffic.estimate))
        return false;
    search.adopt(std::move(narrower), std::move(seen));
    return true;
}

bool touchesTheSame(const Probe& seen, const Probe& known) {
    return seen.launch.isMeasured && seen.defects.size() <= known.defects.size() &&
           std::ranges::equal(
               seen.launch.arguments, known.launch.arguments,
               [](const ArgumentUse& left, const ArgumentUse& right) { return left.end <= right.end; }) &&
           seen.launch.globalTraffic.estimate <= 1.3 * known.launch.globalTraffic.estimate;
}

/// How many of `launched` work-items get past the kernel's guard, or 0 if that was not seen.
double activeItemsOf(Search& search, LaunchGuess guess, double launched) {
    guess.global[0] = {launched};
    const Probe seen = search.prober.run(guess, search.size, 4 * Search::leastLimit);
    return seen.launch.groupsRun == seen.launch.groups ? std::round(seen.launch.activeShare * seen.workItems) : 0;
}

/// A step between windows that is as long as the size puts nearly all of them outside the input.
void lowerSteps(Search& search, const std::vector<std::size_t>& candidates) {
    for (const std::size_t index : candidates) {
        if (namesSide(search.guess.unknowns[index].name) || !search.hasBudget())
            continue;
        LaunchGuess dense = search.guess;
        dense.unknowns[index].amount = {1};
        if (Probe seen = search.probe(dense);
            seen.launch.globalTraffic.estimate > 1.5 * search.current.launch.globalTraffic.estimate &&
            !search.isWorse(seen))
            search.adopt(std::move(dense), std::move(seen));
    }
}

} // namespace

void coverProduct(Search& search) {
    constexpr std::size_t leastFactors = 3;
    constexpr double launched = 256;
    LaunchGuess small = search.guess;
    std::vector<std::size_t> sizes;
    for (std::size_t index = 0; index < small.unknowns.size(); ++index) {
        Unknown& unknown = small.unknowns[index];
        if (unknown.role == Unknown::Role::Scalar && small.followsSize(unknown)) {
            unknown.amount = {2};
            sizes.push_back(index);
        }
    }
    if (small.global.size() > 1 || !small.spansGroups() || small.facts.cooperates || sizes.size() < leastFactors)
        return;
    const double product = activeItemsOf(search, small, launched);
    if (product == 0 || product == launched)
        return;
    std::vector<std::size_t> factors;
    std::vector<std::size_t> others;
    for (const std::size_t index : sizes) {
        LaunchGuess halved = small;
        halved.unknowns[index].amount = {1};
        (activeItemsOf(search, std::move(halved), product) == product / 2 ? factors : others).push_back(index);
    }
    if (factors.size() < leastFactors || product < std::exp2(factors.size()))
        return;

    LaunchGuess& guess = search.guess;
    std::ranges::stable_partition(factors, [&](std::size_t index) { return !namesSide(guess.unknowns[index].name); });
    guess.global[0] = {std::ldexp(product, -static_cast<int>(factors.size())), 2};
    // They differ, so that an edit which confuses two of them fails its check.
    double value = 2;
    for (const std::size_t index : std::span(factors).first(factors.size() - 2)) {
        guess.unknowns[index].amount = {value};
        guess.global[0].factor *= value++;
    }
    search.size = 8;
    search.refresh();
    lowerSteps(search, others);
}

void fitGroupToTile(Search& search) {
    const std::uint64_t width = search.guess.facts.tile[0];
    const std::uint64_t height = search.guess.facts.tile[1];
    if (search.current.defects.empty() || search.guess.isGroupDemanded || !search.guess.hasTiles())
        return;
    std::set<std::vector<std::uint64_t>> shapes;
    for (const auto& [name, value] : *search.guess.macros) {
        if (const auto side = static_cast<std::uint64_t>(value); value > 1)
            shapes.insert({{width, side}, {side, height}, {side, side}});
    }
    for (const std::vector<std::uint64_t>& shape : shapes) {
        if (width % shape[0] != 0 || height % shape[1] != 0 || shape[0] * shape[1] > 1024 || !search.hasBudget())
            continue;
        LaunchGuess fitted = search.guess;
        fitted.local = shape;
        fitted.groupRule = GroupRule::Fixed;
        if (Probe seen = search.probe(fitted, {.mostDefectWeight = 1});
            seen.defects.empty() && seen.launch.isMeasured && keepsWorking(seen, search.current)) {
            noteAvoidedFault(search.guess, search.current, fitted);
            search.adopt(std::move(fitted), std::move(seen));
            return;
        }
    }
}

void confineAlongRows(Search& search) {
    for (std::size_t along = 0; along < search.guess.global.size() && search.guess.spannedDimensions() > 1; ++along) {
        LaunchGuess narrower = search.guess;
        narrower.isOneGroupAlong.at(along) = true;
        adoptIfItEndsRepetition(search, std::move(narrower));
    }
}

bool confineToOneGroup(Search& search) {
    LaunchGuess single = search.guess;
    single.isOneGroup = true;
    return search.guess.spansGroups() && adoptIfItEndsRepetition(search, std::move(single));
}

void separateRows(Search& search) {
    for (std::size_t index = 0; index < search.guess.unknowns.size(); ++index) {
        Unknown stride = search.guess.unknowns[index];
        if (stride.role == Unknown::Role::Contents || stride.amount.sizePower != 1 || isFloating(stride.type) ||
            !namesStride(stride.name))
            continue;
        for (bool uncovers = true; uncovers && search.hasBudget();) {
            stride.amount.factor *= 2;
            const bool isSlice = search.guess.global.size() == 3 && stride.amount.sizePower == 1 &&
                                 stride.amount.factor >= search.current.size;
            if (isSlice)
                stride.amount = {1, 2};
            LaunchGuess wider = search.guess.with(index, stride);
            Probe seen = search.probe(wider);
            uncovers = seen.launch.isWhole() && seen.bytes().estimate > 1.01 * search.current.bytes().estimate &&
                       seen.launch.globalTraffic.estimate <= search.current.launch.globalTraffic.estimate;
            if (uncovers)
                search.adopt(std::move(wider), std::move(seen));
        }
    }
}

void shareOutLoop(Search& search) {
    constexpr double rounds = 4;
    const LaunchGuess& guess = search.guess;
    const bool hasLoop = std::ranges::any_of(guess.unknowns, [&](const Unknown& unknown) {
        return guess.followsSize(unknown) && guess.boundsLoop(unknown);
    });
    if (!hasLoop || guess.global != std::vector{Term{1, 1}} || !guess.spansGroups() ||
        !search.current.launch.isWhole() || search.prober.left() < 4 * rounds * search.current.cost)
        return;
    // At this size the shorter launch has as many work-items as the present one.
    const double size = rounds * search.current.size;
    LaunchGuess shorter = guess;
    shorter.global[0].factor /= rounds;
    Probe seen = search.prober.run(shorter, size, search.limit);
    if (!seen.launch.isWhole() || search.isWorse(seen))
        return;
    // Had the loop another step, more work-items would add to the traffic.
    if (const Probe full = search.prober.run(guess, size, search.limit);
        full.launch.isWhole() && full.launch.globalTraffic.estimate < 1.1 * seen.launch.globalTraffic.estimate &&
        full.bytes().estimate < 1.1 * seen.bytes().estimate) {
        search.size = size;
        search.adopt(std::move(shorter), std::move(seen));
    }
}

void findGuards(Search& search) {
    for (std::size_t dimension = 0; dimension < search.guess.global.size() && search.guess.spansGroups(); ++dimension) {
        LaunchGuess longer = search.guess;
        longer.global[dimension].factor *= 2;
        if (!search.guess.spansAlong(dimension) || !search.current.launch.isMeasured)
            continue;
        const Probe seen = search.probe(longer);
        search.guess.guarded[dimension] = touchesTheSame(seen, search.current);
        const double passing =
            seen.launch.activeShare * seen.workItems * search.current.size / search.current.workItems;
        if (!search.guess.guarded[dimension] && seen.launch.isWhole() &&
            std::round(passing) == search.current.size + 1) {
            search.guess.caveats["guard"] =
                "Its bounds test lets one work-item too many pass, as `i <= n` does. If the global size is "
                "rounded up, that work-item goes out of bounds.";
        }
    }
    if (search.guess.global.size() > 1 || search.guess.guarded[0] || !search.guess.spansGroups() ||
        search.guess.valuesFollowingSize() == 0)
        return;
    // Such as `i < rows * columns`.
    LaunchGuess longest = search.guess;
    longest.global[0] = {2, 2};
    const Probe seen = search.prober.run(longest, search.current.size,
                                         std::min(search.limit, std::max(Search::leastLimit, 6 * search.current.cost)));
    if (seen.launch.isMeasured && std::abs(seen.launch.activeShare - 0.5) < 0.15) {
        longest.global[0] = {1, 2};
        longest.guarded[0] = true;
        search.adoptUnlessWorse(std::move(longest));
    }
}

} // namespace ks
