#include "core/authoring/guess_changes.h"

#include "core/authoring/name_guesses.h"

#include <algorithm>
#include <utility>

namespace ks {
namespace {

using Guesses = std::vector<LaunchGuess>;

bool lacksWork(const Probe& probe) {
    return probe.launch.isMeasured && (probe.isIdle() || hardlyWrites(probe) || isMostlyNotFinite(probe));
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
        return {group, groups, size, {2, 1}, {2}, {1}, {0}, {16}, {1, 2}, {4, 1}, {0.5, 1}, {8, 1}};
    return {size, {2, 1}, {4, 1}, group, groups, {2}, {1}, {0}, {1, 2}, {16}, {0.5, 1}, {8, 1}};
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
    } else if (unknown.role == Unknown::Role::Contents) {
        // They may be divisors, which another range from zero would only hide.
        if (faulty.has(Defect::Kind::Uninitialised))
            add(DraftFill::Counts, {Term{}});
        add(DraftFill::Iota, {Term{}});
        add(DraftFill::Below, {Term{256}, Term{16}, Term{4}, Term{2}});
        add(DraftFill::Zero, {Term{}});
        if (isSigned(unknown.type))
            add(DraftFill::Signs, {Term{}});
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
        all.emplace_back(guess).local = shape;
        all.back().groupRule = GroupRule::Fixed;
    }
    return all;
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

Guesses inTurns(std::vector<Guesses> byChange) {
    constexpr std::size_t mostChoices = 12;
    Guesses all;
    for (std::size_t rank = 0; rank < mostChoices; ++rank) {
        for (Guesses& choices : byChange) {
            if (rank < choices.size())
                all.push_back(std::move(choices[rank]));
        }
    }
    return all;
}

} // namespace

bool hardlyWrites(const Probe& probe) {
    double written = 0;
    for (const ArgumentUse& use : probe.launch.arguments)
        written += use.usesAtomics ? probe.workItems : use.bytesWritten.estimate;
    return !probe.launch.kernel.cooperates && probe.launch.isWhole() && written <= probe.workItems / 4;
}

bool isMostlyNotFinite(const Probe& probe) {
    return probe.launch.nonFiniteShare > 0.5;
}

bool isRead(const Unknown& unknown, const Probe& probe) {
    const ArgumentUse* use =
        unknown.role == Unknown::Role::Contents ? &probe.launch.arguments[unknown.argument] : nullptr;
    return !use || use->readsContents || use->usesAtomics;
}

std::vector<LaunchGuess> changesTo(const LaunchGuess& guess, const Probe& faulty) {
    std::vector<Guesses> likely(1);
    if (std::ranges::any_of(faulty.launch.arguments, [](const ArgumentUse& use) { return use.begin < 0; })) {
        for (const std::uint64_t offset : {1, 2, 4, 8, 16})
            likely[0].emplace_back(guess).offset = offset;
    }
    likely.push_back(withLargerImages(guess, faulty));
    if (faulty.has(Defect::Kind::Uninitialised))
        likely.push_back(withOneChannel(guess));
    if (lacksWork(faulty))
        likely.push_back(withMatchingValues(guess, faulty));
    // A value that steers nothing can still keep a kernel from changing its buffers, as a factor of 1 does.
    std::vector<Guesses> unlikely;
    for (std::size_t index = 0; index < guess.unknowns.size(); ++index) {
        const Unknown& unknown = guess.unknowns[index];
        if (!unknown.isSettled && isRead(unknown, faulty) && (guess.steers(unknown) || lacksWork(faulty)))
            (guess.steers(unknown) ? likely : unlikely).push_back(withOtherValues(guess, index, faulty));
    }
    if (guess.groupRule != GroupRule::Free && !guess.isGroupDemanded &&
        (!faulty.defects.empty() || !faulty.launch.isMeasured))
        likely.insert(faulty.has(Defect::Kind::Race) ? likely.end() : likely.begin(), withOtherGroups(guess, faulty));
    Guesses all = inTurns(std::move(likely));
    // It shrinks the launch, so it comes after whatever might keep it whole.
    if (faulty.has(Defect::Kind::Race))
        std::ranges::move(withOneLayer(guess), std::back_inserter(all));
    std::ranges::move(inTurns(std::move(unlikely)), std::back_inserter(all));
    return all;
}

} // namespace ks
