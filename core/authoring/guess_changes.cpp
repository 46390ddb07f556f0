#include "core/authoring/guess_changes.h"

#include "core/authoring/cures.h"
#include "core/authoring/name_guesses.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace ks {
namespace {

using Guesses = std::vector<LaunchGuess>;

bool lacksWork(const Probe& probe) {
    return probe.launch.isMeasured &&
           (probe.isIdle() || hardlyWrites(probe) || isMostlyNotFinite(probe) || hasOneResult(probe));
}

bool hasNegativeIndex(const Probe& probe) {
    return std::ranges::any_of(probe.launch.arguments, [](const ArgumentUse& use) { return use.begin < 0; });
}

/// The likeliest first. Rows that are too short make work-items collide, and a count that is too high leaves no room
/// for work.
std::vector<Term> integersFor(const Probe& faulty) {
    constexpr Term size{1, 1};
    constexpr Term group{1, 0, 1};
    constexpr Term groups{1, 1, -1};
    if (faulty.isIdle() && faulty.defects.empty())
        return {{1}, size, {2}, {0}, group, {2, 1}, groups, {1, 2}, {16}, {4, 1}, {0.5, 1}, {8, 1}};
    if (faulty.has(Defect::Kind::OutOfBounds))
        return {group, groups, size, {2, 1}, {2}, {1}, {0}, {4}, {16}, {1, 2}, {4, 1}, {0.5, 1}, {8, 1}};
    return {size, {2, 1}, {4, 1}, group, groups, {2}, {1}, {4}, {0}, {8, 1}, {16, 1}, {1, 2}, {16}, {0.5, 1}};
}

Guesses withOtherValues(const LaunchGuess& guess, std::size_t index, const Probe& faulty) {
    const Unknown& unknown = guess.unknowns[index];
    Guesses all;
    const auto add = [&](DraftFill fill, const std::vector<Term>& amounts) {
        for (const Term& amount : amounts) {
            const bool fits = (sizeOf(unknown.type) >= 4 || (amount.sizePower == 0 && amount.factor < 128)) &&
                              (amount.groupPower == 0 || guess.groupRule != GroupRule::Free);
            if (fits && (amount != unknown.amount || fill != unknown.fill)) {
                Unknown& changed = all.emplace_back(guess).unknowns[index];
                changed.amount = amount;
                changed.fill = fill;
            }
        }
    };
    if (isFloating(unknown.type)) {
        if (unknown.role == Unknown::Role::Scalar)
            add(unknown.fill, {Term{1}, Term{0.5}, Term{0}, Term{4}, Term{256}});
        else if (unknown.role == Unknown::Role::Contents)
            add(DraftFill::Counts, {Term{}});
        // Reals may be codes, as in `kind[i] == 2`, which no random value meets.
        if (unknown.role == Unknown::Role::Contents && guess.steers(unknown) && faulty.isIdle()) {
            for (const double code : {1, 0, 2}) {
                Unknown& changed = all.emplace_back(guess).unknowns[index];
                changed.role = Unknown::Role::Scalar;
                changed.amount = {code};
            }
        }
    } else if (unknown.role == Unknown::Role::Contents) {
        // Random starts would make rows of any length.
        if (guess.facts.influences[unknown.argument].startsRows && unknown.fill == DraftFill::Iota &&
            faulty.defects.empty() && !faulty.isIdle())
            return all;
        // They may be divisors, or indices that start at 1. Another range from zero would only hide that.
        if (faulty.has(Defect::Kind::Uninitialised) || !faulty.launch.isMeasured || hasNegativeIndex(faulty))
            add(DraftFill::Counts, {Term{}});
        if (unknown.canBeDistinct())
            add(DraftFill::Iota, {Term{}});
        add(DraftFill::Below, {Term{256}, Term{16}, Term{4}, Term{2}});
        add(DraftFill::Zero, {Term{}});
        if (isSigned(unknown.type))
            add(DraftFill::Signs, {Term{}});
        // A state such as -2 may be all that the kernel waits for.
        if (isSigned(unknown.type) && faulty.isIdle())
            add(DraftFill::Wide, {Term{}});
    } else if (unknown.role == Unknown::Role::Define) {
        // The side of a tile must not outgrow local memory.
        if (!namesGroupSize(unknown.name))
            add(unknown.fill, {Term{1, 1}});
        add(unknown.fill, {{1, 0, 1}, {0.5, 0, 1}, {4}, {16}, {2}, {1}});
    } else {
        add(unknown.fill, integersFor(faulty));
    }
    return all;
}

/// A kernel may work only where a buffer holds a certain value, or that of a scalar. Neither can be found alone.
Guesses withMatchingValues(LaunchGuess small, const Probe& faulty) {
    for (Unknown& unknown : small.unknowns) {
        if (unknown.role == Unknown::Role::Scalar && !isFloating(unknown.type) && !integerNamed(unknown.name))
            unknown.amount = {1};
    }
    Guesses all;
    for (std::size_t index = 0; index < small.unknowns.size(); ++index) {
        const Unknown& unknown = small.unknowns[index];
        if (unknown.role != Unknown::Role::Contents || isFloating(unknown.type) || !isRead(unknown, faulty))
            continue;
        Unknown& narrow = all.emplace_back(small).unknowns[index];
        narrow.fill = isSigned(unknown.type) ? DraftFill::Signs : DraftFill::Below;
        narrow.amount = {2};
    }
    return all;
}

Guesses withOffsets(const LaunchGuess& guess) {
    Guesses all;
    for (const std::uint64_t offset : {1, 2, 4, 8, 16})
        all.emplace_back(guess).offset = offset;
    return all;
}

/// A kernel that sets only the first lane of its pixels was written for images of one channel.
Guesses withOneChannel(LaunchGuess narrow) {
    bool hasImage = false;
    for (std::size_t index = 0; index < narrow.types.size(); ++index) {
        if (narrow.kernel.parameters[index].kind == KernelParameter::Kind::Image)
            hasImage |= std::exchange(narrow.types[index].element.width, 1) > 1;
    }
    return hasImage ? Guesses{std::move(narrow)} : Guesses{};
}

/// A work-item may read or write a block of pixels.
Guesses withLargerImages(const LaunchGuess& guess, const Probe& faulty) {
    const auto overrun = std::ranges::find_if(guess.kernel.parameters, [&](const KernelParameter& parameter) {
        return parameter.kind == KernelParameter::Kind::Image &&
               std::ranges::count(faulty.defects, parameter.name, &Defect::buffer) > 0;
    });
    Guesses all;
    if (overrun == guess.kernel.parameters.end())
        return all;
    const auto pixels = overrun->isConst ? &LaunchGuess::pixelsRead : &LaunchGuess::pixelsWritten;
    for (const auto& [across, down] : {std::pair(2, 1), {1, 2}, {2, 2}, {4, 1}, {1, 4}, {4, 4}, {8, 1}, {8, 8}})
        all.emplace_back(guess).*pixels = {across * (guess.*pixels)[0], down * (guess.*pixels)[1]};
    return all;
}

Guesses withOtherGroups(const LaunchGuess& guess, const Probe& faulty) {
    using Shapes = std::vector<std::vector<std::uint64_t>>;
    const std::array<Shapes, 3> shapes{
        Shapes{{guess.local[0] / 2 + guess.local[0] % 2}, {256}, {16}, {128}, {32}, {64}, {512}, {96}, {1}},
        Shapes{{16, 16}, {8, 8}, {32, 8}, {16, 4}, {4, 4}, {64, 1}, {256, 1}, {32, 32}},
        Shapes{{4, 4, 4}, {8, 8, 1}, {16, 16, 1}, {64, 1, 1}, {32, 8, 1}}};
    Shapes wanted = shapes.at(guess.groupDimensions() - 1);
    // A kernel that keeps one row or one column in local memory races if its work-group has several.
    if (guess.groupDimensions() == 2 && faulty.has(Defect::Kind::Race)) {
        // The size must hold two work-groups, so a long row makes a probe of long work-items too costly.
        const std::uint64_t row = faulty.instructionsPerItem() > 300 ? guess.local[0] : 64;
        std::erase(wanted, std::vector<std::uint64_t>{row, 1});
        wanted.insert(wanted.begin(), {{row, 1}, {1, row}});
    }
    Guesses all;
    for (std::vector<std::uint64_t>& shape : wanted) {
        shape.resize(guess.local.size(), 1);
        // If a work-group is too long for the simulator already, a larger one only costs time.
        if (shape == guess.local || (!faulty.launch.isMeasured && shape[0] > guess.local[0]))
            continue;
        // One work-item has no race in local memory and no divergent barrier, whatever the kernel does.
        if (std::ranges::max(shape) == 1 &&
            ((guess.facts.readsLocalId && guess.hasLocalMemory()) || faulty.has(Defect::Kind::BarrierDivergence)))
            continue;
        all.emplace_back(guess).local = shape;
        all.back().groupRule = GroupRule::Fixed;
    }
    return all;
}

/// A kernel that indexes local memory by a global id is meant to be one work-group wide in that dimension.
Guesses withOneRowOfItems(const LaunchGuess& guess) {
    Guesses all;
    for (std::size_t along = 0; guess.spannedDimensions() > 1 && along < guess.local.size(); ++along) {
        LaunchGuess& row = all.emplace_back(guess);
        row.isOneGroupAlong.at(along) = true;
        row.groupRule = GroupRule::Fixed;
        for (std::size_t dimension = 0; !guess.isGroupDemanded && dimension < row.local.size(); ++dimension)
            row.local[dimension] = dimension == along ? 32 : 1;
    }
    return all;
}

/// A kernel that knows nothing of its work-group can use local memory only as if it were private.
Guesses withLoneItems(LaunchGuess alone) {
    alone.setGroupSide(1);
    alone.groupRule = GroupRule::Fixed;
    return {std::move(alone)};
}

/// Work-items that differ only in one id may all write the same place, as the layers of a launch over an image can.
Guesses withOneLayer(const LaunchGuess& guess) {
    Guesses all;
    for (std::size_t along = guess.local.size(); guess.spannedDimensions() > 1 && along-- > 0;) {
        if (!guess.spansAlong(along) || (guess.isGroupDemanded && guess.local[along] > 1))
            continue;
        LaunchGuess& flat = all.emplace_back(guess);
        flat.isOneGroupAlong.at(along) = true;
        flat.local[along] = 1;
        flat.groupRule = GroupRule::Fixed;
    }
    return all;
}

/// Changes in the order in which to try them.
class Agenda {
public:
    /// The first of them comes in round `delay`, and each other a round later.
    void add(Guesses choices, std::size_t delay) {
        for (LaunchGuess& choice : choices)
            m_byRound.emplace(delay++, std::move(choice));
    }

