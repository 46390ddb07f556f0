#include "core/authoring/polynomial.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ks {
namespace {

bool neverBelow(const Polynomial& left, const Polynomial& right) {
    // The ends of what a drafted manifest's sliders reach, where a group never passes the size.
    constexpr std::array<std::pair<double, double>, 4> corners{{{32, 4}, {32, 32}, {1 << 24, 4}, {1 << 24, 256}}};
    return std::ranges::all_of(corners,
                               [&](auto at) { return left.at(at.first, at.second) >= right.at(at.first, at.second); });
}

/// Products of products would grow without end, and no buffer is that large.
bool isTame(const Range& range) {
    constexpr double largest = 1e24;
    return std::abs(range.low.typical()) < largest && std::abs(range.high.typical()) < largest;
}

Range product(const Range& left, const Range& right) {
    if (left.low.typical() >= 0 && right.low.typical() >= 0)
        return {left.low * right.low, left.high * right.high};
    const auto scaled = [&](const Polynomial& factor) {
        return hull({factor * right.low, factor * right.low}, {factor * right.high, factor * right.high});
    };
    return hull(scaled(left.low), scaled(left.high));
}

} // namespace

Polynomial::Polynomial(double constant) {
    add({}, constant);
}

Polynomial Polynomial::symbol(std::string_view name) {
    Polynomial one;
    one.add({{std::string(name), 1}}, 1);
    return one;
}

void Polynomial::add(Powers powers, double coefficient) {
    std::erase_if(powers, [](const auto& power) { return power.second == 0; });
    m_terms[powers] += coefficient;
    if (m_terms[powers] == 0)
        m_terms.erase(powers);
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
    for (const auto& [powers, coefficient] : right.m_terms)
        left.add(powers, coefficient);
    return left;
}

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
    Polynomial result;
    for (const auto& [ours, a] : left.m_terms) {
        for (const auto& [theirs, b] : right.m_terms) {
            Polynomial::Powers powers = ours;
            for (const auto& [name, power] : theirs)
                powers[name] += power;
            result.add(std::move(powers), a * b);
        }
    }
    return result;
}

Polynomial Polynomial::over(const Polynomial& divisor) const {
    auto [powers, coefficient] = std::pair<Powers, double>(*divisor.leadingTerm().m_terms.begin());
    for (auto& [name, power] : powers)
        power = -power;
    Polynomial inverse;
    inverse.add(std::move(powers), 1 / coefficient);

    Polynomial whole;
    Polynomial fraction;
    for (const auto& [term, factor] : (*this * inverse).m_terms) {
        const bool grows = std::ranges::any_of(term, [](const auto& power) { return power.second > 0; });
        (grows ? whole : fraction).add(term, factor);
    }
    return whole + std::floor(fraction.typical());
}

double Polynomial::at(double size, double group) const {
    double sum = 0;
    for (auto [powers, term] : m_terms) {
        for (const auto& [name, power] : powers)
            term *= std::pow(name == sizeSymbol ? size : group, power);
        sum += term;
    }
    return sum;
}

std::optional<double> Polynomial::constant() const {
    return m_terms.size() == m_terms.count({}) ? std::optional(typical()) : std::nullopt;
}

Polynomial Polynomial::leadingTerm() const {
    Polynomial leading;
    for (const auto& [powers, coefficient] : m_terms) {
        Polynomial term;
        term.add(powers, coefficient);
        if (std::abs(term.at(1e9, 32)) >= std::abs(leading.at(1e9, 32)))
            leading = term;
    }
    return leading;
}

int Polynomial::degree() const {
    int highest = 0;
    for (const auto& [powers, coefficient] : m_terms) {
        if (const auto power = powers.find(sizeSymbol); power != powers.end())
            highest = std::max(highest, power->second);
    }
    return highest;
}

std::string Polynomial::text() const {
    std::string sum;
    bool mayBeFraction = false;
    for (Polynomial rest = *this; !rest.m_terms.empty(); rest = rest - rest.leadingTerm()) {
        const auto [powers, coefficient] = *rest.leadingTerm().m_terms.begin();
        const double size = std::abs(coefficient);
        const bool isShare = size < 1 && 1 / size == std::round(1 / size);
        std::string above = size == 1 || isShare ? "" : fmt::format("{}", size);
        std::string below = isShare ? fmt::format(" / {}", 1 / size) : "";
        for (const auto& [name, power] : powers) {
            const std::string factor = std::abs(power) == 1 ? name : fmt::format("{}^{}", name, std::abs(power));
            (power > 0 ? above : below) += (power < 0 ? " / " : (above.empty() ? "" : " * ")) + factor;
        }
        mayBeFraction |= !below.empty() || size != std::floor(size);
        sum += coefficient < 0 ? (sum.empty() ? "-" : " - ") : (sum.empty() ? "" : " + ");
        sum += (above.empty() ? "1" : above) + below;
    }
    return sum.empty() ? "0" : (mayBeFraction ? "ceil(" + sum + ')' : sum);
}

Polynomial upper(const Polynomial& left, const Polynomial& right) {
    if (neverBelow(left, right))
        return left;
    if (neverBelow(right, left))
        return right;
    Polynomial both = left;
    for (const auto& [powers, excess] : (right - left).m_terms)
        both.add(powers, std::max(excess, 0.0));
    return both;
}

Range hull(const Range& left, const Range& right) {
    return {lower(left.low, right.low), upper(left.high, right.high)};
}

std::optional<Range> combine(const std::string& operation, const std::optional<Range>& left,
                             const std::optional<Range>& right) {
    if (operation == "%" || operation == "&") {
        std::optional<Range> bound = right ? right : (operation == "&" ? left : std::nullopt);
        if (bound && operation == "%")
            bound->high = bound->high - 1;
        if (left && (!bound || bound->high.typical() < 0 || neverBelow(bound->high, left->high)))
            bound = left;
        return bound ? std::optional(Range{0, bound->high}) : std::nullopt;
    }
    if (operation == "<" || operation == ">" || operation == "<=" || operation == ">=" || operation == "==" ||
        operation == "!=" || operation == "&&" || operation == "||")
        return Range{0, 1};
    if (!left || !right || !isTame(*left) || !isTame(*right))
        return std::nullopt;
    if (operation == "+")
        return Range{left->low + right->low, left->high + right->high};
    if (operation == "|" || operation == "^")
        return Range{0, left->high + right->high};
    if (operation == "-")
        return Range{left->low - right->high, left->high - right->low};
    if (operation == "*")
        return product(*left, *right);
    if (operation == "/") {
        const auto divided = [](const Polynomial& a, const Polynomial& b) { return b.typical() > 0 ? a.over(b) : a; };
        return Range{divided(left->low, right->high), divided(left->high, right->low)};
    }
    const std::optional<double> least = right->low.constant();
    const std::optional<double> most = right->high.constant();
    if ((operation == "<<" || operation == ">>") && least && most && *least >= 0 && *most < 32)
        return combine(operation == "<<" ? "*" : "/", left, Range{std::exp2(*least), std::exp2(*most)});
    return std::nullopt;
}

} // namespace ks
