#include "core/authoring/kernel_draft.h"

#include "core/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace ks {
namespace {

constexpr std::string_view untouchedRemark = "The kernel did not touch it in the simulator, so its count is a guess.";

class KernelDescriber {
public:
    KernelDescriber(const LaunchGuess& guess, const std::optional<LearntSizes>& sizes, int sizePower)
        : m_guess(guess), m_sizes(sizes),
          m_parameters(groupParametersOf(guess)), m_names{sizePower, m_parameters.empty()
                                                                         ? std::to_string(guess.local[0])
                                                                         : m_parameters[0].name} {}

    DraftKernel describe() {
        DraftKernel kernel{m_guess.kernel.name, m_guess.obstacle};
        kernel.onlyFills = m_guess.facts.onlyFills;
        describeShape(kernel);
        for (std::size_t index = 0; index < m_guess.types.size(); ++index)
            kernel.arguments.push_back(describeArgument(index));
        std::map<std::string, std::string> defines = m_guess.program->defines;
        for (const Unknown& unknown : m_guess.unknowns) {
            if (unknown.role == Unknown::Role::Define)
                defines[unknown.name] = amountOf(unknown);
        }
        for (const auto& [name, value] : defines)
            kernel.defines += fmt::format("{}{}={}", kernel.defines.empty() ? "" : ", ", name, value);
        if (m_sizes)
            describeWork(kernel);
        // A fault that remains matters more.
        if (m_sizes && m_sizes->defects.empty() && !m_sizes->isIdle) {
            for (const auto& [subject, caveat] : m_guess.caveats)
                kernel.remark += (kernel.remark.empty() ? "" : " ") + caveat;
        }
        return kernel;
    }

private:
    using Kind = KernelParameter::Kind;

    [[nodiscard]] std::string amountOf(const Unknown& unknown) const {
        const Formula amount{{unknown.amount}};
        return isFloating(unknown.type) ? amount.text(m_names) : amount.wholeText(m_names);
    }

    /// With its detail, as in a DraftArgument.
    [[nodiscard]] std::pair<DraftFill, std::string> fillOf(const Unknown& unknown) const {
        if (unknown.role == Unknown::Role::Scalar)
            return {DraftFill::OneValue, amountOf(unknown)};
        return {unknown.fill, unknown.fill == DraftFill::Below ? amountOf(unknown) : ""};
    }

    [[nodiscard]] std::vector<Unknown> unknownsOf(std::size_t argument) const {
        std::vector<Unknown> own = m_guess.unknowns;
        std::erase_if(
            own, [&](const Unknown& one) { return one.role == Unknown::Role::Define || one.argument != argument; });
        return own;
    }

    void describeShape(DraftKernel& kernel) const {
        std::vector<std::string> global;
        std::vector<std::string> local;
        for (std::size_t dimension = 0; dimension < m_guess.global.size(); ++dimension) {
            const std::uint64_t side = m_guess.local[dimension];
            if (m_guess.groupRule == GroupRule::Free)
                local.push_back(dimension < m_parameters.size() ? m_parameters[dimension].name : "1");
            else
                local.push_back(m_guess.groupRule == GroupRule::Square ? m_names.group : std::to_string(side));
            const std::string items = Formula{{m_guess.itemsAlong(dimension)}}.wholeText(m_names);
            const bool isRounded = (m_guess.guarded[dimension] || !std::has_single_bit(side) ||
                                    !std::has_single_bit(m_guess.reachOfGroup(dimension))) &&
                                   local.back() != "1";
            // Further work-groups of a kernel that cannot tell them apart would all do the same.
            global.push_back(!m_guess.spansAlong(dimension)
                                 ? local.back()
                                 : (isRounded ? fmt::format("round_up({}, {})", items, local.back()) : items));
        }
        kernel.global = joined(global);
        kernel.local = joined(local);
        if (m_guess.offset > 0)
            kernel.offset = joined(std::vector(global.size(), std::to_string(m_guess.offset)));
    }

    [[nodiscard]] bool hasOutput() const {
        for (std::size_t index = 0; index < m_guess.types.size(); ++index) {
            const KernelParameter& parameter = m_guess.kernel.parameters[index];
            if ((parameter.kind == Kind::Buffer && m_guess.facts.mayWrite[index]) ||
                (parameter.kind == Kind::Image && !parameter.isConst))
                return true;
        }
        return false;
    }

