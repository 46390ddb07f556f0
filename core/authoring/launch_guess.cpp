#include "core/authoring/launch_guess.h"

#include "core/authoring/name_guesses.h"
#include "core/scenario/buffer_planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace ks {
namespace {

using Kind = KernelParameter::Kind;

constexpr std::uint64_t probeBufferBytes = 1ULL << 30;
constexpr std::uint64_t probeLocalBytes = 48 << 10;

/// One more than the highest value.
double valuesOf(ScalarType type) {
    return std::exp2(8 * static_cast<double>(sizeOf(type)) - (isSigned(type) ? 1 : 0));
}

/// The kernel's body if it reads an id there, and else the whole program, whose functions may do that for it.
TokenSpan textOf(const std::string& kernel, TokenSpan program) {
    const auto head = std::ranges::search(program, Tokens{kernel, "("});
    const std::size_t open = std::find(head.end(), program.end(), "{") - program.begin();
    const TokenSpan body = program.subspan(open, closingBracket(program, open) - open);
    return std::ranges::any_of(
               body, [](const std::string& word) { return word.starts_with("get_") && word.ends_with("_id"); })
               ? body
               : program;
}

/// All that the text of a program says of its kernels, where the simulator cannot compile it.
KernelFacts factsInText(TokenSpan tokens) {
    KernelFacts facts;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const bool isLocal = tokens[at] == "get_local_id" || tokens[at] == "get_group_id";
        if (isLocal || tokens[at] == "get_global_id")
            facts.dimensions =
                std::max(facts.dimensions, tokens[at + 2] == "2" ? 3U : (tokens[at + 2] == "1" ? 2U : 1U));
        facts.cooperates |= isLocal;
    }
    facts.spansGroups = facts.dimensions > 0;
    return facts;
}

std::optional<NamedType> typeFor(const KernelParameter& parameter, const TypeTable& types, const LaunchGuess& guess) {
    const std::size_t index = guess.types.size();
    if (parameter.kind == Kind::Image) {
        const bool isSigned = guess.facts.imageFunctions[index].ends_with("imagei");
        const bool isKnown = parameter.typeName == "image2d_t" || parameter.typeName == "image3d_t";
        return isKnown ? std::optional(NamedType{{isSigned ? ScalarType::Char : ScalarType::UChar, 4}}) : std::nullopt;
    }
    if (std::optional<StructType> structure = types.structure(parameter.typeName))
        return NamedType{{ScalarType::UChar}, std::move(structure)};
    const std::optional<ElementType> declared = types.elementType(parameter.typeName);
    if (parameter.kind == Kind::Plain || parameter.kind == Kind::Unknown)
        return declared ? std::optional(NamedType{*declared}) : std::nullopt;
    if (const std::optional<ScalarType> cast = guess.facts.accessedAs[index];
        cast && sizeOf(*cast) > 1 && (!declared || declared->bytes() == 1))
        return NamedType{{*cast}};
    return NamedType{declared.value_or(ElementType{ScalarType::UChar})};
}

/// `place` is the number of integers that come before this one.
Term integerFor(const std::string& name, const Influence& influence, std::size_t place) {
    const std::optional<Term> named = integerNamed(name);
    // As a mere operand, a 1 would hide an edit that drops it, and the size would swamp the data.
    if (!influence.steers && (!named || named == Term{1}))
        return {3 + static_cast<double>(place % 8)};
    return named.value_or(influence.actsAsSize ? Term{1, 1} : Term{1});
}

Unknown unknownFor(const KernelParameter& parameter, std::size_t index, const StructField& field,
                   const LaunchGuess& guess) {
    const Influence& influence = guess.facts.influences[index];
    const ScalarType type = field.type.scalar;
    // The same random value in all work-items would decide by luck what the whole launch does.
    const bool isSetting = parameter.kind == Kind::Buffer && influence.steers &&
                           field.count * field.type.lanes() == 1 &&
                           (influence.holdsOneElement || (influence.holdsSettings && !isFloating(type)));
    Unknown unknown{parameter.kind == Kind::Plain || isSetting ? Unknown::Role::Scalar : Unknown::Role::Contents,
                    field.path.empty() ? parameter.name : field.path, index, type};
    const bool isNarrow = !isFloating(type) && sizeOf(type) < 4;
    if (unknown.role == Unknown::Role::Contents && !isFloating(type) && !isNarrow && influence.startsRows) {
        unknown.fill = DraftFill::Iota;
    } else if (unknown.role == Unknown::Role::Contents && !isFloating(type)) {
        unknown.fill = DraftFill::Below;
        unknown.amount = isNarrow ? Term{std::min(256.0, valuesOf(type))} : Term{1, 1};
    } else if (unknown.role == Unknown::Role::Scalar) {
        const auto place = std::ranges::count_if(guess.unknowns, [&](const Unknown& one) {
            return one.role == Unknown::Role::Scalar && isFloating(one.type) == isFloating(type);
        });
        unknown.amount =
            isFloating(type) ? Term{realNamed(unknown.name, place)} : integerFor(unknown.name, influence, place);
        if (isNarrow && (unknown.amount.sizePower > 0 || unknown.amount.factor >= valuesOf(type)))
            unknown.amount = {64};
    }
    return unknown;
}

