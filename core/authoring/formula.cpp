#include "core/authoring/formula.h"

#include "core/model/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace ks {
namespace {

constexpr int highestDegree = 6;

std::string powerText(const std::string& name, int power) {
    return power == 1 ? name : fmt::format("{}^{}", name, power);
}

/// Without its sign.
std::string termText(const Term& term, const ScaleNames& names) {
    std::string text;
    const auto times = [&](const std::string& part) { text += (text.empty() ? "" : " * ") + part; };
    const double size = std::abs(term.factor);
    const bool hasSymbol = term.sizePower > 0 || term.groupPower > 0;
    const double divisor = size > 0 && size < 1 && hasSymbol && std::abs(1 / size - std::round(1 / size)) < 1e-9
                               ? std::round(1 / size)
                               : 1;
    if (!hasSymbol || (size != 1 && divisor == 1))
        times(size == std::floor(size) ? exactValue(size) : fmt::format("{:.6g}", size));
    if (term.sizePower > 0)
        times(powerText("n", term.sizePower * names.sizePower));
    if (term.groupPower > 0)
        times(powerText(names.group, term.groupPower));
    if (term.hasLogarithm)
        times(fmt::format("log2({})", powerText("n", names.sizePower)));
    if (divisor > 1)
        text += " / " + exactValue(divisor);
    return term.groupPower < 0 ? text + " / " + powerText(names.group, -term.groupPower) : text;
}

/// The nearest simple fraction within `tolerance`, else three digits.
double tidied(double value, double tolerance) {
    for (double denominator = 1; denominator <= 65536; denominator *= 2) {
        const double nearest = std::round(value * denominator) / denominator;
        if (nearest != 0 && std::abs(nearest - value) <= tolerance * std::abs(value) &&
            (denominator <= 8 || std::abs(nearest * denominator) <= 3))
            return nearest;
    }
    const double unit = value == 0 ? 1 : std::pow(10, std::floor(std::log10(std::abs(value))) - 2);
    return std::round(value / unit) * unit;
}

/// From the last readings. Where there are three, their differences cancel a constant part.
int degreeOf(const std::vector<Reading>& readings) {
    const std::size_t count = readings.size();
    if (count < 2 || readings[count - 2].value <= 0)
        return count < 2 || readings.back().value <= 0 ? 0 : 1;
    const Reading& middle = readings[count - 2];
    const Reading& last = readings[count - 1];
    double growth = last.value / middle.value;
    if (const Reading* first = count > 2 ? &readings[count - 3] : nullptr;
        first && last.value > middle.value && middle.value > first->value &&
        middle.size / first->size == last.size / middle.size) {
        const double ofDifferences = (last.value - middle.value) / (middle.value - first->value);
        const double power = std::log(ofDifferences) / std::log(last.size / middle.size);
        growth = std::abs(power - std::round(power)) < (growth > 1.2 ? 0.25 : 0.02) ? ofDifferences : growth;
    }
    return std::clamp(
        static_cast<int>(std::lround(std::log(std::max(growth, 1.0)) / std::log(last.size / middle.size))), 0,
        highestDegree);
}

double coefficientIn(const Reading& reading, int degree) {
    return reading.value / std::pow(reading.size, degree);
}

/// What the coefficient tends to, if the rest of the quantity is one degree lower.
double leadingCoefficient(const std::vector<Reading>& readings, int degree) {
    const Reading& last = readings.back();
    if (readings.size() < 2 || degree == 0)
        return coefficientIn(last, degree);
    const Reading& before = readings[readings.size() - 2];
    const double limit = (coefficientIn(last, degree) * last.size - coefficientIn(before, degree) * before.size) /
                         (last.size - before.size);
    return limit > 0 ? limit : coefficientIn(last, degree);
}

/// If the coefficient rises by the same step at each doubling of the size.
std::optional<Formula> fitLogarithm(const std::vector<Reading>& readings, int degree) {
    if (readings.size() < 3)
        return std::nullopt;
    const auto stepBefore = [&](std::size_t index) {
        return (coefficientIn(readings[index], degree) - coefficientIn(readings[index - 1], degree)) /
               std::log2(readings[index].size / readings[index - 1].size);
    };
    const double step = stepBefore(readings.size() - 1);
    const double coefficient = coefficientIn(readings.back(), degree);
    if (step < 0.03 * coefficient || std::abs(stepBefore(readings.size() - 2) - step) > 0.1 * step)
        return std::nullopt;
    const double factor = tidied(step, 0.02);
    return Formula{
        {{factor, degree, 0, true}, {tidied(coefficient - factor * std::log2(readings.back().size), 0.05), degree}}};
}

} // namespace

