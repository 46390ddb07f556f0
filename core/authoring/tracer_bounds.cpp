#include "core/authoring/tracer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

/// A loop that doubles or halves its counter, or whose end is unknown.
constexpr double fewPasses = 8;

} // namespace

void Tracer::loop(TokenSpan condition, TokenSpan step, TokenSpan body) {
    const Syntax test = parse(condition);
    const Syntax advance = parse(step);
    const Syntax* bound = &test;
    while (bound->text == "&&")
        bound = &bound->operands[0];
    const bool isCounted = bound->kind == Syntax::Kind::Binary && m_variables.contains(bound->operands[0].text);
    const std::string counter = isCounted ? bound->operands[0].text : "";

    const Polynomial passes = isCounted ? spanCounter(m_variables[counter], *bound, advance) : fewPasses;
    m_loops.push_back({passes});
    m_use.passes = upper(m_use.passes, passesSince(0).leadingTerm());
    for (const bool settled : {false, true}) {
        m_loops.back().settled = settled;
        m_variables[counter].isCounter = true;
        evaluate(test);
        block(body);
        evaluate(advance);
    }
    m_variables[counter].isCounter = false;
    m_loops.pop_back();
}

Polynomial Tracer::spanCounter(Variable& counter, const Syntax& condition, const Syntax& step) {
    const Known end = evaluate(condition.operands[1]);
    const std::optional<Range> start = std::exchange(counter.known, {}).range;
    if (end.loadedFrom)
        m_use.parameters[*end.loadedFrom].boundsLoop = true;
    const Syntax& own = step.text == "," ? step.operands[0] : step;
    const bool adds = own.text == "+=" || own.text == "-=";
    const std::optional<Range> stride = adds ? evaluate(own.operands[1]).range : Range{1, 1};
    if (!start || !end.range)
        return fewPasses;

    const bool counts = (adds || own.text == "++" || own.text == "--") && stride && stride->low.typical() >= 1;
    Range range = hull(*start, *end.range);
    if (condition.text == "<" || condition.text == "<=") {
        // Sizes and groups are powers of two, so a loop over whole tiles stops a tile before its end.
        const bool tiles = counts && start->high == 0 && end.range->high == end.range->high.leadingTerm() &&
                           end.range->high.degree() > stride->low.degree() &&
                           std::exp2(std::ilogb(stride->low.typical())) == stride->low.typical();
        range = {start->low, end.range->high - (condition.text == "<=" ? 0 : (tiles ? stride->low : 1))};
    } else if (condition.text == ">") {
        range.low = range.low + 1;
    }
    counter.known.range = range;
    if (!counts || end.loadedFrom)
        return counts ? 1 : fewPasses;
    const Polynomial fromFirst = end.range->low - start->low;
    const Polynomial length = upper(fromFirst, start->high - end.range->high) + (condition.text.size() == 2 ? 1 : 0);
    return upper(length.over(stride->low), 1);
}

void Tracer::assume(const Syntax& condition, bool holds) {
    if (condition.kind != Syntax::Kind::Binary)
        return;
    const std::string& test = condition.text;
    if (test == (holds ? "&&" : "||")) {
        assume(condition.operands[0], holds);
        assume(condition.operands[1], holds);
    }
    const auto variable = m_variables.find(condition.operands[0].text);
    if (variable == m_variables.end() || condition.operands[0].kind != Syntax::Kind::Name)
        return;
    const std::optional<Range> bound = evaluate(condition.operands[1]).range;
    Known& known = variable->second.known;
    if (!bound || known.pointsInto)
        return;
    const Range was = known.range.value_or(Range{0, bound->high});
    const double strict = (test.size() == 1) == holds ? 1 : 0;
    if (test == (holds ? "==" : "!=")) {
        known.range = bound;
    } else if (test.starts_with(holds ? '<' : '>') && test != "<<" && test != ">>") {
        if (known.globalId)
            m_use.guardedItems.at(*known.globalId) = upper(m_use.guardedItems.at(*known.globalId), bound->high);
        known.range = {was.low,
                       (bound->high - strict).typical() < was.high.typical() ? bound->high - strict : was.high};
    } else if (test.starts_with(holds ? '>' : '<') && test != "<<" && test != ">>" && known.range) {
        known.range = {upper(was.low, bound->low + strict), was.high};
    }
}

} // namespace ks