/// The side of the work-group that the source was written for, if it says.
std::optional<std::uint64_t> statedSide(const LaunchGuess& guess, const Preprocessed& source) {
    const std::size_t dimensions = guess.groupDimensions();
    for (const auto& [name, value] : source.constants) {
        if (namesGroupSize(name) && value > 1 && std::pow(value, dimensions) <= 1024 &&
            !guess.program->defines.contains(name))
            return value;
    }
    std::optional<std::uint64_t> side;
    for (const std::vector<std::uint64_t>& sides : guess.facts.localArrays) {
        const std::uint64_t usual = std::array{256U, 16U, 4U}.at(dimensions - 1);
        side = std::max(side.value_or(1), std::min(usual, std::bit_floor(std::ranges::max(sides))));
    }
    return side;
}

/// The width and height of the work-group that the source was written for, if it has a macro for each. A tile or a
/// block is often larger than its work-group, so those come second.
std::vector<std::uint64_t> statedRectangle(const LaunchGuess& guess, const Preprocessed& source) {
    for (const auto& namesOne : {namesGroupSide, namesGroupSize}) {
        for (const auto& [name, width] : source.constants) {
            const auto height = source.constants.find(heightBeside(name));
            if (height != source.constants.end() && namesOne(name) && !guess.program->defines.contains(name) &&
                std::min(width, height->second) > 0 && width <= 1024 / height->second)
                return {static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height->second)};
        }
    }
    return {};
}

void chooseShape(LaunchGuess& guess, const BuiltSource& built) {
    const std::array<std::uint64_t, 3>& required = guess.kernel.requiredGroup;
    const bool groupIsDefined =
        std::ranges::any_of(built.numbers, [](const GuessedNumber& number) { return number.value.groupPower != 0; });
    guess.isGroupDemanded = required[0] != 0 && !groupIsDefined;
    std::size_t dimensions = std::max(guess.facts.dimensions, 1U);
    for (std::size_t dimension = dimensions; dimension < 3; ++dimension)
        dimensions = required.at(dimension) > 1 ? dimension + 1 : dimensions;
    guess.global.assign(dimensions, {1, 1});
    guess.guarded.assign(dimensions, false);

    const bool mayBeStated = guess.facts.cooperates && !groupIsDefined;
    const std::optional<std::uint64_t> stated = mayBeStated ? statedSide(guess, built.text) : std::nullopt;
    std::vector<std::uint64_t> rectangle;
    if (mayBeStated && guess.groupDimensions() == 2)
        rectangle = statedRectangle(guess, built.text);
    guess.groupRule = GroupRule::Fixed;
    if (guess.isGroupDemanded) {
        guess.local.assign(required.begin(), required.begin() + static_cast<std::ptrdiff_t>(dimensions));
    } else if (!rectangle.empty()) {
        guess.local = std::move(rectangle);
        guess.local.resize(dimensions, 1);
    } else if (stated || guess.facts.dimensions == 0) {
        guess.setGroupSide(guess.facts.dimensions == 0 ? 1 : *stated);
    } else if (guess.facts.cooperates || groupIsDefined) {
        guess.groupRule = guess.groupDimensions() == dimensions ? GroupRule::Square : GroupRule::Fixed;
        guess.setGroupSide(std::array{64U, 8U, 4U}.at(guess.groupDimensions() - 1));
    } else {
        guess.groupRule = GroupRule::Free;
        guess.local.assign(dimensions, dimensions == 1 ? 8 : 4);
    }
}

Bytes bytesOf(const Unknown& scalar, Scale scale) {
    const double exact = scalar.amount.at(scale);
    return encodeScalar(scalar.type, isFloating(scalar.type) ? exact : std::ceil(exact))
        .value_or(Bytes(sizeOf(scalar.type)));
}

