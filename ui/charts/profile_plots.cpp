#include "ui/charts/profile_plots.h"

#include "core/model/units.h"
#include "ui/charts/plot_parts.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/models/run_queries.h"

#include <algorithm>

namespace ks::ui {
namespace {

struct Roof {
    Peak bandwidth;
    Peak flops;

    [[nodiscard]] double ridge() const { return flops.rate / bandwidth.rate; }
    [[nodiscard]] double at(double intensity) const { return std::min(flops.rate, bandwidth.rate * intensity); }
};

std::optional<Roof> roofOf(const DeviceProfile& profile, const DeclaredWork& work) {
    const std::optional<Peak> bandwidth = profile.peak(Figure::Bandwidth, work);
    const std::optional<Peak> flops = profile.peak(Figure::Flops, work);
    return bandwidth && flops ? std::optional(Roof{*bandwidth, *flops}) : std::nullopt;
}

std::optional<double> intensityOf(const PointResult& point) {
    const double bytes = point.work.bytes.value_or(0);
    const double flops = point.work.flops.value_or(0);
    return bytes > 0 && flops > 0 && figureOf(point, Figure::Flops) ? std::optional(flops / bytes) : std::nullopt;
}

PlotPoint exactPoint(double x, double y) {
    return {x, Estimate{y, y, y}};
}

void addRooflinePoints(Plot& plot, const Run& run, const Focus& focus) {
    constexpr std::size_t mostPointsPerVariant = 30;
    const std::optional<std::size_t> focused = indexOf(run, focus);
    for (const VariantInfo& variant : run.experiment.variants) {
        Curve curve{toQt(variant.name), {styleOf(run.experiment, variant.name), Qt::NoPen}};
        for (std::size_t i = 0; i < run.points.size(); ++i) {
            const auto intensity = run.points[i].variant == variant.name ? intensityOf(run.points[i]) : std::nullopt;
            if (intensity)
                curve.points.push_back(
                    {*intensity, figureOf(run.points[i], Figure::Flops), run.points[i].status, {}, i, i == focused});
        }
        curve.points = thinned(std::move(curve.points), mostPointsPerVariant);
        for (PlotPoint& point : curve.points) {
            const PointResult& result = run.points[point.index.value_or(0)];
            point.note = describeSettings(run.experiment, result.settings).join(", ") + '\n' + describeStatus(result);
            plot.x.include(point.x);
            plot.y.include(point.y.value_or(Estimate{}).median);
        }
        if (curve.points.empty())
            continue;
        plot.addToLegend({curve.name, curve.look});
        plot.curves.push_back(std::move(curve));
    }
}

} // namespace

Plot latencyPlot(const DeviceProfile& profile) {
    Plot plot{.title = "Memory latency",
              .x = {.title = "Working set", .quantity = Quantity::Size, .scale = Scale::Log2, .ends = Ends::Padded}};
    Curve& curve = plot.curves.emplace_back(Curve{"One dependent load", {0}});
    for (const LatencyReading& reading : profile.latencyCurve) {
        curve.points.push_back(exactPoint(reading.workingSetBytes, reading.seconds));
        plot.x.include(reading.workingSetBytes);
    }
    for (const Metric& metric : profile.metrics) {
        const auto isSame = [&](const Guide& guide) { return guide.value == metric.value; };
        if (metric.unit == "B" && metric.value && std::ranges::none_of(plot.guides, isSame))
            plot.guides.push_back({Guide::Kind::Mark, *metric.value, toQt(formatMetric(metric))});
    }
    plot.fitFigure(Figure::Time);
    return plot;
}

Plot rooflinePlot(const DeviceProfile& profile, const Run& run, const Focus& focus) {
    Plot plot{.title = "Roofline",
              .x = {.title = "Operations per byte", .scale = Scale::Log10, .ends = Ends::Exact},
              .y = {.quantity = Quantity::Flops, .scale = Scale::Log10}};
    const std::optional<Roof> roof = roofOf(profile, workAt(run, focus));
    if (!roof)
        return plot;
    plot.x.include(roof->ridge() / 30);
    plot.x.include(roof->ridge() * 10);
    addRooflinePoints(plot, run, focus);
    plot.x.low /= 2;
    plot.x.high *= 2;
    plot.y.include(roof->at(plot.x.low));
    plot.y.include(1.3 * roof->flops.rate);

    Curve line{"Measured limit", {.markers = false}};
    for (const double intensity : {plot.x.low, roof->ridge(), plot.x.high})
        line.points.push_back(exactPoint(intensity, roof->at(intensity)));
    plot.curves.insert(plot.curves.begin(), std::move(line));
    plot.guides.push_back({Guide::Kind::Mark, roof->ridge(), toQt(formatSignificant(roof->ridge())) + " FLOP/B"});
    plot.addToLegend({toQt(roof->bandwidth.name + ' ' + formatFigure(roof->bandwidth.rate, Figure::Bandwidth) +
                           ", then " + roof->flops.name + ' ' + formatFigure(roof->flops.rate, Figure::Flops)),
                      {.markers = false}});
    plot.explainMarks();
    return plot;
}

QString describeBound(const DeviceProfile& profile, const PointResult& point) {
    const std::optional<Roof> roof = roofOf(profile, point.work);
    const std::optional<double> intensity = intensityOf(point);
    const std::optional<Estimate> rate = figureOf(point, Figure::Flops);
    if (!roof || !intensity || !rate)
        return {};
    const bool memory = *intensity < roof->ridge();
    const double share = rate->median / roof->at(*intensity);
    QString text = QString("At %1 operations per byte, %2 is the limit that binds: %3. This point reaches %4 of it.")
                       .arg(toQt(formatSignificant(*intensity)), memory ? "memory" : "arithmetic",
                            toQt(formatFigure(roof->at(*intensity), Figure::Flops)), toQt(formatPercent(share)));
    if (share > 1.1)
        text += memory ? " Its data come from a cache, or less is done than declared." : " Less is done than declared.";
    return text;
}

} // namespace ks::ui
