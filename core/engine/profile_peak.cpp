#include "core/engine/profile_peak.h"

#include "core/model/text.h"
#include "core/model/units.h"
#include "core/scenario/parameters.h"
#include "core/scenario/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ks {
namespace {

struct Reading {
    Figure figure;
    std::string_view unit;
};

Reading readingOf(const MetricSpec& metric) {
    constexpr std::array<Reading, 5> byKind{{{Figure::Time, "s"},
                                             {Figure::Bandwidth, "B/s"},
                                             {Figure::Flops, "FLOP/s"},
                                             {Figure::Flops, "OP/s"},
                                             {Figure::Time, "B"}}};
    return byKind.at(static_cast<std::size_t>(metric.kind));
}

struct PeakRules {
    SamplingRule search;
    SamplingRule winner;
    bool inTurns = false; ///< Turns even out drift, but cost a discarded sample each.
};

/// A CPU shares its cores with everything else, and needs longer to show what it can do.
PeakRules peakRulesFor(const DeviceInfo& device) {
    if (device.kind == DeviceKind::Cpu)
        return {{.targetSpread = 0.02, .budgetSeconds = 0.1}, {.targetSpread = 0.005, .budgetSeconds = 0.4}, true};
    return {{.targetSpread = 0.02, .budgetSeconds = 0.005}, {.targetSpread = 0.002, .budgetSeconds = 0.015}};
}

/// Higher is better. Without a figure, a failure says more than a shape that the device cannot run.
double meritOf(const PointResult& point, Figure figure) {
    const std::optional<Estimate> estimate = figureOf(point, figure);
    if (!estimate)
        return isFailure(point.status) ? -1 : -2;
    return figure == Figure::Time ? 1 / estimate->median : estimate->median;
}

/// A probe may have words of its own for its choices, under `described`.
std::string describeShape(const Scenario& scenario, const Settings& shape) {
    std::vector<std::string> parts;
    for (const Parameter& parameter : scenario.parameters) {
        const auto setting = shape.find(parameter.info.name);
        if (setting == shape.end())
            continue;
        const std::vector<std::string>& choices = parameter.info.choices;
        const auto words = parameter.words.find("described");
        parts.push_back(
            words == parameter.words.end()
                ? phraseFor(parameter.info, setting->second)
                : words->second.at(std::ranges::find(choices, exactValue(setting->second)) - choices.begin()));
    }
    return joined(parts);
}

} // namespace

std::vector<MetricProbe> probesIn(std::span<const ScenarioPtr> scenarios) {
    std::vector<MetricProbe> probes;
    for (const ScenarioPtr& scenario : scenarios) {
        for (const MetricSpec& metric : scenario->metrics) {
            if (scenario->role != Role::Yardstick)
                probes.push_back({*scenario, metric});
        }
    }
    return probes;
}

std::vector<Settings> shapesOf(const MetricProbe& probe, const DeviceInfo& device) {
    const Scope scope(device);
    std::vector<Settings> shapes;
    for (const ShapeSpec& spec : device.kind == DeviceKind::Cpu ? probe.metric.cpuShapes : probe.metric.gpuShapes) {
        Settings shape;
        for (const auto& [name, value] : spec) {
            const auto* expression = std::get_if<Expression>(&value);
            shape[name] = expression ? Value(scope.evaluate(*expression)) : Value(std::get<std::string>(value));
        }
        if (std::ranges::count(shapes, shape) == 0)
            shapes.push_back(std::move(shape));
    }
    return shapes;
}

Measurement planShape(const MetricProbe& probe, const Settings& shape, const DeviceInfo& device) {
    return planMeasurement(probe.scenario, probe.scenario.variant(probe.metric.variant),
                           completeSettings(probe.scenario, device, shape), device);
}

Metric pendingMetric(const MetricProbe& probe) {
    const MetricSpec& spec = probe.metric;
    return {spec.name, spec.label, spec.group, std::string(readingOf(spec).unit)};
}

Metric measurePeak(const EngineContext& context, const MetricProbe& probe) {
    const Figure figure = readingOf(probe.metric).figure;
    const PeakRules rules = peakRulesFor(context.device);
    const std::vector<Settings> shapes = shapesOf(probe, context.device);
    const auto plan = [&](const Settings& shape) { return planShape(probe, shape, context.device); };
    std::vector<Measurement> tries(shapes.size());
    std::ranges::transform(shapes, tries.begin(), plan);
    std::string caveat;
    const auto keepCaveat = [&](const Measurement&, const JobEvent& event) {
        if (const auto* ended = std::get_if<PlanEnded>(&event))
            caveat = ended->note;
    };
    const std::size_t together = rules.inTurns ? tries.size() : 1;
    for (std::size_t first = 0; first < tries.size(); first += together)
        measureTogether(context, {&tries[first], together}, tries.size() > 1 ? rules.search : rules.winner, keepCaveat);

    const auto best =
        std::ranges::max_element(tries, {}, [&](const Measurement& one) { return meritOf(one.point, figure); });
    const Settings& shape = shapes[static_cast<std::size_t>(best - tries.begin())];
    if (tries.size() > 1 && best->point.status == Status::Ok) {
        *best = plan(shape);
        measureTogether(context, {best, 1}, rules.winner, keepCaveat);
    }

    Metric metric = pendingMetric(probe);
    metric.status = best->point.status;
    metric.note = best->point.note;
    const std::optional<Estimate> estimate = figureOf(best->point, figure);
    if (!estimate)
        return metric;
    metric.value = estimate->median;
    metric.note = "±" + formatPercent(estimate->spread());
    if (!shape.empty())
        metric.note += ", " + describeShape(probe.scenario, shape);
    const auto failed = std::ranges::find_if(tries, [](const Measurement& one) { return isFailure(one.point.status); });
    if (failed != tries.end())
        caveat += fmt::format(" Another shape ended as {}: {}", toString(failed->point.status), failed->point.note);
    if (!caveat.empty())
        metric.note += fmt::format(". {}", trimmed(caveat));
    return metric;
}

} // namespace ks