ScalarFill fillOf(const Unknown& unknown, Scale scale, bool atBounds, std::uint32_t seed) {
    if (unknown.role == Unknown::Role::Scalar)
        return ConstantFill{bytesOf(unknown, scale)};
    if (unknown.fill == DraftFill::Iota || unknown.fill == DraftFill::Fives)
        return IotaFill{unknown.fill == DraftFill::Fives ? fivesStep : 1};
    if (unknown.fill == DraftFill::Zero)
        return ConstantFill{};
    if (const auto* const range = std::ranges::find(fixedRanges, unknown.fill, &FixedRange::fill);
        range != fixedRanges.end())
        return RandomFill{seed, range->low, range->high};
    if (atBounds && unknown.fill == DraftFill::Random && isFloating(unknown.type))
        return RandomFill{seed, 0.999, 1};
    if (unknown.fill != DraftFill::Below)
        return RandomFill{seed, 0, isFloating(unknown.type) ? 1.0 : 0.0};
    const double bound = std::clamp(std::ceil(unknown.amount.at(scale)), 1.0, std::min(valuesOf(unknown.type), 0x1p52));
    return atBounds ? ScalarFill(ConstantFill{encodeScalar(unknown.type, bound - 1).value()})
                    : RandomFill{seed, 0, bound};
}

BufferPlan probeBuffer(const LaunchGuess& guess, std::size_t index, double size, bool atBounds) {
    const KernelParameter& parameter = guess.kernel.parameters[index];
    BufferPlan buffer{
        .name = parameter.name, .type = guess.types[index].element, .structure = guess.types[index].structure};
    buffer.count = probeBufferBytes / buffer.elementBytes();
    FieldFills fills;
    for (const Unknown& unknown : guess.unknowns) {
        if (unknown.role != Unknown::Role::Define && unknown.argument == index)
            fills.fields.push_back(
                fillOf(unknown, guess.at(size), atBounds,
                       seedOf(buffer.structure ? parameter.name + '.' + unknown.name : parameter.name)));
    }
    buffer.fill = std::move(fills);
    if (parameter.kind == Kind::Image) {
        buffer.count = 1;
        for (const double side : guess.sidesOfImage(index))
            buffer.count *= buffer.image.emplace_back(static_cast<std::uint64_t>(side * size));
        buffer.normalised = !guess.facts.imageFunctions[index].ends_with('i');
    }
    return buffer;
}

ValueArgument probeValue(const LaunchGuess& guess, std::size_t index, double size) {
    const auto& [element, structure] = guess.types[index];
    ValueArgument value{element, Bytes(structure ? structure->bytes : element.bytes()), structure};
    const std::vector<StructField> fields = structure ? structure->fields : std::vector<StructField>{{.type = element}};
    auto field = fields.begin();
    for (const Unknown& unknown : guess.unknowns) {
        if (unknown.role != Unknown::Role::Scalar || unknown.argument != index)
            continue;
        const Bytes scalar = bytesOf(unknown, guess.at(size));
        for (std::size_t lane = 0; lane < field->count * field->type.lanes(); ++lane)
            std::ranges::copy(scalar, &value.bytes[field->offset + lane * scalar.size()]);
        ++field;
    }
    return value;
}

} // namespace

int LaunchGuess::spannedDimensions() const {
    int count = 0;
    for (std::size_t dimension = 0; dimension < global.size(); ++dimension)
        count += spansAlong(dimension) ? 1 : 0;
    return count;
}

std::uint64_t LaunchGuess::reachOfGroup(std::size_t dimension) const {
    const bool isTiled = hasTiles() && groupRule == GroupRule::Fixed;
    return std::max(local[dimension], isTiled ? facts.tile.at(dimension) : 0);
}

double LaunchGuess::longestReach() const {
    std::uint64_t longest = 1;
    for (std::size_t dimension = 0; dimension < local.size(); ++dimension)
        longest = std::max(longest, reachOfGroup(dimension));
    return static_cast<double>(longest);
}

Term LaunchGuess::itemsAlong(std::size_t dimension) const {
    Term items = global[dimension];
    items.factor *= static_cast<double>(local[dimension]) / static_cast<double>(reachOfGroup(dimension));
    return items;
}

bool LaunchGuess::hasLocalMemory() const {
    return facts.localBytes > 0 || std::ranges::count(kernel.parameters, Kind::Local, &KernelParameter::kind) > 0;
}

std::size_t LaunchGuess::groupDimensions() const {
    return std::min<std::size_t>(global.size(), facts.itemDimensions);
}

void LaunchGuess::setGroupSide(std::uint64_t side) {
    local.assign(groupDimensions(), side);
    local.resize(global.size(), 1);
}

std::size_t LaunchGuess::valuesFollowingSize() const {
    return std::ranges::count_if(unknowns, [&](const Unknown& unknown) { return followsSize(unknown); });
}

