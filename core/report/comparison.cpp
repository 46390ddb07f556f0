#include "core/report/comparison.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

using PairKey = std::pair<std::string, Settings>;

std::optional<Estimate> speedBy(const PointResult& point, Figure figure) {
    const std::optional<Estimate> value = figureOf(point, figure);
    if (!value || value->low <= 0)
        return std::nullopt;
    return figure == Figure::Time ? ratio({1, 1, 1}, *value) : *value;
}

bool hasValue(const Run& run, const std::string& name, const Value& value) {
    return std::ranges::any_of(run.points, [&](const PointResult& point) { return point.settings.at(name) == value; });
}

bool isAxis(const Run& run, const std::string& name) {
    return !run.swept.empty() && run.swept.front() == name;
}

/// The parameters that a pair need not share: those off the x axis at which the runs stand apart.
std::set<std::string> excusedParameters(const SavedRun& before, const SavedRun& after, Matching matching) {
    std::set<std::string> names;
    for (const auto& [name, value] : before.focus.settings) {
        const auto other = after.focus.settings.find(name);
        const bool mayDiffer = matching == Matching::AlongAxis ||
                               (matching == Matching::SweptAndChoices && std::holds_alternative<double>(value));
        if (!mayDiffer || other == after.focus.settings.end() || isAxis(before.run, name) || isAxis(after.run, name)) {
            continue;
        }
        if (!hasValue(after.run, name, value) || !hasValue(before.run, name, other->second))
            names.insert(name);
    }
    return names;
}

/// An excused parameter is left out where it stands as in the run's focus.
PairKey keyOf(const SavedRun& saved, const PointResult& point, const std::set<std::string>& excused) {
    PairKey key{point.variant, point.settings};
    for (const std::string& name : excused) {
        if (const auto own = key.second.find(name);
            own != key.second.end() && own->second == saved.focus.settings.at(name)) {
            key.second.erase(own);
        }
    }
    return key;
}

/// Runs that were not sampled in turns also differ by whatever else the machine was doing, so a point's interval is
/// widened to the quartiles of its samples. A CPU can also hold another speed through a whole run, which no sample
/// shows.
PointResult withScatter(const PointResult& point, const DeviceInfo& device) {
    constexpr double leastScatterOfCpu = 1.075;
    PointResult widened{.work = point.work, .time = point.time};
    std::vector<double> seconds;
    std::ranges::transform(point.samples, std::back_inserter(seconds), &Sample::deviceSeconds);
    std::ranges::sort(seconds);
    if (widened.time && !seconds.empty()) {
        widened.time->low = std::min(widened.time->low, seconds[seconds.size() / 4]);
        widened.time->high = std::max(widened.time->high, seconds[seconds.size() * 3 / 4]);
    }
    if (widened.time && device.kind == DeviceKind::Cpu) {
        widened.time->low = std::min(widened.time->low, widened.time->median / leastScatterOfCpu);
        widened.time->high = std::max(widened.time->high, widened.time->median * leastScatterOfCpu);
    }
    return widened;
}

PointPair pairOf(const Run& earlier, const PointResult& before, const Run& run, const PointResult& after) {
    const bool sameDevice = earlier.device.name == run.device.name;
    const bool sameSettings = before.settings == after.settings;
    PointPair pair{&before, &after, sameDevice && sameSettings ? Figure::Time : speedFigureOf(run.experiment, after)};
    // Times of different amounts of work say nothing.
    if (before.status == Status::Ok && after.status == Status::Ok && (sameSettings || pair.figure != Figure::Time))
        pair.speedUp = speedUpOf(withScatter(after, run.device), withScatter(before, earlier.device), pair.figure);
    return pair;
}

Figure commonFigure(const ExperimentInfo& experiment, const std::vector<const PointResult*>& points) {
    const Figure figure = speedFigureOf(experiment, *points.front());
    const auto has = [figure](const PointResult* point) { return figureOf(*point, figure).has_value(); };
    return std::ranges::all_of(points, has) ? figure : Figure::Time;
}

} // namespace

std::string_view toString(Change change) {
    constexpr std::array<std::string_view, 4> names{"faster", "slower", "same", "unknown"};
    return names.at(static_cast<std::size_t>(change));
}