    Guesses take() {
        Guesses all;
        for (auto& [round, choice] : m_byRound)
            all.push_back(std::move(choice));
        return all;
    }

private:
    std::multimap<std::size_t, LaunchGuess> m_byRound;
};

/// The unknowns that decide the faulty accesses, or keep the kernel from its work, the nearest first.
std::vector<std::size_t> blamedUnknowns(const LaunchGuess& guess, const Probe& faulty) {
    std::vector<std::size_t> blamed;
    const auto blame = [&](const auto& isCause) {
        for (std::size_t index = 0; index < guess.unknowns.size(); ++index) {
            if (isCause(guess.unknowns[index]) && std::ranges::count(blamed, index) == 0)
                blamed.push_back(index);
        }
    };
    const auto blameInputsOf = [&](const auto& causes) {
        for (const auto& cause : causes) {
            for (const std::string& name : cause.inputs)
                blame([&](const Unknown& one) { return guess.isOfParameter(one, name); });
        }
    };
    blameInputsOf(faulty.defects);
    if (faulty.defects.empty() || faulty.isIdle())
        blameInputsOf(faulty.launch.closedBranches);
    if (!faulty.launch.isMeasured)
        blame([&](const Unknown& one) { return guess.boundsLoop(one); });
    return blamed;
}

/// Where several values each cause the fault, no change of one alone is a gain.
Guesses withAllOthers(const LaunchGuess& guess, const std::vector<std::size_t>& blamed, const Probe& faulty) {
    Guesses all;
    const auto changeAll = [&](const auto& isChanged, DraftFill fill, Term amount) {
        LaunchGuess changed = guess;
        int changes = 0;
        for (const std::size_t index : blamed) {
            Unknown& unknown = changed.unknowns[index];
            if (isFloating(unknown.type) || !isChanged(unknown) || (unknown.fill == fill && unknown.amount == amount))
                continue;
            unknown.fill = fill;
            unknown.amount = amount;
            ++changes;
        }
        if (changes > 1)
            all.push_back(std::move(changed));
    };
    const auto isContents = [](const Unknown& one) { return one.role == Unknown::Role::Contents; };
    const auto isUnnamed = [](const Unknown& one) {
        return one.role == Unknown::Role::Scalar && !integerNamed(one.name);
    };
    // Such as `x` and `y`, which name the sides of a grid as often as a place in it.
    const auto isOne = [](const Unknown& one) { return one.role == Unknown::Role::Scalar && one.amount == Term{1}; };
    if (faulty.has(Defect::Kind::Race))
        changeAll(isOne, DraftFill::Random, {1, 1});
    changeAll(std::mem_fn(&Unknown::canBeDistinct), DraftFill::Iota, {});
    changeAll(isUnnamed, DraftFill::Random, {2});
    if (faulty.has(Defect::Kind::OutOfBounds) || faulty.isIdle())
        changeAll(isContents, DraftFill::Below, {4});
    changeAll(isUnnamed, DraftFill::Random, {1});
    return all;
}

} // namespace

