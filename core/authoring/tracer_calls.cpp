#include "core/authoring/tracer.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ks {
namespace {

std::optional<Range> smallerOf(const std::optional<Range>& left, const std::optional<Range>& right) {
    if (!left || !right)
        return left || right ? std::optional(Range{0, (left ? left : right)->high}) : std::nullopt;
    return Range{lower(left->low, right->low), left->high.typical() < right->high.typical() ? left->high : right->high};
}

std::optional<Range> largerOf(const std::optional<Range>& left, const std::optional<Range>& right) {
    return left && right ? std::optional(Range{upper(left->low, right->low), upper(left->high, right->high)})
                         : std::nullopt;
}

} // namespace

std::optional<Tracer::Known> Tracer::workItemFunction(const Syntax& expression) {
    const std::string& name = expression.text;
    if (!name.starts_with("get_") || expression.operands.size() != 1)
        return std::nullopt;
    const auto dimension = static_cast<unsigned>(std::clamp(constantOf(expression.operands[0]).value_or(0), 0LL, 2LL));
    const Polynomial& global = m_launch.global.at(dimension);
    const Polynomial& local = m_launch.local.at(dimension);
    const std::map<std::string_view, Range> ranges{{"get_global_id", {0, global - 1}},
                                                   {"get_global_size", exactly(global)},
                                                   {"get_local_id", {0, local - 1}},
                                                   {"get_local_size", exactly(local)},
                                                   {"get_group_id", {0, global.over(local) - 1}},
                                                   {"get_num_groups", exactly(global.over(local))},
                                                   {"get_global_offset", {}}};
    if (!ranges.contains(name))
        return std::nullopt;
    if (name.ends_with("_id"))
        m_use.dimensions = std::max(m_use.dimensions, dimension + 1);
    m_use.readsIds |= name.ends_with("_id");
    m_use.spansGroups |= name == "get_global_id" || name == "get_group_id";
    m_use.cooperates |= name == "get_local_id" || name == "get_group_id";
    return Known{.range = ranges.at(name),
                 .globalId = name == "get_global_id" ? std::optional(dimension) : std::nullopt};
}

std::optional<Tracer::Known> Tracer::memoryFunction(const std::string& name, const std::vector<Known>& arguments) {
    if (arguments.empty())
        return std::nullopt;
    if (name.starts_with("atom")) {
        touch(arguments[0], Access::Accumulate);
        return Known{};
    }
    if (name.find("_image") != std::string::npos) {
        if (!name.starts_with("get_") && arguments[0].pointsInto)
            m_use.parameters[*arguments[0].pointsInto].imageFunction = name;
        return Known{};
    }
    if ((name.starts_with("vload") || name.starts_with("vstore")) && arguments.size() >= 2) {
        const std::size_t digits = std::min(name.find_first_of("123468"), name.size());
        const double lanes = numberOf(name.substr(digits)).value_or(1);
        const Known offset = arithmetic("*", arguments[arguments.size() - 2], {exactly(lanes)});
        return touch(arithmetic("+", arguments.back(), offset), name[1] == 'l' ? Access::Read : Access::Write, lanes);
    }
    if (name == "async_work_group_copy" && arguments.size() == 4) {
        const Known last = arithmetic("-", arguments[2], {exactly(1)});
        touch(arithmetic("+", arguments[0], last), Access::Write);
        return touch(arithmetic("+", arguments[1], last), Access::Read);
    }
    return std::nullopt;
}

Tracer::Known Tracer::evaluateCall(const Syntax& expression) {
    const std::string& name = expression.text;
    if (std::optional<Known> id = workItemFunction(expression))
        return *id;
    if (name == "sizeof" && !expression.operands.empty())
        return {exactly(bytesOf(expression.operands[0].text))};
    std::vector<Known> arguments;
    for (const Syntax& operand : expression.operands)
        arguments.push_back(evaluate(operand));
    if (m_functions.contains(name))
        return call(m_functions[name], arguments);
    if (std::optional<Known> loaded = memoryFunction(name, arguments))
        return *loaded;
    for (Known unseen : arguments) {
        unseen.range.reset();
        touch(unseen, Access::Read);
    }

    arguments.resize(3);
    const auto& [a, b, c] = std::tie(arguments[0], arguments[1], arguments[2]);
    if (name == "mul24")
        return arithmetic("*", a, b);
    if (name == "mad24" || name == "mad" || name == "fma")
        return arithmetic("+", arithmetic("*", a, b), c);
    if (name == "min" || name == "fmin")
        return {smallerOf(a.range, b.range)};
    if (name == "max" || name == "fmax")
        return {largerOf(a.range, b.range)};
    if (name == "clamp")
        return {smallerOf(largerOf(a.range, b.range), c.range)};
    if (name == "select")
        return either(a, b);
    const bool keepsValue = name.starts_with("convert_") || name == "floor" || name == "round" || name == "abs";
    return keepsValue ? a : Known{};
}

} // namespace ks
