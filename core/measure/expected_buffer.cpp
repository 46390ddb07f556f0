#include "core/measure/expected_buffer.h"

#include "core/model/host_fill.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ks {
namespace {

/// Rises with a floating scalar's value, so that values within a tolerance of each other come to lie side by side.
std::uint64_t sortKey(ScalarType type, const unsigned char* scalar) {
    const std::uint64_t bits = bitsIn({scalar, sizeOf(type)}) << (64 - 8 * sizeOf(type));
    constexpr std::uint64_t sign = 1ULL << 63;
    return isFloating(type) && bits > sign ? ~bits : bits | (isFloating(type) ? sign : 0);
}

/// The indices of the elements, in the order of their first scalar, then of their second, and so on.
std::vector<std::uint64_t> sortedOrder(const BufferPlan& plan, const Bytes& contents) {
    std::vector<std::pair<ScalarType, std::size_t>> scalars;
    for (const StructField& field : plan.fields()) {
        for (std::size_t index = 0; index < field.count * field.type.lanes(); ++index) {
            if (index % field.type.lanes() < field.type.width)
                scalars.emplace_back(field.type.scalar, field.offset + index * sizeOf(field.type.scalar));
        }
    }
    const auto keyOf = [&, stride = plan.elementBytes()](std::uint64_t element, std::size_t scalar) {
        return sortKey(scalars[scalar].first, &contents[element * stride + scalars[scalar].second]);
    };
    std::vector<std::pair<std::uint64_t, std::uint64_t>> keyed(plan.count);
    for (std::uint64_t element = 0; element < plan.count; ++element)
        keyed[element] = {keyOf(element, 0), element};
    std::ranges::sort(keyed, [&](const auto& left, const auto& right) {
        auto keys = std::pair(left.first, right.first);
        for (std::size_t scalar = 1; keys.first == keys.second && scalar < scalars.size(); ++scalar)
            keys = {keyOf(left.second, scalar), keyOf(right.second, scalar)};
        return keys.first < keys.second;
    });
    std::vector<std::uint64_t> order(plan.count);
    std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

/// To one digit, and not below `value`.
double roundedUp(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)));
    return std::ceil(value / unit) * unit;
}

std::string nearMissAdvice(ScalarType type, const Differences& differences, const Tolerance& tolerance) {
    if (!isFloating(type)) {
        return !isSigned(type) && sizeOf(type) < 4 && differences.neededTolerance == 1
                   ? " No value is off by more than 1. If they are rounded from floats, as pixels are, "
                     "integer_tolerance = 1 would pass."
                   : "";
    }
    const double mostRounding = type == ScalarType::Half ? 3e-2 : 1e-3;
    const bool isNear = differences.neededTolerance > 0 && differences.neededTolerance <= mostRounding;
    if (!isNear)
        return {};
    // A little more, since the device worked the figure out in the buffer's own precision.
    const double relative = roundedUp(1.01 * differences.neededTolerance);
    return fmt::format(" The differences are small, so rounding may be the cause: tolerance = {:.1g} with "
                       "absolute_tolerance = {:.1g} would pass.",
                       relative, tolerance.typicalSize > 0 ? roundedUp(relative * tolerance.typicalSize) : 0);
}

} // namespace

ExpectedBuffer::ExpectedBuffer(Device& device, BufferPtr values, const CheckPlan& check)
    : m_device(device), m_values(std::move(values)),
      m_anyOrder(std::ranges::count(check.anyOrder, m_values->plan().name) > 0),
      m_fingerprint(device.fingerprint(*m_values)) {
    const std::vector<StructField> fields = m_values->plan().fields();
    for (BufferPtr& split : splitIntoColumns(m_values)) {
        Column column{fields[m_columns.size()], std::move(split)};
        if (const ScalarType type = column.field.type.scalar; isFloating(type))
            column.tolerance = {check.relativeTolerance, check.absoluteTolerance.value_or(0)};
        else if (!isSigned(type))
            column.tolerance.absolute = check.integerTolerance;
        column.summary = device.summarise(*column.values, column.tolerance, nullptr);
        column.tolerance.typicalSize = column.summary.typicalSize;
        if (!check.absoluteTolerance && isFloating(column.field.type.scalar)) {
            column.tolerance.absolute = check.relativeTolerance * column.summary.typicalSize;
            column.summary = device.summarise(*column.values, column.tolerance, nullptr);
        }
        m_columns.push_back(std::move(column));
    }
}

