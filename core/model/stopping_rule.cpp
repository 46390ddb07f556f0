#include "core/model/stopping_rule.h"

#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// A narrow interval from a few moments says little about the next.
constexpr std::size_t leastTurns = 9;

/// Bounds the memory of a point, and the size of a saved run.
constexpr std::size_t mostSamples = 2000;

bool isExhausted(const Series& series, const SamplingRule& rule) {
    return series.seconds.size() >= mostSamples ||
           (series.seconds.size() >= minimumSamples && series.spentSeconds >= rule.budgetSeconds);
}

} // namespace

bool isHopeless(std::span<const double> seconds, const SamplingRule& rule) {
    if (rule.hopelessSeconds == 0 || seconds.empty())
        return false;
    // Noise only adds time, and the fewer the samples, the more it may have added to all of them.
    const double margin = seconds.size() >= 3 ? 1.1 : (seconds.size() == 2 ? 1.25 : 1.5);
    return std::ranges::min(seconds) > margin * rule.hopelessSeconds;
}

Verdict judge(const Series& series, const SamplingRule& rule) {
    if (isHopeless(series.seconds, rule))
        return Verdict::Hopeless;
    const bool exhausted = isExhausted(series, rule);
    if (rule.endless || (!exhausted && series.turns < leastTurns))
        return Verdict::Continue;
    if (estimateMedian(series.seconds).spread() <= rule.targetSpread)
        return Verdict::TargetMet;
    if (!exhausted)
        return Verdict::Continue;
    return series.seconds.size() >= mostSamples ? Verdict::EnoughSamples : Verdict::BudgetSpent;
}

bool mustKeepPace(const Series& settled, const Series& rival, const SamplingRule& rule) {
    constexpr double closeRatio = 1.25;
    if (isExhausted(settled, rule) || rival.seconds.empty() || judge(rival, rule) != Verdict::Continue)
        return false;
    return std::abs(std::log(median(settled.seconds) / median(rival.seconds))) < std::log(closeRatio);
}

bool isPairSettled(const Series& first, const Series& second, const SamplingRule& rule) {
    // The interval is looked at after every turn, and among a few turns chance would often end the sampling.
    constexpr std::size_t leastPairs = 3 * leastTurns;
    const double spent = first.spentSeconds + second.spentSeconds;
    if (second.turns >= minimumSamples && (spent >= rule.pairSeconds || first.seconds.size() >= 5 * mostSamples))
        return true;
    if (second.turns < minimumSamples)
        return false;
    const Estimate speedUp = pairedRatio(second.turnSeconds, first.turnSeconds);
    const bool hasHadItsTime = spent >= 2 * rule.budgetSeconds;
    if (speedUp.spread() <= rule.targetSpread)
        return hasHadItsTime || second.turns >= leastPairs;
    const double limit = 1 / (1 + rule.pairTolerance);
    const bool isDecided =
        rule.pairTolerance > 0 ? speedUp.low > limit || speedUp.high < limit : changeOf(speedUp) != Change::Unknown;
    return isDecided && hasHadItsTime && second.turns >= leastPairs;
}

std::string describeEnd(const Series& series, const SamplingRule& rule) {
    const std::string target = fmt::format("±{:g}%", 100 * rule.targetSpread);
    const Verdict verdict = judge(series, rule);
    if (verdict == Verdict::Hopeless)
        return fmt::format("Dropped early, as clearly slower than {}.", formatTime(rule.hopelessSeconds));
    std::string note = fmt::format("Met the {} target.", target);
    if (verdict != Verdict::TargetMet)
        note = fmt::format("The {} budget ended before {}.", verdict == Verdict::EnoughSamples ? "sample" : "time",
                           target);
    if (const std::optional<double> change = drift(series.seconds))
        note += fmt::format(" Times drifted {} by {}.", *change > 0 ? "up" : "down", formatPercent(std::abs(*change)));
    return note;
}

} // namespace ks
