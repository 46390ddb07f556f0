#include "core/authoring/tracer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {
namespace {

/// Bound the time and the stack for any source.
constexpr std::size_t mostTokensWalked = 2'000'000;
constexpr int deepestNesting = 40;

TokenSpan after(TokenSpan tokens, std::size_t count) {
    return tokens.subspan(std::min(count, tokens.size()));
}

TokenSpan inside(TokenSpan tokens, std::size_t open) {
    return open < tokens.size() ? after(tokens.first(closingBracket(tokens, open)), open + 1) : TokenSpan();
}

/// The length of the first statement, which is at least 1.
std::size_t statementLength(TokenSpan tokens, int depth = 0) {
    if (tokens.empty() || depth > deepestNesting)
        return tokens.size();
    const auto through = [&](std::size_t start) {
        return std::min(start + statementLength(after(tokens, start), depth + 1), tokens.size());
    };
    const std::string& first = tokens[0];
    if (first == "{")
        return std::min(closingBracket(tokens, 0) + 1, tokens.size());
    if (first == "do")
        return through(through(1));
    if (first == "if" || first == "for" || first == "while" || first == "switch" || first == "__attribute__") {
        const std::size_t end = through(closingBracket(tokens, 1) + 1);
        return first == "if" && end < tokens.size() && tokens[end] == "else" ? through(end + 1) : end;
    }
    const std::string_view last = first == "case" || first == "default" ? ":" : ";";
    std::size_t at = 0;
    while (at < tokens.size() && tokens[at] != last)
        at = closingBracket(tokens, at) + 1;
    return std::min(at + 1, tokens.size());
}

/// Where the name stands in `const float* name[4] = 0`.
std::size_t nameIn(TokenSpan declarator) {
    const auto end = std::ranges::find_if(declarator, [](const std::string& one) { return one == "=" || one == "["; });
    return end == declarator.begin() ? 0 : end - declarator.begin() - 1;
}

} // namespace

KernelUse traceKernel(TokenSpan program, const TypeTable& types, const KernelReport& kernel,
                      const ImaginedLaunch& launch) {
    return Tracer(program, types, launch).run(kernel);
}

Tracer::Tracer(TokenSpan program, const TypeTable& types, const ImaginedLaunch& launch)
    : m_types(types), m_launch(launch) {
    for (std::size_t at = 0; at < program.size(); at = closingBracket(program, at) + 1) {
        const std::size_t body = closingBracket(program, at) + 1;
        if (at > 0 && program[at] == "(" && body < program.size() && program[body] == "{")
            m_functions[program[at - 1]] = {inside(program, at), inside(program, body)};
    }
}

KernelUse Tracer::run(const KernelReport& kernel) {
    m_use.parameters.resize(kernel.parameters.size());
    std::vector<Known> arguments;
    for (const KernelParameter& parameter : kernel.parameters) {
        const std::size_t index = arguments.size();
        arguments.push_back(parameter.kind == KernelParameter::Kind::Plain
                                ? Known{m_launch.values[index]}
                                : Known{Range{}, index, bytesOf(parameter.typeName)});
    }
    if (m_functions.contains(kernel.name))
        call(m_functions[kernel.name], arguments);
    const bool isPartial = !m_functions.contains(kernel.name) || m_tokensWalked > mostTokensWalked;
    m_use.readsIds |= isPartial;
    m_use.spansGroups |= isPartial;
    for (ParameterUse& use : m_use.parameters)
        use.untraced |= isPartial;
    return m_use;
}

Tracer::Known Tracer::call(const Function& function, const std::vector<Known>& arguments) {
    auto callers = std::exchange(m_variables, {});
    auto callersResult = std::exchange(m_returned, std::nullopt);
    const std::vector<TokenSpan> parameters = splitTokens(function.parameters, ",");
    for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
        if (!parameters[i].empty())
            m_variables[parameters[i][nameIn(parameters[i])]] = {arguments[i], m_loops.size(), true};
    }
    block(function.body);
    m_variables = std::move(callers);
    return std::exchange(m_returned, std::move(callersResult)).value_or(Known{});
}