SpeedUp speedUpOf(const PointResult& point, const PointResult& over, Figure figure) {
    const std::optional<Estimate> speed = speedBy(point, figure);
    const std::optional<Estimate> other = speedBy(over, figure);
    if (!speed || !other)
        return {};
    return {changeOf(ratio(*speed, *other)), ratio(*speed, *other)};
}

Figure rateFor(const ExperimentInfo& experiment, const DeclaredWork& work) {
    // From about this many operations per byte, arithmetic is the limit on most devices.
    constexpr double arithmeticIntensity = 8;
    const double flops = work.flops.value_or(0);
    const bool wantsFlops = experiment.finding.figure == Figure::Flops;
    if (flops <= 0)
        return wantsFlops && !work.bytes ? Figure::Flops : Figure::Bandwidth;
    return wantsFlops || flops >= arithmeticIntensity * work.bytes.value_or(0) ? Figure::Flops : Figure::Bandwidth;
}

Figure speedFigureOf(const ExperimentInfo& experiment, const PointResult& point) {
    const Figure rate = rateFor(experiment, point.work);
    return figureOf(point, rate) ? rate : Figure::Time;
}

Matching matchingFor(const Run& before, const Run& after) {
    return before.device.name == after.device.name ? Matching::EverySetting : Matching::SweptAndChoices;
}

Comparison compareRuns(const SavedRun& before, const SavedRun& after, Matching matching) {
    const std::set<std::string> excused = excusedParameters(before, after, matching);
    std::multimap<PairKey, const PointResult*> waiting;
    for (const PointResult& point : after.run.points)
        waiting.emplace(keyOf(after, point, excused), &point);

    Comparison comparison;
    for (const PointResult& point : before.run.points) {
        const auto [match, end] = waiting.equal_range(keyOf(before, point, excused));
        if (match == end) {
            comparison.onlyBefore.push_back(&point);
            continue;
        }
        comparison.pairs.push_back(pairOf(before.run, point, after.run, *match->second));
        for (const std::string& name : excused) {
            if (point.settings.at(name) != match->second->settings.at(name))
                comparison.unequal.insert(name);
        }
        waiting.erase(match);
    }
    for (const auto& [key, point] : waiting)
        comparison.onlyAfter.push_back(point);
    std::ranges::sort(comparison.onlyAfter);
    return comparison;
}

const PointResult* fastestOf(const ExperimentInfo& experiment, const std::vector<const PointResult*>& points) {
    std::vector<const PointResult*> honest;
    std::ranges::copy_if(points, std::back_inserter(honest), [&](const PointResult* point) {
        return point->status == Status::Ok && speedBy(*point, Figure::Time) && !experiment.isFlawed(point->variant);
    });
    if (honest.empty())
        return nullptr;
    const Figure figure = commonFigure(experiment, honest);
    return std::ranges::max(honest, {}, [&](const PointResult* point) { return speedBy(*point, figure)->median; });
}

std::optional<Portability> portabilityOf(const Comparison& comparison, const ExperimentInfo& experiment,
                                         Direction direction) {
    std::vector<const PointResult*> sources;
    std::vector<const PointResult*> targets;
    for (const PointPair& pair : comparison.pairs) {
        const auto usable = [&](const PointResult* point) { return fastestOf(experiment, {point}) != nullptr; };
        if (usable(pair.before) && usable(pair.after)) {
            sources.push_back(pair.before);
            targets.push_back(pair.after);
        }
    }
    if (sources.size() < 2)
        return std::nullopt;
    if (direction == Direction::AfterToBefore)
        std::swap(sources, targets);
    const PointResult* carried = targets[std::ranges::find(sources, fastestOf(experiment, sources)) - sources.begin()];
    const PointResult* best = fastestOf(experiment, targets);
    const SpeedUp gap = speedUpOf(*carried, *best, commonFigure(experiment, targets));
    return Portability{carried, best, gap.ratio.value(), gap.change != Change::Slower};
}

std::optional<Estimate> shareOfPeak(const SavedRun& saved, const PointResult& point, Figure figure) {
    const std::optional<Peak> peak = saved.profile ? saved.profile->peak(figure, point.work) : std::nullopt;
    const std::optional<Estimate> rate = figureOf(point, figure);
    return peak && rate ? std::optional(ratio(*rate, {peak->rate, peak->rate, peak->rate})) : std::nullopt;
}

} // namespace ks
