#include "core/language/syntax.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

namespace ks {
namespace {

constexpr int assignmentLevel = 2;
constexpr int conditionalLevel = 3;
constexpr int prefixLevel = 14;

/// Trees are walked by recursion, so their depth must be bounded.
constexpr std::size_t longestExpression = 2000;

int precedenceOf(const std::string& token) {
    static const std::map<std::string, int> levels{
        {",", 1},   {"=", 2},   {"+=", 2},  {"-=", 2},  {"*=", 2}, {"/=", 2}, {"%=", 2},  {"&=", 2},
        {"|=", 2},  {"^=", 2},  {"<<=", 2}, {">>=", 2}, {"?", 3},  {"||", 4}, {"&&", 5},  {"|", 6},
        {"^", 7},   {"&", 8},   {"==", 9},  {"!=", 9},  {"<", 10}, {">", 10}, {"<=", 10}, {">=", 10},
        {"<<", 11}, {">>", 11}, {"+", 12},  {"-", 12},  {"*", 13}, {"/", 13}, {"%", 13}};
    const auto found = levels.find(token);
    return found == levels.end() ? 0 : found->second;
}

template <typename... Operands>
Syntax syntaxNode(Syntax::Kind kind, std::string text, Operands... operands) {
    Syntax node{kind, std::move(text)};
    (node.operands.push_back(std::move(operands)), ...);
    return node;
}

class ExpressionParser {
public:
    ExpressionParser(TokenSpan tokens, const TypeTest& startsType) : m_rest(tokens), m_startsType(startsType) {}

    Syntax whole() {
        Syntax expression = binary(1);
        return m_rest.empty() ? expression : Syntax{};
    }

private:
    using enum Syntax::Kind;

    [[nodiscard]] bool at(std::string_view token) const { return !m_rest.empty() && m_rest.front() == token; }

    std::string take() {
        if (m_rest.empty())
            return {};
        const std::string& token = m_rest.front();
        m_rest = m_rest.subspan(1);
        return token;
    }

    TokenSpan takeBracketed() {
        const std::size_t close = closingBracket(m_rest, 0);
        const TokenSpan inside = m_rest.subspan(1, close - 1);
        m_rest = m_rest.subspan(std::min(close + 1, m_rest.size()));
        return inside;
    }

    Syntax binary(int least) {
        Syntax left = prefixed();
        while (!m_rest.empty() && precedenceOf(m_rest.front()) >= least) {
            const int level = precedenceOf(m_rest.front());
            const std::string operation = take();
            if (level == conditionalLevel) {
                Syntax chosen = binary(1);
                take();
                left = syntaxNode(Conditional, operation, std::move(left), std::move(chosen), binary(level));
            } else {
                left = syntaxNode(Binary, operation, std::move(left),
                                  binary(level == assignmentLevel ? level : level + 1));
            }
        }
        return left;
    }

    Syntax prefixed() {
        if (at("-") || at("+") || at("!") || at("~") || at("*") || at("&") || at("++") || at("--")) {
            const std::string operation = take();
            return syntaxNode(Prefix, operation, binary(prefixLevel));
        }
        if (at("(") && m_rest.size() > 1 && m_startsType && m_startsType(m_rest[1])) {
            const TokenSpan type = takeBracketed();
            return syntaxNode(Cast, typeNameIn(type) + (std::ranges::count(type, "*") > 0 ? "*" : ""),
                              binary(prefixLevel));
        }
        if (at("(") || at("{"))
            return suffixed(parseExpression(takeBracketed(), m_startsType));
        const std::string token = take();
        if (!isWord(token))
            return {numberOf(token) ? Number : Unreadable, token};
        if (!at("("))
            return suffixed({Name, token});
        Syntax call{Call, token};
        for (const TokenSpan argument : splitTokens(takeBracketed(), ","))
            call.operands.push_back(parseExpression(argument, m_startsType));
        return suffixed(std::move(call));
    }