    void describeWork(DraftKernel& kernel) const {
        const std::string closed = m_sizes->closedBranch ? m_sizes->closedBranch->describe() + ' ' : "";
        if (m_sizes->isIdle && !hasOutput()) {
            kernel.remark = "It stores nothing in a buffer or an image, so a compiler may delete all of its work. To "
                            "measure it, make it store its result in a global buffer.";
            return;
        }
        if (m_sizes->isIdle) {
            kernel.remark = "It changed no buffer with any values that were tried. " + closed +
                            "Set its values and fills so that it has work to do.";
            return;
        }
        kernel.bytes = m_sizes->bytes ? m_sizes->bytes->text(m_names) : "";
        kernel.flops = m_sizes->flops ? m_sizes->flops->text(m_names) : "";
        if (!m_sizes->defects.empty())
            kernel.remark = fmt::format(
                "No values that were tried avoid this: {}{} Check the values, the fills and the work-group.",
                m_sizes->defects.front().located(), m_sizes->defects.front().describeInputs());
        else if (m_sizes->closedBranch && std::ranges::any_of(kernel.arguments, [](const DraftArgument& one) {
                     return one.remark == untouchedRemark;
                 }))
            kernel.remark =
                closed + "So a part of the kernel is not measured. If you need it, set values that lead there.";
        else if (constexpr double few = 0.15; m_sizes->activeShare < few && m_guess.spansGroups())
            kernel.remark = "With these values, most of its work-items do nothing. Check its sizes and strides against "
                            "the global size.";
        else if (!m_sizes->bytes)
            kernel.remark =
                "Its bytes follow no formula that the simulator could confirm. Give 'bytes' to see its bandwidth.";
        else if (!m_guess.facts.spansGroups && m_guess.facts.readsLocalId)
            kernel.remark = "It is launched as one work-group, since it reads neither a global id nor its group's id.";
        else if (m_guess.isOneGroup)
            kernel.remark = "It is launched as one work-group, since a second one would repeat the work of the first.";
        else if (const auto* const along = std::ranges::find(m_guess.isOneGroupAlong, true);
                 along != m_guess.isOneGroupAlong.end())
            kernel.remark =
                fmt::format("The launch is one work-group wide in dimension {}, since more lead to a fault.",
                            along - m_guess.isOneGroupAlong.begin());
    }

    /// For memory that was not seen in use.
    [[nodiscard]] Formula roomFor(const KernelParameter& parameter, double elementBytes) const {
        const auto dimensions = static_cast<int>(m_guess.global.size());
        if (parameter.kind == Kind::Local && m_guess.groupRule == GroupRule::Fixed)
            return {{{unseenElementsPerItem * elementBytes * KernelLaunch{.local = m_guess.local}.groupSize()}}};
        if (parameter.kind == Kind::Local)
            return {{{unseenElementsPerItem * elementBytes, 0, dimensions}}};
        // A table or a block of settings, which does not grow with the launch.
        constexpr double tableBytes = 16 << 10;
        if (parameter.inConstantMemory || elementBytes > 128)
            return {{{std::ceil(tableBytes / elementBytes)}}};
        return {{{unseenElementsPerItem * m_guess.global[0].factor, dimensions * m_guess.global[0].sizePower}}};
    }

    [[nodiscard]] DraftArgument describeArgument(std::size_t index) const {
        const KernelParameter& parameter = m_guess.kernel.parameters[index];
        const auto& [element, structure] = m_guess.types[index];
        DraftArgument argument{parameter, structure ? parameter.typeName : toString(element)};
        if (parameter.kind == Kind::Sampler) {
            argument.amount = "nearest";
        } else if (parameter.kind == Kind::Image) {
            std::vector<std::string> sides;
            for (const double side : m_guess.sidesOfImage(index))
                sides.push_back(Formula{{{side, 1}}}.text(m_names));
            argument.amount = joined(sides);
            argument.normalised = !m_guess.facts.imageFunctions[index].ends_with('i');
            argument.isOutput = !parameter.isConst;
            argument.fill = DraftFill::Output;
            if (!argument.isOutput)
                std::tie(argument.fill, argument.fillDetail) = fillOf(unknownsOf(index).front());
        } else if (parameter.kind == Kind::Plain) {
            std::vector<std::string> values;
            for (const Unknown& unknown : unknownsOf(index))
                values.push_back((structure ? unknown.name + '=' : "") + amountOf(unknown));
            argument.amount = joined(values);
        } else {
            const bool isSeen = m_sizes && !m_sizes->extents[index].terms.empty();
            argument.amount =
                (isSeen ? extentOf(index) : roomFor(parameter, m_guess.elementBytes(index))).wholeText(m_names);
            if (parameter.kind == Kind::Buffer)
                describeContents(index, isSeen, argument);
        }
        return argument;
    }

    [[nodiscard]] bool isErratic(std::size_t index) const {
        const KernelParameter& parameter = m_guess.kernel.parameters[index];
        return m_sizes->isErratic[index] && parameter.kind == Kind::Buffer && !parameter.inConstantMemory;
    }

    /// The data decides which of its elements are used, and the farthest that the probes saw follows no plain rule.
    [[nodiscard]] bool followsLuck(std::size_t index) const {
        const KernelParameter& parameter = m_guess.kernel.parameters[index];
        const Formula& extent = m_sizes->extents[index];
        return m_guess.facts.influences[index].isIndexedByData && parameter.kind == Kind::Buffer &&
               !parameter.inConstantMemory && extent.degree() > 0 &&
               (extent.terms.size() > 1 || extent.terms[0].factor != std::floor(extent.terms[0].factor)) &&
               extent.terms[0].groupPower == 0;
    }