double Term::at(Scale scale) const {
    return factor * std::pow(scale.size, sizePower) * std::pow(scale.group, groupPower) *
           (hasLogarithm ? std::log2(scale.size) : 1);
}

double Formula::at(Scale scale) const {
    double sum = 0;
    for (const Term& term : terms)
        sum += term.at(scale);
    return sum;
}

void Formula::add(const Term& term) {
    const auto powers = [](const Term& one) { return std::tie(one.sizePower, one.groupPower, one.hasLogarithm); };
    if (const auto alike = std::ranges::find(terms, powers(term), powers); alike != terms.end())
        alike->factor += term.factor;
    else
        terms.insert(std::ranges::find_if(terms, [&](const Term& one) { return one.sizePower < term.sizePower; }),
                     term);
}

std::string Formula::text(const ScaleNames& names) const {
    std::string sum;
    for (const Term& term : terms) {
        if (term.factor != 0)
            sum += (term.factor < 0 ? (sum.empty() ? "-" : " - ") : (sum.empty() ? "" : " + ")) + termText(term, names);
    }
    return sum.empty() ? "0" : sum;
}

std::string Formula::wholeText(const ScaleNames& names) const {
    const bool isWhole = std::ranges::all_of(terms, [](const Term& term) {
        return term.factor == std::floor(term.factor) && term.groupPower >= 0 && !term.hasLogarithm;
    });
    return isWhole ? text(names) : "ceil(" + text(names) + ')';
}

Formula fitTrend(const std::vector<Reading>& readings) {
    const int degree = degreeOf(readings);
    if (std::optional<Formula> logarithmic = fitLogarithm(readings, degree))
        return std::move(*logarithmic);
    const Reading& last = readings.back();
    const Term leading{degree == 0 ? std::round(last.value) : tidied(leadingCoefficient(readings, degree), 0.015),
                       degree};
    const double rest = last.value - leading.at({last.size});
    if (degree == 0 || std::abs(rest) < 0.02 * last.value)
        return {{leading}};
    return {{leading, {tidied(rest / std::pow(last.size, degree - 1), 0.1), degree - 1}}};
}

Formula fitUpperBound(const std::vector<Reading>& readings, const std::vector<Reading>& further) {
    const int degree = degreeOf(readings);
    Formula bound;
    if (degree > 0)
        bound.terms.push_back({tidied(leadingCoefficient(readings, degree), 0.1), degree});

    std::vector<Reading> excess = readings;
    excess.insert(excess.end(), further.begin(), further.end());
    std::ranges::sort(excess, {}, [](const Reading& reading) { return std::pair(reading.size, -reading.value); });
    const auto repeated = std::ranges::unique(excess, {}, &Reading::size);
    excess.erase(repeated.begin(), repeated.end());
    for (Reading& reading : excess)
        reading.value -= std::ceil(bound.at({reading.size}));
    std::erase_if(excess, [](const Reading& reading) { return reading.value <= 0; });
    if (excess.empty())
        return bound;

    Term rest{0, degreeOf(excess)};
    for (const Reading& reading : excess)
        rest.factor = std::max(rest.factor, coefficientIn(reading, rest.sizePower));
    rest.factor = rest.factor > 1 ? std::ceil(rest.factor) : std::exp2(std::ceil(std::log2(rest.factor)));
    bound.add(rest);
    return bound;
}

} // namespace ks