bool LaunchGuess::decidesPlace(const Unknown& unknown, const Defect& defect) const {
    return std::ranges::any_of(defect.inputs, [&](const std::string& name) { return isOfParameter(unknown, name); });
}

bool LaunchGuess::isDueToLuck(const Defect& defect) const {
    return defect.followsData && std::ranges::none_of(unknowns, [&](const Unknown& one) {
               return decidesPlace(one, defect) &&
                      (one.amount.sizePower > 0 || one.fill == DraftFill::Iota || one.fill == DraftFill::Fives);
           });
}

LaunchGuess LaunchGuess::with(std::size_t index, Unknown unknown) const {
    LaunchGuess changed = *this;
    changed.unknowns[index] = std::move(unknown);
    return changed;
}

LaunchGuess LaunchGuess::withFill(std::size_t index, DraftFill fill, Term bound) const {
    LaunchGuess changed = *this;
    changed.unknowns[index].fill = fill;
    changed.unknowns[index].amount = bound;
    return changed;
}

std::vector<double> LaunchGuess::sidesOfImage(std::size_t argument) const {
    const KernelParameter& image = kernel.parameters.at(argument);
    std::vector<double> sides(image.typeName == "image3d_t" ? 3 : 2, 1);
    std::ranges::copy(image.isConst ? pixelsRead : pixelsWritten, sides.begin());
    return sides;
}

LaunchGuess firstGuess(const BuiltSource& built, const KernelReport& kernel, const std::optional<KernelFacts>& facts) {
    LaunchGuess guess{kernel, &built.program, &built.text.constants,
                      facts ? *facts : factsInText(textOf(kernel.name, built.text.tokens))};
    guess.facts.imageFunctions.resize(kernel.parameters.size());
    guess.facts.accessedAs.resize(kernel.parameters.size());
    guess.facts.storesOneValue.resize(kernel.parameters.size());
    guess.facts.influences.resize(kernel.parameters.size());
    chooseShape(guess, built);
    for (const KernelParameter& parameter : kernel.parameters) {
        const std::optional<NamedType> type = typeFor(parameter, built.types, guess);
        if (!type)
            guess.obstacle =
                fmt::format("A manifest cannot give its argument '{}', a {}.", parameter.name, parameter.typeName);
        const auto& [element, structure] = guess.types.emplace_back(type.value_or(NamedType{}));
        if (parameter.kind == Kind::Local || parameter.kind == Kind::Sampler)
            continue;
        for (const StructField& field : structure ? structure->fields : std::vector<StructField>{{.type = element}})
            guess.unknowns.push_back(unknownFor(parameter, guess.types.size() - 1, field, guess));
    }
    for (const auto& [name, value, isSettled] : built.numbers)
        guess.unknowns.push_back(
            {.role = Unknown::Role::Define, .name = name, .amount = value, .isSettled = isSettled});
    // To a kernel that cannot tell its work-group, a "block size" is just a number.
    for (Unknown& unknown : guess.unknowns) {
        if (guess.groupRule == GroupRule::Free && unknown.amount.groupPower != 0)
            unknown.amount = {16};
    }
    return guess;
}

LaunchPlan probePlan(const LaunchGuess& guess, double size, bool atBounds) {
    LaunchPlan plan;
    KernelLaunch launch{*guess.program, guess.kernel.name, {}, {}, guess.local};
    for (const Unknown& unknown : guess.unknowns) {
        if (unknown.role == Unknown::Role::Define)
            launch.program.defines[unknown.name] = exactValue(std::ceil(unknown.amount.at(guess.at(size))));
    }
    for (std::size_t index = 0; index < guess.types.size(); ++index) {
        const Kind kind = guess.kernel.parameters[index].kind;
        if (kind == Kind::Local)
            launch.arguments.emplace_back(LocalArgument{probeLocalBytes});
        else if (kind == Kind::Sampler)
            launch.arguments.emplace_back(SamplerArgument{});
        else if (kind == Kind::Plain)
            launch.arguments.emplace_back(probeValue(guess, index, size));
        else
            launch.arguments.emplace_back(
                BufferArgument{plan.buffers.emplace_back(probeBuffer(guess, index, size, atBounds)).name});
    }
    for (std::size_t dimension = 0; dimension < guess.global.size(); ++dimension) {
        const auto side = static_cast<double>(guess.local[dimension]);
        const double groups =
            guess.spansAlong(dimension) ? std::ceil(guess.itemsAlong(dimension).at(guess.at(size)) / side) : 1;
        launch.global.push_back(static_cast<std::uint64_t>(groups * side));
    }
    launch.offset.assign(guess.global.size(), guess.offset);
    plan.sequence = {{{std::move(launch)}}, {0}};
    return plan;
}

} // namespace ks
