#include "core/authoring/argument_guesses.h"

#include "core/authoring/name_guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

using ParameterKind = KernelParameter::Kind;

constexpr double smallIntegers = 256;

Polynomial volumeOf(const std::array<Polynomial, 3>& sides) {
    return sides[0] * sides[1] * sides[2];
}

double valuesOf(ScalarType type) {
    return std::exp2(8 * static_cast<double>(sizeOf(type)) - (isSigned(type) ? 1 : 0));
}

} // namespace

ArgumentGuesser::ArgumentGuesser(const KernelReport& kernel, TokenSpan program, const TypeTable& types, Polynomial size,
                                 Polynomial group)
    : m_kernel(kernel), m_program(program), m_types(types), m_size(std::move(size)), m_group(std::move(group)) {}

bool ArgumentGuesser::isPlainData(const KernelParameter& parameter) const {
    const std::vector<ElementType> members = m_types.members(parameter.typeName);
    return !members.empty() &&
           std::ranges::all_of(members, [&](ElementType one) { return one.scalar == members[0].scalar; });
}

ElementType ArgumentGuesser::storageOf(const KernelParameter& parameter) const {
    if (isPlainData(parameter))
        return m_types.elementType(parameter.typeName)
            .value_or(ElementType{m_types.members(parameter.typeName)[0].scalar});
    return {m_types.bytes(parameter.typeName) % 4 == 0 ? ScalarType::UInt : ScalarType::UChar};
}

Polynomial ArgumentGuesser::scalarFor(const KernelParameter& parameter) const {
    const ScalarType scalar = storageOf(parameter).scalar;
    if (isFloating(scalar))
        return realNamed(parameter.name);
    // As in `for (int dx = -size; dx <= size; ++dx)`.
    constexpr double radius = 2;
    if (!std::ranges::search(m_program, Tokens{"=", "-", parameter.name, ";"}).empty())
        return radius;
    const bool boundsOrScales =
        std::ranges::adjacent_find(m_program, [&](const std::string& one, const std::string& next) {
            return (next == parameter.name && (one == "<" || one == ">=" || one == "*")) ||
                   (one == parameter.name && next == "*");
        }) != m_program.end();
    const Polynomial value = integerNamed(parameter.name, m_size, m_group).value_or(boundsOrScales ? m_size : 1);
    return sizeOf(scalar) < 4 && value.typical() >= valuesOf(scalar) ? 64 : value;
}

Polynomial ArgumentGuesser::integerBound(std::size_t index, const KernelUse* use) const {
    const ScalarType scalar = storageOf(m_kernel.parameters[index]).scalar;
    const ParameterUse own = use ? use->parameters[index] : ParameterUse{};
    const bool picksBins = std::ranges::all_of(own.indexes, [&](std::size_t target) {
        return use->parameters[target].accumulated || m_kernel.parameters[target].kind == ParameterKind::Local;
    });
    if (sizeOf(scalar) >= 4 && !own.indexLimit && (own.boundsLoop || !picksBins))
        return own.boundsLoop ? m_size + 1 : m_size;
    return std::min({smallIntegers, own.indexLimit.value_or(smallIntegers), valuesOf(scalar)});
}

std::vector<std::optional<Range>> ArgumentGuesser::values(const KernelUse* use) const {
    std::vector<std::optional<Range>> all;
    for (const KernelParameter& parameter : m_kernel.parameters) {
        if (parameter.kind == ParameterKind::Plain)
            all.emplace_back(Range{scalarFor(parameter), scalarFor(parameter)});
        else if (parameter.kind != ParameterKind::Buffer)
            all.emplace_back();
        else if (isFloating(storageOf(parameter).scalar))
            all.emplace_back(Range{0, 1});
        else
            all.emplace_back(Range{0, isPlainData(parameter) ? integerBound(all.size(), use) - 1 : 0});
    }
    return all;
}

Polynomial ArgumentGuesser::bytesFor(std::size_t index, const KernelUse& use, const ImaginedLaunch& launch) const {
    // Where the indices could not be followed, there is room for a few elements for each work-item.
    constexpr double roomPerItem = 4;
    const KernelParameter& parameter = m_kernel.parameters[index];
    const ParameterUse& own = use.parameters[index];
    const auto element = static_cast<double>(std::max(m_types.bytes(parameter.typeName), storageOf(parameter).bytes()));
    const Polynomial items = volumeOf(parameter.kind == ParameterKind::Local ? launch.local : launch.global);
    // A search for a bin is easily followed one short.
    if (const std::optional<double> fixed = own.extentBytes.constant(); own.accumulated && !own.untraced && fixed > 0)
        return element * std::exp2(std::ceil(std::log2(*fixed / element)));
    return upper(own.extentBytes, own.untraced ? items * (roomPerItem * element) : element);
}

