#pragma once

#include <string>
#include <vector>

namespace ks {

/// The problem's size, and the side of a work-group.
struct Scale {
    double size = 1;
    double group = 1;
};

/// How a formula names them in a manifest. With `sizePower` 2, the kernel's size is the manifest's n^2.
struct ScaleNames {
    int sizePower = 1;
    std::string group;
};

/// factor × size^sizePower × group^groupPower, and perhaps × log2(size).
struct Term {
    double factor = 0;
    int sizePower = 0;
    int groupPower = 0;
    bool hasLogarithm = false;

    [[nodiscard]] double at(Scale scale) const;
    bool operator==(const Term&) const = default;
};

/// A sum of terms, the leading one first.
struct Formula {
    std::vector<Term> terms;

    void add(const Term& term);

    [[nodiscard]] double at(Scale scale) const;
    [[nodiscard]] int degree() const { return terms.empty() ? 0 : terms.front().sizePower; }

    /// As a manifest's expression.
    [[nodiscard]] std::string text(const ScaleNames& names) const;

    /// The same, rounded up where it could be a fraction.
    [[nodiscard]] std::string wholeText(const ScaleNames& names) const;
};

/// What a quantity was at one size.
struct Reading {
    double size = 0;
    double value = 0;
};

/// A formula in the size that follows the readings, which must be at rising sizes. It has two terms at most.
Formula fitTrend(const std::vector<Reading>& readings);

/// One with the trend of `readings` that is nowhere below them, nor below `further`.
Formula fitUpperBound(const std::vector<Reading>& readings, const std::vector<Reading>& further = {});

} // namespace ks