bool hardlyWrites(const Probe& probe) {
    return !probe.launch.kernel.cooperates && probe.launch.isWhole() && probe.bytesWritten() <= probe.workItems / 4;
}

bool isMostlyNotFinite(const Probe& probe) {
    return probe.launch.nonFiniteShare > 0.5;
}

bool hasOneResult(const Probe& probe) {
    const std::vector<ArgumentUse>& uses = probe.launch.arguments;
    bool computesMany = false;
    for (std::size_t index = 0; index < uses.size(); ++index)
        computesMany |= uses[index].bytesWritten.estimate >= 32 && !probe.launch.kernel.storesOneValue[index];
    return computesMany && std::ranges::any_of(uses, &ArgumentUse::readsContents) &&
           std::ranges::none_of(uses, &ArgumentUse::storesVary);
}

bool isRead(const Unknown& unknown, const Probe& probe) {
    const ArgumentUse* use =
        unknown.role == Unknown::Role::Contents ? &probe.launch.arguments[unknown.argument] : nullptr;
    return !use || use->readsContents || use->usesAtomics;
}

std::vector<LaunchGuess> changesTo(const LaunchGuess& guess, const Probe& faulty) {
    constexpr std::size_t notBlamed = 4;
    constexpr std::size_t lastResort = 16;
    Agenda agenda;
    const auto addGroups = [&] {
        if (guess.groupRule != GroupRule::Free && !guess.isGroupDemanded &&
            (!faulty.defects.empty() || !faulty.launch.isMeasured))
            agenda.add(withOtherGroups(guess, faulty), 0);
    };
    if (!faulty.has(Defect::Kind::Race))
        addGroups();
    if (hasNegativeIndex(faulty))
        agenda.add(withOffsets(guess), 0);
    agenda.add(withLargerImages(guess, faulty), 0);
    if (faulty.has(Defect::Kind::Uninitialised))
        agenda.add(withOneChannel(guess), 0);
    if (!faulty.defects.empty() && guess.hasLocalMemory() && !guess.facts.readsLocalId)
        agenda.add(withOneRowOfItems(guess), 0);
    if (faulty.has(Defect::Kind::Race) && guess.hasLocalMemory() && !guess.facts.cooperates)
        agenda.add(withLoneItems(guess), lastResort);
    if (lacksWork(faulty))
        agenda.add(withMatchingValues(guess, faulty), 0);

    const std::vector<std::size_t> blamed = blamedUnknowns(guess, faulty);
    const auto addValues = [&](std::size_t index, std::size_t delay) {
        if (const Unknown& unknown = guess.unknowns[index]; !unknown.isSettled && isRead(unknown, faulty))
            agenda.add(withOtherValues(guess, index, faulty), delay);
    };
    for (const std::size_t index : blamed)
        addValues(index, 0);
    agenda.add(withAllOthers(guess, blamed, faulty), 0);
    for (std::size_t index = 0; index < guess.unknowns.size(); ++index) {
        const Unknown& unknown = guess.unknowns[index];
        if (std::ranges::count(blamed, index) > 0)
            continue;
        // The simulator cannot follow a define, and a value that steers nothing can still keep a kernel from changing
        // its buffers, as a factor of 1 does.
        if (guess.steers(unknown))
            addValues(index, unknown.role == Unknown::Role::Define || blamed.empty() ? 0 : notBlamed);
        else if (lacksWork(faulty))
            addValues(index, faulty.launch.closedBranches.empty() ? 0 : lastResort);
    }
    if (faulty.has(Defect::Kind::Race)) {
        addGroups();
        // It shrinks the launch, so it comes after whatever might keep it whole.
        agenda.add(withOneLayer(guess), lastResort);
    }
    Guesses all = agenda.take();
    for (LaunchGuess& other : all)
        noteAvoidedFault(guess, faulty, other);
    return all;
}

} // namespace ks