    Syntax suffixed(Syntax base) {
        for (;;) {
            if (at("[")) {
                base = syntaxNode(Binary, "[", std::move(base), parseExpression(takeBracketed(), m_startsType));
            } else if (at("++") || at("--")) {
                base = syntaxNode(Prefix, take(), std::move(base));
            } else if (at(".") || at("->")) {
                if (take() == "->")
                    base = syntaxNode(Prefix, "*", std::move(base));
                base = syntaxNode(Member, take(), std::move(base));
            } else {
                return base;
            }
        }
    }

    TokenSpan m_rest;
    const TypeTest& m_startsType;
};

std::optional<long long> combineConstants(const std::string& operation, long long a, long long b) {
    // Small enough that nothing below overflows.
    constexpr long long largest = 1LL << 31;
    if (std::abs(a) > largest || std::abs(b) > largest)
        return std::nullopt;
    std::map<std::string, long long> results{
        {"+", a + b}, {"-", a - b},   {"*", a * b},   {"&", a & b},   {"|", a | b},   {"^", a ^ b},   {"<", a < b},
        {">", a > b}, {"<=", a <= b}, {">=", a >= b}, {"==", a == b}, {"!=", a != b}, {"&&", a && b}, {"||", a || b}};
    if (b != 0)
        results.insert({{"/", a / b}, {"%", a % b}});
    if (b >= 0 && b < 32)
        results.insert({{"<<", a << b}, {">>", a >> b}});
    const auto found = results.find(operation);
    return found == results.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Syntax parseExpression(TokenSpan tokens, const TypeTest& startsType) {
    return tokens.size() > longestExpression ? Syntax{} : ExpressionParser(tokens, startsType).whole();
}

std::optional<double> numberOf(std::string_view literal) {
    const bool isHex = literal.starts_with("0x") || literal.starts_with("0X");
    double value = 0;
    const auto result = std::from_chars(literal.data() + (isHex ? 2 : 0), literal.data() + literal.size(), value,
                                        isHex ? std::chars_format::hex : std::chars_format::general);
    return result.ec == std::errc() && !isWord(literal) ? std::optional(value) : std::nullopt;
}

std::optional<long long> constantOf(const Syntax& expression) {
    std::vector<long long> values;
    for (const Syntax& operand : expression.operands) {
        const std::optional<long long> value = constantOf(operand);
        if (!value)
            return std::nullopt;
        values.push_back(*value);
    }
    switch (expression.kind) {
    case Syntax::Kind::Number: {
        const double number = numberOf(expression.text).value_or(0);
        return number == std::floor(number) && number < 0x1p53 ? std::optional(std::llround(number)) : std::nullopt;
    }
    case Syntax::Kind::Prefix:
        return combineConstants(expression.text == "!" ? "==" : expression.text, 0, values[0]);
    case Syntax::Kind::Binary:
        return combineConstants(expression.text, values[0], values[1]);
    case Syntax::Kind::Conditional:
        return values[values[0] != 0 ? 1 : 2];
    default:
        return std::nullopt;
    }
}

bool isQualifier(std::string_view word) {
    static const std::set<std::string_view> qualifiers{"const",     "volatile",   "restrict", "restrict__", "global",
                                                       "local",     "constant",   "private",  "static",     "register",
                                                       "read_only", "write_only", "struct",   "enum",       "signed"};
    return qualifiers.contains(word.starts_with("__") ? word.substr(2) : word);
}

std::string typeNameIn(TokenSpan words) {
    const auto named = std::ranges::find_if(
        words, [](const std::string& word) { return isWord(word) && !isQualifier(word) && word != "unsigned"; });
    std::string name = named == words.end() ? "int" : *named;
    if (std::ranges::count(words, "unsigned") == 0)
        return name;
    return name == "char" || name == "short" || name == "long" ? 'u' + name : "uint";
}

} // namespace ks