void Tracer::block(TokenSpan tokens) {
    if (++m_depth > deepestNesting)
        m_tokensWalked += mostTokensWalked;
    while (!tokens.empty() && m_tokensWalked <= mostTokensWalked) {
        const std::size_t length = statementLength(tokens);
        m_tokensWalked += length;
        statement(tokens.first(tokens[length - 1] == ";" ? length - 1 : length));
        tokens = after(tokens, length);
    }
    --m_depth;
}

void Tracer::statement(TokenSpan tokens) {
    if (tokens.empty())
        return;
    const std::string& first = tokens[0];
    const TokenSpan body = after(tokens, closingBracket(tokens, 1) + 1);
    if (first == "{") {
        block(inside(tokens, 0));
    } else if (first == "if") {
        branch(tokens);
    } else if (first == "for") {
        std::vector<TokenSpan> clauses = splitTokens(inside(tokens, 1), ";");
        clauses.resize(3);
        block(clauses[0]);
        loop(clauses[1], clauses[2], body);
    } else if (first == "while") {
        loop(inside(tokens, 1), {}, body);
    } else if (first == "do") {
        const std::size_t length = statementLength(after(tokens, 1));
        loop(inside(tokens, length + 2), {}, tokens.subspan(1, length));
    } else if (first == "switch" || first == "__attribute__") {
        block(body);
    } else if (first == "return") {
        const Known value = evaluate(parse(after(tokens, 1)));
        m_returned = m_returned ? either(*m_returned, value) : value;
    } else if (m_types.startsType(first)) {
        declaration(tokens);
    } else {
        evaluate(parse(tokens));
    }
}

void Tracer::declaration(TokenSpan tokens) {
    const bool isLocal =
        std::ranges::any_of(tokens.first(nameIn(tokens)), [](auto& word) { return word.ends_with("local"); });
    for (const TokenSpan declarator : splitTokens(tokens, ",")) {
        if (declarator.empty())
            continue;
        const std::vector<TokenSpan> sides = splitTokens(declarator, "=");
        Variable variable{.loopDepth = m_loops.size(), .isSet = sides.size() > 1};
        if (variable.isSet)
            variable.known = evaluate(parse(after(declarator, sides[0].size() + 1)));
        const std::size_t name = nameIn(declarator);
        if (name + 1 < sides[0].size()) {
            const std::optional<Range> extent = evaluate(parse(inside(declarator, name + 1))).range;
            const std::optional<double> fixed = extent ? extent->high.constant() : std::nullopt;
            variable.known.arrayExtent = fixed.value_or(HUGE_VAL);
            if (isLocal && fixed > 1)
                m_use.localArrayExtent = std::min(*fixed, m_use.localArrayExtent.value_or(*fixed));
        }
        m_variables[declarator[name]] = std::move(variable);
    }
}

void Tracer::branch(TokenSpan tokens) {
    const Syntax condition = parse(inside(tokens, 1));
    const TokenSpan rest = after(tokens, closingBracket(tokens, 1) + 1);
    const TokenSpan taken = rest.first(statementLength(rest));
    evaluate(condition);
    for (const bool holds : {true, false}) {
        const auto before = m_variables;
        assume(condition, holds);
        block(holds ? taken : after(rest, taken.size() + 1));
        for (auto& [name, variable] : m_variables) {
            if (const auto earlier = before.find(name); earlier != before.end() && earlier->second.isSet)
                variable.known = either(earlier->second.known, variable.known);
        }
    }
    const auto leaves = [](const std::string& word) {
        return word == "return" || word == "continue" || word == "break";
    };
    if (std::ranges::any_of(taken.first(std::min<std::size_t>(taken.size(), 2)), leaves))
        assume(condition, false);
}

Syntax Tracer::parse(TokenSpan tokens) const {
    return parseExpression(tokens, [this](const std::string& word) { return m_types.startsType(word); });
}

Polynomial Tracer::passesSince(std::size_t loopDepth) const {
    Polynomial passes = 1;
    for (std::size_t depth = loopDepth; depth < m_loops.size(); ++depth)
        passes = passes * m_loops[depth].passes;
    return passes;
}

double Tracer::bytesOf(const std::string& type) const {
    constexpr std::size_t generousGuess = 64;
    return static_cast<double>(m_types.bytes(type) > 0 ? m_types.bytes(type) : generousGuess);
}

} // namespace ks