std::vector<BufferPtr> ExpectedBuffer::splitIntoColumns(const BufferPtr& buffer) const {
    const BufferPlan& plan = buffer->plan();
    if (!plan.structure && !m_anyOrder)
        return {buffer};
    const Bytes contents = buffer->read(0, plan.bytes());
    const std::vector<std::uint64_t> order = m_anyOrder ? sortedOrder(plan, contents) : std::vector<std::uint64_t>{};
    std::vector<BufferPtr> columns;
    for (const StructField& field : plan.fields()) {
        const std::size_t size = field.count * field.type.bytes();
        Bytes values(plan.count * size);
        for (std::uint64_t element = 0; element < plan.count; ++element) {
            const std::uint64_t source = m_anyOrder ? order[element] : element;
            std::memcpy(&values[element * size], &contents[source * plan.elementBytes() + field.offset], size);
        }
        columns.push_back(m_device.allocate({plan.name, field.type, plan.count * field.count}));
        m_device.fill(columns.back(),
                      DataFill{.values = std::make_shared<FileData>(FileData{plan.count * size, std::move(values)})},
                      {});
    }
    return columns;
}

std::string ExpectedBuffer::describe(const Column& column, Buffer& actual, const Differences& differences) const {
    const StructField& field = column.field;
    const std::size_t size = sizeOf(field.type.scalar);
    const auto valueIn = [&](Buffer& buffer) {
        const Bytes scalar = buffer.read(differences.first * size, size);
        const bool isUnwritten = size > 1 && std::memcmp(scalar.data(), &poisonBits, size) == 0;
        return isUnwritten ? "unwritten" : describeScalar(field.type.scalar, scalar.data());
    };
    const std::uint64_t item = differences.first / field.type.lanes();
    std::string place = fmt::format("{}[{}]", m_values->plan().name, item / field.count);
    place += field.path.empty() ? "" : '.' + field.path;
    place += field.count > 1 ? fmt::format("[{}]", item % field.count) : "";
    place += field.type.width > 1 ? fmt::format(".s{:x}", differences.first % field.type.lanes()) : "";
    return fmt::format("{}{} is {} and should be {}; {} of {} values differ.{}",
                       m_anyOrder ? "With both sides sorted, " : "", place, valueIn(actual), valueIn(*column.values),
                       formatCount(static_cast<double>(differences.count)),
                       formatCount(static_cast<double>(actual.plan().count * field.type.width)),
                       nearMissAdvice(field.type.scalar, differences, column.tolerance));
}

std::optional<std::string> ExpectedBuffer::mismatchIn(const BufferPtr& actual, bool startedAsZeros) const {
    const std::vector<BufferPtr> split = splitIntoColumns(actual);
    for (std::size_t index = 0; index < split.size(); ++index) {
        const Column& column = m_columns[index];
        Tolerance tolerance = column.tolerance;
        tolerance.zeroIsUnwritten = startedAsZeros;
        if (const Differences found = m_device.compare(*split[index], *column.values, tolerance); found.count > 0)
            return describe(column, *split[index], found);
    }
    return std::nullopt;
}

std::vector<std::uint64_t> ExpectedBuffer::countDifferences(const BufferPtr& actual, bool onlyRelative) const {
    std::vector<std::uint64_t> counts;
    for (const BufferPtr& split : splitIntoColumns(actual)) {
        const Column& column = m_columns[counts.size()];
        const Tolerance tolerance = onlyRelative ? Tolerance{column.tolerance.relative} : column.tolerance;
        counts.push_back(m_device.compare(*split, *column.values, tolerance).count);
    }
    return counts;
}

double ExpectedBuffer::shareExcusedAsSmall(const BufferPtr& actual) const {
    const auto excuses = [](const Column& column) {
        return isFloating(column.field.type.scalar) && column.tolerance.relative > 0 && column.tolerance.absolute > 0;
    };
    if (std::ranges::none_of(m_columns, excuses))
        return 0;
    const std::vector<std::uint64_t> counts = countDifferences(actual, true);
    double share = 0;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (const Column& column = m_columns[index]; excuses(column) && column.summary.finite > 0)
            share = std::max(share, static_cast<double>(counts[index]) / static_cast<double>(column.summary.finite));
    }
    return share;
}

std::vector<ValueSummary> ExpectedBuffer::summariseChanges(const BufferPtr& before) const {
    std::vector<ValueSummary> summaries;
    for (const BufferPtr& split : splitIntoColumns(before)) {
        const Column& column = m_columns[summaries.size()];
        summaries.push_back(m_device.summarise(*column.values, column.tolerance, split.get()));
    }
    return summaries;
}

} // namespace ks