    /// As with `in[i + 1]`, which is right for a padded buffer, and a common bug otherwise.
    [[nodiscard]] bool isReadPastTheSize(std::size_t index) const {
        const std::vector<Term>& terms = m_sizes->extents[index].terms;
        const Influence& influence = m_guess.facts.influences[index];
        return m_sizes->defects.empty() && terms.size() > 1 && terms[1].factor > 0 && !influence.startsRows &&
               !influence.isIndexedByData;
    }

    /// It may be the number of bins, of which a small probe hits only some.
    [[nodiscard]] double largestConstant() const {
        double largest = 1;
        for (const Unknown& unknown : m_guess.unknowns) {
            if (unknown.role != Unknown::Role::Contents && unknown.amount.sizePower == 0)
                largest = std::max(largest, unknown.amount.factor);
        }
        return largest;
    }

    /// Where the data decides how far a kernel goes, the probes may not have seen the farthest.
    [[nodiscard]] Formula extentOf(std::size_t index) const {
        Formula extent = m_sizes->extents[index];
        const ArgumentUse& use = m_sizes->uses[index];
        Term& leading = extent.terms.front();
        if (use.placedByAtomics && extent.degree() > 0)
            leading.factor = std::exp2(std::ceil(std::log2(1.5 * leading.factor)));
        else if (use.usesAtomics && extent.terms.size() == 1 && leading.sizePower == 0 && leading.groupPower == 0)
            leading.factor =
                std::exp2(std::ceil(std::log2(leading.factor > 1 ? std::max(leading.factor, largestConstant()) : 1)));
        else if (const KernelParameter& parameter = m_guess.kernel.parameters[index]; isErratic(index))
            extent.add(roomFor(parameter, 1).terms.front());
        else if (followsLuck(index))
            leading.factor *= 2;
        return extent;
    }

    void describeContents(std::size_t index, bool isSeen, DraftArgument& argument) const {
        const ArgumentUse use = isSeen ? m_sizes->uses[index] : ArgumentUse{};
        const std::vector<Unknown> unknowns = unknownsOf(index);
        argument.isOutput = isSeen ? use.changesContents : !argument.parameter.isConst;
        argument.anyOrder = use.placedByAtomics;
        if (use.changesContents && !use.readsContents && !use.usesAtomics) {
            const bool isSparse = (use.bytesWritten.estimate < 0.6 * static_cast<double>(use.end) || isErratic(index) ||
                                   followsLuck(index) || m_sizes->isSparse[index]) &&
                                  !use.placedByAtomics;
            // Among zeros, a kernel that clears would leave no trace.
            const DraftFill background = m_guess.facts.storesOneValue[index] && !m_guess.types[index].structure
                                             ? DraftFill::Random
                                             : DraftFill::Zero;
            argument.fill = isSparse ? background : DraftFill::Output;
            argument.remark = isSparse ? "The kernel writes only a part of it." : "The kernel only writes it.";
            argument.remark += use.placedByAtomics ? " Atomic operations decide the order." : "";
            return;
        }
        if (m_guess.types[index].structure) {
            argument.fill = DraftFill::Fields;
            for (const Unknown& field : unknowns) {
                const auto [fill, detail] = fillOf(field);
                argument.fillDetail += fmt::format("{}{}={}{}{}", argument.fillDetail.empty() ? "" : ", ", field.name,
                                                   nameOf(fill), detail.empty() ? "" : " ", detail);
            }
        } else {
            std::tie(argument.fill, argument.fillDetail) = fillOf(unknowns.front());
        }
        if (!isSeen && m_sizes)
            argument.remark = untouchedRemark;
        else if (use.changesContents)
            argument.remark =
                use.readsContents ? "The kernel works on it in place." : "The kernel updates it atomically.";
        else if (isSeen && isReadPastTheSize(index))
            argument.remark =
                fmt::format("The kernel reads more than {} elements. Check that your program's buffer is that long.",
                            Formula{{m_sizes->extents[index].terms[0]}}.wholeText(m_names));
    }

    const LaunchGuess& m_guess;
    const std::optional<LearntSizes>& m_sizes;
    std::vector<DraftParameter> m_parameters;
    ScaleNames m_names;
};

} // namespace

std::vector<DraftParameter> groupParametersOf(const LaunchGuess& guess) {
    const std::size_t dimensions = guess.global.size();
    if (guess.groupRule == GroupRule::Fixed)
        return {};
    if (guess.groupRule == GroupRule::Free && dimensions > 1)
        return {{"group_x", "Work-group width", {8, 16, 32, 64}, 32},
                {"group_y", "Work-group height", {1, 2, 4, 8, 16}, 4}};
    if (dimensions == 1)
        return {{"group", "Work-group size",
                 guess.groupRule == GroupRule::Free ? std::vector<double>{32, 64, 128, 256}
                                                    : std::vector<double>{64, 128, 256},
                 128}};
    return {dimensions == 2 ? DraftParameter{"side", "Work-group side", {4, 8, 16}, 16}
                            : DraftParameter{"edge", "Work-group edge", {2, 4, 8}, 4}};
}

DraftKernel draftOf(const LaunchGuess& guess, const std::optional<LearntSizes>& sizes, int sizePower) {
    return KernelDescriber(guess, sizes, sizePower).describe();
}

} // namespace ks
