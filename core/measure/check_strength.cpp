#include "core/measure/check_strength.h"

#include "core/model/text.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// With no such input, the same value everywhere can be the whole of the right answer.
bool hasVariedInput(const LaunchPlan& plan) {
    return std::ranges::any_of(plan.buffers, [](const BufferPlan& buffer) {
        if (const auto* data = std::get_if<DataFill>(&buffer.fill))
            return !data->values->isUniform(buffer.elementBytes());
        return buffer.count > 1 && buffer.hasFill() && !std::holds_alternative<ConstantFill>(buffer.fill);
    });
}

bool statesConstant(const CheckPlan& check) {
    const auto* fill = std::get_if<Fill>(&check.expected);
    return fill && (std::holds_alternative<ConstantFill>(*fill) || std::holds_alternative<FieldFills>(*fill));
}

Weakness looseTolerance(std::string_view output, const std::string& name) {
    return {fmt::format("{} would pass the check of '{}' as well. Lower 'tolerance' or 'absolute_tolerance'; a "
                        "tolerance of 0.01 means 1%.",
                        output, name),
            true};
}

/// `results` are those of the column's values that the kernel is known to have written.
std::optional<Weakness> weaknessOf(const LaunchPlan& plan, const CheckPlan& check, const std::string& name,
                                   const ExpectedBuffer::Column& column, const ValueSummary& results,
                                   const InputTest& followsInput) {
    const ValueSummary& values = column.summary;
    if (values.finite == 0) {
        return Weakness{fmt::format("The reference wrote no finite value to '{}'. If the kernel reads that buffer or "
                                    "adds to it, give it a fill.",
                                    name),
                        true};
    }
    if (results.written - results.finite > results.finite)
        return Weakness{fmt::format("Most expected values of '{}' are not finite. Give the inputs other fills.", name)};
    if (2 * results.withinTolerance > results.nonZero)
        return looseTolerance(
            results.withinTolerance == results.nonZero ? "An output of zeros" : "A mostly zero output", name);
    if (plan.mayBeConstant || statesConstant(check))
        return std::nullopt;
    // A lone value, such as a sum, has nothing to differ from, and recorded input cannot be drawn again.
    const bool isLoneResult = values.written == 1 && std::holds_alternative<ExpectedFiles>(check.expected);
    if (values.nonZero == 0 || (values.allEqual && !isLoneResult && hasVariedInput(plan) && !followsInput(name))) {
        return Weakness{fmt::format("Every expected value of '{}' is {}, so a kernel that ignored its input would pass "
                                    "as well. Give the inputs fills that reach more of the kernel, or set constant = "
                                    "true if it only sets a buffer to one value.",
                                    name, values.nonZero == 0 ? "zero" : "the same")};
    }
    const auto slack = [&](double value) {
        return column.tolerance.relative * std::abs(value) + column.tolerance.absolute;
    };
    if (isFloating(column.field.type.scalar) && results.nonZero > 1 && !results.allEqual &&
        results.highest - slack(results.highest) <= results.lowest + slack(results.lowest))
        return looseTolerance("A constant output", name);
    return std::nullopt;
}

/// A struct is well checked if any field is, since a kernel may leave the others as they are.
std::optional<Weakness> weaknessOf(const LaunchPlan& plan, const CheckPlan& check, const ExpectedBuffer& expected,
                                   const BufferPtr& untouched, const std::vector<std::uint64_t>& changed,
                                   const InputTest& followsInput) {
    const BufferPlan& buffer = untouched->plan();
    const std::vector<ExpectedBuffer::Column>& columns = expected.columns();
    // A program's buffer may be far larger than its results, and hold garbage around them.
    const bool isRecorded =
        std::holds_alternative<DataFill>(buffer.fill) && std::holds_alternative<ExpectedFiles>(check.expected);
    const std::vector<ValueSummary> changes =
        isRecorded ? expected.summariseChanges(untouched) : std::vector<ValueSummary>{};
    std::optional<Weakness> first;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (changed[index] == 0)
            continue;
        const std::optional<Weakness> weakness =
            weaknessOf(plan, check, buffer.name, columns[index], isRecorded ? changes[index] : columns[index].summary,
                       followsInput);
        if (!weakness)
            return std::nullopt;
        first = first ? first : weakness;
    }
    return first ? first : looseTolerance("An untouched output", buffer.name);
}

/// Where the input lets few work-items through, a kernel can be wrong for all the others and pass.
std::optional<Weakness> weaknessOfFewChanges(const BufferPlan& buffer, const ExpectedBuffer& expected,
                                             const std::vector<std::uint64_t>& changed) {
    constexpr std::uint64_t fewValues = 8;
    constexpr std::uint64_t sparseRatio = 32;
    std::uint64_t most = 0;
    for (std::size_t index = 0; index < changed.size(); ++index) {
        const ExpectedBuffer::Column& column = expected.columns()[index];
        const std::uint64_t scalars = buffer.hasFill() ? changed[index] : column.summary.written;
        // The lanes of a vector are mostly written together, and so count as one value.
        const std::uint64_t width = column.field.type.width;
        most = std::max(most, (scalars + width - 1) / width);
    }
    if (most == 0 || most > fewValues || buffer.count < sparseRatio * most)
        return std::nullopt;
    return Weakness{
        fmt::format("The reference changes only {} of the {} values in '{}', so a kernel that skipped most of "
                    "its work could pass as well. Give the inputs fills that reach more of the kernel, or "
                    "make the buffer smaller.",
                    most, formatCount(static_cast<double>(buffer.count)), buffer.name)};
}

