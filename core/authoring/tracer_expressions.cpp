#include "core/authoring/tracer.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

Range literalRange(const std::string& literal) {
    const std::size_t mark = literal.find('_');
    return exactly(mark == std::string::npos ? numberOf(literal).value_or(0)
                                             : Polynomial::symbol(literal.substr(mark + 1)));
}

bool isAssignment(const std::string& operation) {
    return operation.ends_with('=') && operation != "==" && operation != "!=" && operation != "<=" && operation != ">=";
}

} // namespace

Tracer::Known Tracer::either(const Known& left, const Known& right) {
    Known both = left.pointsInto ? left : right;
    both.range = left.range && right.range ? std::optional(hull(*left.range, *right.range)) : std::nullopt;
    both.loadedFrom = left.loadedFrom ? left.loadedFrom : right.loadedFrom;
    both.arrayExtent = left.arrayExtent;
    if (left.globalId != right.globalId)
        both.globalId.reset();
    return both;
}

Tracer::Known Tracer::evaluate(const Syntax& expression) {
    const std::vector<Syntax>& operands = expression.operands;
    const std::string& text = expression.text;
    switch (expression.kind) {
    case Syntax::Kind::Unreadable:
        return {};
    case Syntax::Kind::Number:
        return {literalRange(text)};
    case Syntax::Kind::Name:
        return m_variables.contains(text) ? m_variables[text].known : Known{};
    case Syntax::Kind::Prefix:
        return evaluatePrefix(expression);
    case Syntax::Kind::Call:
        return evaluateCall(expression);
    case Syntax::Kind::Member:
        return evaluate(operands[0]);
    case Syntax::Kind::Conditional:
        evaluate(operands[0]);
        return either(evaluate(operands[1]), evaluate(operands[2]));
    case Syntax::Kind::Cast: {
        Known value = evaluate(operands[0]);
        if (text.ends_with('*'))
            value.elementBytes = bytesOf(text.substr(0, text.size() - 1));
        if (!value.range && (text == "uchar" || text == "ushort"))
            value.range = {0, text == "uchar" ? 0xFF : 0xFFFF};
        return value;
    }
    case Syntax::Kind::Binary:
        break;
    }
    if (text == "[")
        return touch(addressOf(expression), Access::Read);
    if (isAssignment(text))
        return assign(operands[0], text.substr(0, text.size() - 1), evaluate(operands[1]));
    const Known left = evaluate(operands[0]);
    // A comma is far more often in a vector's literal than an operator whose value counts.
    return text == "," ? either(left, evaluate(operands[1])) : arithmetic(text, left, evaluate(operands[1]));
}

Tracer::Known Tracer::evaluatePrefix(const Syntax& expression) {
    const Syntax& operand = expression.operands[0];
    const std::string& operation = expression.text;
    if (operation == "&")
        return addressOf(operand);
    if (operation == "*")
        return touch(evaluate(operand), Access::Read);
    if (operation == "++" || operation == "--")
        return assign(operand, operation.substr(1), {exactly(1)});
    return arithmetic(operation == "!" ? "==" : operation, {exactly(0)}, evaluate(operand));
}

Tracer::Known Tracer::arithmetic(const std::string& operation, const Known& left, const Known& right) {
    if (right.pointsInto && !left.pointsInto && operation == "+")
        return arithmetic(operation, right, left);
    if ((!left.pointsInto && !left.arrayExtent) || (operation != "+" && operation != "-")) {
        return {.range = combine(operation, left.range, right.range),
                .loadedFrom = left.loadedFrom ? left.loadedFrom : right.loadedFrom};
    }
    if (right.loadedFrom) {
        ParameterUse& index = m_use.parameters[*right.loadedFrom];
        if (left.pointsInto)
            index.indexes.insert(*left.pointsInto);
        else
            index.indexLimit = std::min(*left.arrayExtent, index.indexLimit.value_or(HUGE_VAL));
    }
    Known moved = left;
    if (left.pointsInto)
        moved.range = combine(operation, left.range, combine("*", right.range, exactly(left.elementBytes)));
    return moved;
}

Tracer::Known Tracer::addressOf(const Syntax& place) {
    if (place.kind == Syntax::Kind::Member)
        return addressOf(place.operands[0]);
    if (place.kind == Syntax::Kind::Prefix && place.text == "*")
        return evaluate(place.operands[0]);
    if (place.kind == Syntax::Kind::Binary && place.text == "[")
        return arithmetic("+", evaluate(place.operands[0]), evaluate(place.operands[1]));
    return {};
}

Tracer::Known Tracer::touch(const Known& pointer, Access access, double elements) {
    if (!pointer.pointsInto)
        return {.range = pointer.arrayExtent ? pointer.range : std::nullopt, .loadedFrom = pointer.loadedFrom};
    ParameterUse& use = m_use.parameters[*pointer.pointsInto];
    (access == Access::Read ? use.read : (access == Access::Write ? use.overwritten : use.accumulated)) = true;
    if (std::ranges::all_of(m_loops, &Loop::settled)) {
        const double bytes = elements * pointer.elementBytes;
        use.bytesPerItem = use.bytesPerItem + passesSince(0) * bytes;
        use.untraced |= !pointer.range;
        if (pointer.range) {
            use.extentBytes = upper(use.extentBytes, pointer.range->high + bytes);
            use.startsEarly |= pointer.range->low.typical() < 0;
        }
    }
    return {.range = m_launch.values[*pointer.pointsInto], .loadedFrom = pointer.pointsInto};
}

Tracer::Known Tracer::assign(const Syntax& target, const std::string& operation, const Known& value) {
    const Syntax* root = &target;
    while (root->kind == Syntax::Kind::Member || (root->kind == Syntax::Kind::Binary && root->text == "["))
        root = &root->operands[0];
    const Known place = addressOf(target);
    if (place.pointsInto) {
        if (!operation.empty() && operation != "+" && operation != "-")
            touch(place, Access::Read);
        touch(place, operation == "+" || operation == "-" ? Access::Accumulate : Access::Write);
        return value;
    }
    if (root->kind != Syntax::Kind::Name)
        return value;

    Variable& variable = m_variables[root->text];
    const std::span<const Loop> loops = std::span(m_loops).subspan(std::min(variable.loopDepth, m_loops.size()));
    const std::optional<double> extent = variable.known.arrayExtent;
    Known before = variable.known;
    before.arrayExtent.reset();
    if (variable.isCounter || (!operation.empty() && std::ranges::any_of(loops, &Loop::settled)))
        return before;

    Known now = value;
    if (operation == "+" || operation == "-")
        now = arithmetic(operation, before, arithmetic("*", value, {exactly(passesSince(variable.loopDepth))}));
    else if (!operation.empty())
        now = loops.empty() || (operation != "*" && operation != "<<") ? arithmetic(operation, before, value) : Known{};
    const bool replacesAll = root == &target && loops.empty();
    variable.known = variable.isSet && !replacesAll ? either(before, now) : now;
    variable.known.arrayExtent = extent;
    variable.isSet = true;
    return variable.known;
}

} // namespace ks