void ArgumentGuesser::describeBuffer(std::size_t index, const KernelUse& use, DraftArgument& argument) const {
    const ParameterUse& own = use.parameters[index];
    const bool isUsed = own.read || own.written();
    argument.isOutput = own.written() || (own.untraced && !isUsed && !argument.parameter.isConst);
    const auto choose = [&](DraftFill fill, std::string remark) {
        argument.fill = fill;
        argument.remark = std::move(remark);
    };
    if (own.accumulated && !own.read && !own.overwritten) {
        choose(DraftFill::Zero, "The kernel adds to it.");
    } else if (own.overwritten && !own.read && !own.accumulated) {
        choose(DraftFill::Output, "The kernel only writes it.");
    } else if (!isPlainData(argument.parameter)) {
        choose(DraftFill::Zero, "Its members differ in type, and zero suits them all.");
    } else if (isFloating(storageOf(argument.parameter).scalar)) {
        choose(DraftFill::Random, own.written() ? "The kernel works on it in place." : "");
    } else if (own.boundsLoop) {
        choose(DraftFill::Iota, "Its values bound a loop, so they rise.");
    } else {
        choose(DraftFill::Below, own.indexes.empty() && !own.indexLimit ? "" : "Its values are used as indices.");
        argument.fillDetail = integerBound(index, &use).text();
    }
    if (own.untraced)
        argument.remark += " Its indices could not be followed: check the count.";
    else if (own.startsEarly)
        argument.remark += " Check that no index is negative.";
    argument.remark.erase(0, argument.remark.find_first_not_of(' '));
}

void ArgumentGuesser::describeImage(const ParameterUse& use, DraftArgument& argument) const {
    const std::string side = m_size.text();
    argument.amount = side + ", " + side + (argument.parameter.typeName == "image3d_t" ? ", " + side : "");
    argument.normalised = !use.imageFunction.ends_with('i');
    argument.type = use.imageFunction.ends_with("imagei") ? "char4" : "uchar4";
    argument.isOutput = !argument.parameter.isConst;
    argument.fill = argument.isOutput ? DraftFill::Output : DraftFill::Random;
}

bool ArgumentGuesser::describeValue(DraftArgument& argument) const {
    const KernelParameter& parameter = argument.parameter;
    ElementType type = storageOf(parameter);
    if (!m_types.elementType(parameter.typeName)) {
        type.width = static_cast<unsigned>(m_types.bytes(parameter.typeName) / type.bytes());
        argument.remark = "A struct, given as a vector of its size.";
    }
    const Polynomial value = isPlainData(parameter) ? scalarFor(parameter) : 0;
    argument.type = toString(type);
    argument.amount = value.constant() ? exactValue(*value.constant()) : value.text();
    return parseElementType(argument.type) && type.bytes() == m_types.bytes(parameter.typeName);
}

void ArgumentGuesser::describe(const KernelUse& use, const ImaginedLaunch& launch, DraftKernel& kernel) const {
    Polynomial moved;
    for (const KernelParameter& parameter : m_kernel.parameters) {
        const std::size_t index = kernel.arguments.size();
        const ParameterUse& own = use.parameters[index];
        const ElementType storage = storageOf(parameter);
        const Polynomial bytes = bytesFor(index, use, launch);
        DraftArgument& argument = kernel.arguments.emplace_back(DraftArgument{parameter, toString(storage)});
        bool possible = true;
        if (parameter.kind == ParameterKind::Buffer) {
            argument.amount = (bytes * (1 / static_cast<double>(storage.bytes()))).text();
            describeBuffer(index, use, argument);
            const Polynomial touched = own.bytesPerItem * volumeOf(launch.global);
            const Polynomial once = (touched.typical() < bytes.typical() ? touched : bytes).leadingTerm();
            moved = moved + once * ((own.read || own.accumulated ? 1 : 0) + (own.written() ? 1 : 0));
        } else if (parameter.kind == ParameterKind::Local) {
            argument.amount = bytes.text();
        } else if (parameter.kind == ParameterKind::Sampler) {
            argument.amount = "nearest";
        } else if (parameter.kind == ParameterKind::Image) {
            describeImage(own, argument);
            possible = parameter.typeName == "image2d_t" || parameter.typeName == "image3d_t";
            moved = moved + m_size * m_size * (parameter.typeName == "image3d_t" ? m_size : 1) * 4;
        } else {
            possible = parameter.kind == ParameterKind::Plain && describeValue(argument);
        }
        if (!possible)
            kernel.obstacle =
                fmt::format("A manifest cannot give its argument '{}', a {}.", parameter.name, parameter.typeName);
    }
    if (moved.degree() > 0)
        kernel.bytes = moved.leadingTerm().text();
}

} // namespace ks
