#pragma once

#include <map>
#include <optional>
#include <string>

namespace ks {

/// The parameter that a drafted manifest sweeps. Every other symbol is a side of the work-group.
inline constexpr std::string_view sizeSymbol = "n";

/// A size in terms of a manifest's parameters, such as n^2 / group + 1.
class Polynomial {
public:
    Polynomial(double constant = 0); // Implicit, so that `size - 1` reads as arithmetic.
    static Polynomial symbol(std::string_view name);

    friend Polynomial operator+(Polynomial left, const Polynomial& right);
    friend Polynomial operator-(const Polynomial& left, const Polynomial& right) { return left + right * -1; }
    friend Polynomial operator*(const Polynomial& left, const Polynomial& right);
    bool operator==(const Polynomial&) const = default;

    /// Rounds down, as integers do, and divides by the leading term alone. `divisor` must not be zero.
    [[nodiscard]] Polynomial over(const Polynomial& divisor) const;

    [[nodiscard]] double at(double size, double group) const;
    [[nodiscard]] double typical() const { return at(1 << 16, 32); }
    [[nodiscard]] std::optional<double> constant() const;
    [[nodiscard]] Polynomial leadingTerm() const;

    /// The highest power of the size.
    [[nodiscard]] int degree() const;

    /// As a manifest's expression for a whole number.
    [[nodiscard]] std::string text() const;

    /// At least as large as both, at any setting.
    friend Polynomial upper(const Polynomial& left, const Polynomial& right);
    friend Polynomial lower(const Polynomial& left, const Polynomial& right) {
        return upper(left * -1, right * -1) * -1;
    }

private:
    using Powers = std::map<std::string, int, std::less<>>;

    void add(Powers powers, double coefficient);

    std::map<Powers, double> m_terms;
};

/// The values that an expression can take.
struct Range {
    Polynomial low;
    Polynomial high;
};

inline Range exactly(const Polynomial& value) {
    return {value, value};
}

Range hull(const Range& left, const Range& right);

/// The result of an operator of C; empty where it cannot be told.
std::optional<Range> combine(const std::string& operation, const std::optional<Range>& left,
                             const std::optional<Range>& right);

} // namespace ks
