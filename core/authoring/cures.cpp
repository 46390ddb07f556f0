#include "core/authoring/cures.h"

#include "core/authoring/name_guesses.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// A wrong stride makes rows collide in a buffer, but a race in local memory mostly means that a barrier is missing.
const Defect* localRaceIn(const LaunchGuess& guess, const Probe& probe) {
    const auto race = std::ranges::find_if(probe.defects, [&](const Defect& defect) {
        return defect.kind == Defect::Kind::Race &&
               std::ranges::none_of(guess.kernel.parameters, [&](const KernelParameter& one) {
                   return one.name == defect.buffer && one.kind != KernelParameter::Kind::Local;
               });
    });
    return race == probe.defects.end() ? nullptr : &*race;
}

} // namespace

bool onlyHidesFault(const LaunchGuess& guess, const Probe& faulty, const LaunchGuess& other, const Probe& seen) {
    const auto races = std::ranges::count(faulty.defects, Defect::Kind::Race, &Defect::kind);
    const bool hasOnlyRaces = races > 0 && races == std::ssize(faulty.defects);
    if (hasOnlyRaces && other.local != guess.local && seen.has(Defect::Kind::Uninitialised))
        return true;
    for (std::size_t index = 0; index < guess.unknowns.size(); ++index) {
        const Unknown& before = guess.unknowns[index];
        const Term& after = other.unknowns[index].amount;
        const Scale scale = guess.at(faulty.size);
        if (before.role != Unknown::Role::Scalar || after.at(scale) >= before.amount.at(scale))
            continue;
        // Only a second round races with the first.
        if (hasOnlyRaces && localRaceIn(guess, faulty) && guess.boundsLoop(before) && after.at(scale) <= 2)
            return true;
        if (!guess.followsSize(before))
            continue;
        const bool decidesPlace =
            std::ranges::any_of(faulty.defects, [&](const Defect& fault) { return guess.decidesPlace(before, fault); });
        // In a low or narrow image, a test for the border keeps work-items from the faulty code.
        if (!faulty.defects.empty() && !decidesPlace && namesSide(before.name) && guess.spannedDimensions() > 1)
            return true;
        const bool idlesItems = after.sizePower == 0 && seen.launch.activeShare < 0.9 * faulty.launch.activeShare;
        const bool fixesTheOnlySize =
            other.valuesFollowingSize() == 0 && after.groupPower == 0 && integerNamed(before.name);
        if (hasOnlyRaces && (!decidesPlace || idlesItems || fixesTheOnlySize))
            return true;
    }
    return false;
}

void noteAvoidedFault(const LaunchGuess& guess, const Probe& faulty, LaunchGuess& other) {
    if (faulty.defects.empty())
        return;
    const auto note = [&](const std::string& subject, const std::string& condition, const Defect* fault = nullptr) {
        other.caveats.try_emplace(
            subject, condition + ", the simulator finds this: " + (fault ? *fault : faulty.defects.front()).located());
    };
    if (other.local != guess.local)
        note("local", fmt::format("Check that it is meant for this work-group. With one of {} work-items",
                                  fmt::join(guess.local, " x ")));
    if (other.offset > guess.offset)
        note("offset", "Check that it is meant to be launched with a global offset. Without one");
    std::vector<std::string> distinct;
    const Defect* localRace = localRaceIn(guess, faulty);
    for (std::size_t index = 0; index < guess.unknowns.size() && faulty.has(Defect::Kind::Race); ++index) {
        Unknown& unknown = other.unknowns[index];
        if (const Term& before = guess.unknowns[index].amount;
            localRace && unknown.role == Unknown::Role::Scalar && unknown.amount != before)
            note("value",
                 fmt::format("Check that it is meant for this '{}'. With a value of {}", unknown.name,
                             before.at(guess.at(faulty.size))),
                 localRace);
        if (unknown.fill == DraftFill::Iota && guess.unknowns[index].fill != DraftFill::Iota) {
            unknown.mustBeDistinct = true;
            distinct.push_back(unknown.name);
        }
    }
    if (!distinct.empty())
        note('&' + distinct.front(),
             fmt::format("Check that the values in '{}' are all different, as they are here. If they repeat",
                         fmt::join(distinct, "' and in '")));
}

} // namespace ks
