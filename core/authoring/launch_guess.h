#pragma once

#include "core/authoring/define_guesses.h"
#include "core/authoring/formula.h"
#include "core/scenario/source_types.h"

namespace ks {

/// One value that a launch needs and the source does not give.
struct Unknown {
    /// A value in a buffer of settings is a scalar too.
    enum class Role { Scalar, Contents, Define };

    Role role = Role::Scalar;
    std::string name;
    std::size_t argument = 0; ///< A struct has one unknown for each field, in order.
    ScalarType type = ScalarType::Int;
    Term amount{};                      ///< The value, or for contents the bound of `DraftFill::Below`.
    DraftFill fill = DraftFill::Random; ///< For contents.
    bool isSettled = false;             ///< No other value could be launched.
    bool mustBeDistinct = false;        ///< Its values are places to write to.

    /// Rising bytes repeat too, only not within a small probe.
    [[nodiscard]] bool canBeDistinct() const { return role == Role::Contents && sizeOf(type) > 1; }
};

/// How the work-group's size is chosen.
enum class GroupRule {
    Fixed,  ///< The kernel demands it, or was written for it.
    Square, ///< The kernel knows of its work-group, which may have any size with equal sides.
    Free,   ///< The kernel cannot tell.
};

/// A way to launch a kernel, at any size.
struct LaunchGuess {
    KernelReport kernel;
    const ProgramPlan* program = nullptr; ///< A search copies guesses by the hundred, and a source may be long.
    const std::map<std::string, long long>* macros = nullptr; ///< Those that stand for a whole number.
    KernelFacts facts;
    std::vector<NamedType> types; ///< By argument.
    std::vector<Unknown> unknowns;
    std::vector<Term> global;  ///< For each dimension.
    std::vector<bool> guarded; ///< In each dimension: further work-items do nothing.
    std::vector<std::uint64_t> local;
    GroupRule groupRule = GroupRule::Free;
    bool isGroupDemanded = false;           ///< By reqd_work_group_size.
    bool isOneGroup = false;                ///< Further work-groups would race with the first.
    std::array<bool, 3> isOneGroupAlong{};  ///< Further work-groups in that dimension would race.
    std::uint64_t offset = 0;               ///< In every dimension.
    std::array<double, 2> pixelsRead{1, 1}; ///< Across and down, for each work-item.
    std::array<double, 2> pixelsWritten{1, 1};
    /// Faults that this launch avoids and a real one may have, by what they are about.
    std::map<std::string, std::string> caveats;
    std::string obstacle; ///< Why a manifest cannot launch it at all.

    [[nodiscard]] bool spansGroups() const { return facts.spansGroups && !isOneGroup; }

    /// If not, the launch is one work-group wide in that dimension, since further ones would repeat its work.
    [[nodiscard]] bool spansAlong(std::size_t dimension) const {
        return spansGroups() && !isOneGroupAlong.at(dimension) &&
               (facts.spansAlong.at(dimension) || groupRule == GroupRule::Free);
    }

    /// In how many dimensions the launch grows with the size.
    [[nodiscard]] int spannedDimensions() const;

    [[nodiscard]] bool hasTiles() const { return global.size() == 2 && facts.tile[0] > 0 && facts.tile[1] > 0; }

    /// How far along the size one work-group reaches. Its tile of a matrix may be larger than the work-group itself.
    [[nodiscard]] std::uint64_t reachOfGroup(std::size_t dimension) const;
    [[nodiscard]] double longestReach() const;

    /// The work-items in that dimension, before rounding.
    [[nodiscard]] Term itemsAlong(std::size_t dimension) const;

    [[nodiscard]] bool hasLocalMemory() const;

    /// In any further dimension, the work-items of a work-group would only repeat each other's work.
    [[nodiscard]] std::size_t groupDimensions() const;
    void setGroupSide(std::uint64_t side);

    /// Whether the value may decide an address or a branch.
    [[nodiscard]] bool steers(const Unknown& unknown) const {
        return unknown.role == Unknown::Role::Define || facts.influences.at(unknown.argument).steers;
    }

    [[nodiscard]] bool boundsLoop(const Unknown& unknown) const {
        return unknown.role == Unknown::Role::Define || facts.influences.at(unknown.argument).boundsLoop;
    }

    /// Whether the value grows with the size, and that matters to what the kernel does.
    [[nodiscard]] bool followsSize(const Unknown& unknown) const {
        return unknown.role != Unknown::Role::Contents && unknown.amount.sizePower > 0 && steers(unknown);
    }
    [[nodiscard]] std::size_t valuesFollowingSize() const;

    [[nodiscard]] double elementBytes(std::size_t argument) const {
        const auto& [element, structure] = types[argument];
        return static_cast<double>(structure ? structure->bytes : element.bytes());
    }

    [[nodiscard]] bool isOfParameter(const Unknown& unknown, const std::string& name) const {
        return unknown.role != Unknown::Role::Define && kernel.parameters[unknown.argument].name == name;
    }

    [[nodiscard]] bool decidesPlace(const Unknown& unknown, const Defect& defect) const;

    /// Whether random values from a fixed range decide its place, so that a small launch only happens to miss it.
    [[nodiscard]] bool isDueToLuck(const Defect& defect) const;

    [[nodiscard]] LaunchGuess with(std::size_t index, Unknown unknown) const;
    [[nodiscard]] LaunchGuess withFill(std::size_t index, DraftFill fill, Term bound = {}) const;

    /// In multiples of the size.
    [[nodiscard]] std::vector<double> sidesOfImage(std::size_t argument) const;

    /// With the work-group that it has now.
    [[nodiscard]] Scale at(double size) const { return {size, static_cast<double>(local.front())}; }
};

/// From names and types alone, and from `facts` if the simulator has given any. `built` must outlive the result.
LaunchGuess firstGuess(const BuiltSource& built, const KernelReport& kernel, const std::optional<KernelFacts>& facts);

/// A plan in which every buffer is far larger than the kernel should need. With `atBounds`, random numbers all take
/// their highest value, so that the indices that are made of them reach as far as they ever can.
LaunchPlan probePlan(const LaunchGuess& guess, double size, bool atBounds);

} // namespace ks