/// The least and the greatest of many random values are the same for any half of them.
std::optional<Weakness> weaknessOfFewResults(const LaunchPlan& plan, const BufferPlan& buffer,
                                             const InputTest& followsInput) {
    constexpr std::uint64_t fewBytes = 64;
    if (plan.mayBeConstant || buffer.count * buffer.elementBytes() > fewBytes ||
        withOtherRandomValues(plan).buffers == plan.buffers || followsInput(buffer.name))
        return std::nullopt;
    return Weakness{fmt::format(
        "The few expected values of '{}' are the same for other random inputs, so a kernel that "
        "skipped much of its input could pass as well. Give the inputs a wider fill, or choose a smaller size.",
        buffer.name)};
}

/// The share of a buffer's scalars that are expected to hold a finite result.
double comparedShare(const ExpectedBuffer& expected, bool hasFill) {
    double finite = 0;
    double all = 0;
    for (const ExpectedBuffer::Column& column : expected.columns()) {
        const auto scalars = static_cast<double>(column.values->plan().count * column.field.type.width);
        const auto own = static_cast<double>(column.summary.finite);
        // One narrow integer in some hundreds has the bits of poison by chance.
        const bool isInteger = !isFloating(column.field.type.scalar);
        const bool isFull = isInteger && (hasFill || (sizeOf(column.field.type.scalar) < 4 && own > 0.98 * scalars));
        finite += isFull ? scalars : own;
        all += scalars;
    }
    return finite / all;
}

} // namespace

LaunchPlan withOtherRandomValues(LaunchPlan plan) {
    const auto reseed = [](auto& fill) {
        if (auto* random = std::get_if<RandomFill>(&fill))
            ++random->seed;
    };
    for (BufferPlan& buffer : plan.buffers) {
        reseed(buffer.fill);
        if (auto* byField = std::get_if<FieldFills>(&buffer.fill))
            std::ranges::for_each(byField->fields, reseed);
    }
    return plan;
}

CheckStrength assessCheck(const LaunchPlan& plan, const CheckPlan& check, const ExpectedBuffers& expected,
                          const BufferSet& untouched, const InputTest& followsInput) {
    CheckStrength strength;
    std::vector<std::string> whole;
    std::optional<Weakness> ofFewValues; // It counts only if no other buffer proves anything.
    bool anyProves = false;
    for (const auto& [name, wanted] : expected) {
        const BufferPtr& buffer = untouched.at(name);
        // An input, or an error flag that is not raised: it must stay as it is, and proves nothing by that.
        if (wanted.fingerprint() == buffer->whenPristine)
            continue;
        const std::vector<std::uint64_t> changed = buffer->plan().hasFill()
                                                       ? wanted.countDifferences(buffer)
                                                       : std::vector<std::uint64_t>(wanted.columns().size(), 1);
        const std::optional<Weakness> ofValues = weaknessOf(plan, check, wanted, buffer, changed, followsInput);
        const bool isComputed = std::holds_alternative<Sequence>(check.expected);
        std::optional<Weakness> weakness = ofValues;
        if (!weakness && isComputed)
            weakness = weaknessOfFewChanges(buffer->plan(), wanted, changed);
        if (!weakness && isComputed && buffer->plan().count > 1)
            weakness = weaknessOfFewResults(plan, buffer->plan(), followsInput);
        anyProves |= !weakness;
        std::optional<Weakness>& kept = buffer->plan().count == 1 || !ofValues ? ofFewValues : strength.weakness;
        kept = kept ? kept : weakness;

        if (const double share = comparedShare(wanted, buffer->plan().hasFill()); share == 1) {
            whole.push_back(name);
        } else {
            strength.coverage += fmt::format("{} of '{}' was compared; the rest is unwritten or not finite. ",
                                             share > 0.99 ? "Over 99%" : formatPercent(share), name);
            strength.isPartial |= share <= 0.5;
        }
    }
    if (!whole.empty())
        strength.coverage += fmt::format("All of '{}' was compared.", joined(whole, "', '"));
    strength.coverage = std::string(trimmed(strength.coverage));

    if (!anyProves && !strength.weakness) {
        const bool isFilled = untouched.at(check.buffers.front())->plan().hasFill();
        strength.weakness = ofFewValues.value_or(
            Weakness{fmt::format(fmt::runtime(isFilled ? "The reference leaves '{}' as it was, so an untouched output "
                                                         "would pass as well."
                                                       : "The reference wrote no finite value to '{}'. If the kernel "
                                                         "adds to that buffer, give it a fill."),
                                 joined(check.buffers, "', '")),
                     !isFilled && !plan.mayBeIdle});
    }
    return strength;
}

} // namespace ks
