#include "ui/compare/comparison_plot.h"

#include "ui/charts/result_plots.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <algorithm>

namespace ks::ui {
namespace {

constexpr std::size_t mostColours = 7;

std::vector<Value> allStopsOf(const RunComparison& comparison) {
    std::set<Value> values;
    for (const ComparedRun& entry : comparison.entries()) {
        const Run& run = entry.saved->run;
        for (const PointResult& point : run.points) {
            if (!run.swept.empty() && point.settings.at(run.swept.front()).index() ==
                                          comparison.baseline().focus.settings.at(run.swept.front()).index()) {
                values.insert(point.settings.at(run.swept.front()));
            }
        }
    }
    return {values.begin(), values.end()};
}

/// Turns the points of a variant's curve from absolute figures into what the view shows.
void convertPoints(Curve& curve, const ComparedRun& entry, ComparisonView view, Figure rate) {
    std::map<const PointResult*, std::optional<Estimate>> speedUps;
    for (const PointPair& pair : entry.withBaseline.pairs)
        speedUps[pair.after] = pair.speedUp.ratio;
    for (PlotPoint& drawn : curve.points) {
        const PointResult& point = entry.saved->run.points[drawn.index.value()];
        drawn.y = view == ComparisonView::SpeedUp ? speedUps[&point] : shareOfPeak(*entry.saved, point, rate);
    }
    std::erase_if(curve.points, [](const PlotPoint& point) { return !point.y && !isFailure(point.status); });
}

void finishComparisonPlot(Plot& plot, const RunComparison& comparison, ComparisonView view, Figure figure) {
    if (view == ComparisonView::ShareOfPeak) {
        plot.title =
            figure == Figure::Flops ? "Share of each device's FP32 peak" : "Share of each device's memory peak";
        plot.guides.push_back({Guide::Kind::Ceiling, 1, "measured peak"});
        plot.whyEmpty = "A share needs a declared rate, and a device profile taken before the run.";
    } else if (view == ComparisonView::SpeedUp) {
        plot.title = "Speed-up, with its 95% interval";
        plot.guides.push_back({Guide::Kind::Level, 1, comparison.entries().front().name, 0});
        plot.whyEmpty = "A speed-up needs a second run with points in common with the baseline.";
    } else {
        plot.title = figure == Figure::Time ? "Time per launch" : nameOf(figure);
        plot.whyEmpty = "No run has a figure for this variant.";
    }
    // Devices lie far apart, so every view is scaled as times are: logarithmically once the range is wide.
    plot.fitFigure(view == ComparisonView::ShareOfPeak ? figure : Figure::Time);
    if (view == ComparisonView::Rate && figure != Figure::Time)
        plot.y.quantity = figure == Figure::Flops ? Quantity::Flops : Quantity::Bandwidth;
    else if (view != ComparisonView::Time && view != ComparisonView::Rate)
        plot.y.quantity = view == ComparisonView::SpeedUp ? Quantity::Ratio : Quantity::Share;
    plot.explainMarks();
}

} // namespace

std::map<std::size_t, std::size_t> stylesOf(const RunComparison& comparison, std::optional<std::size_t> selected) {
    std::map<std::size_t, std::size_t> styles;
    if (comparison.entries().size() <= mostColours) {
        for (std::size_t index = 0; index < comparison.entries().size(); ++index)
            styles[index] = index;
        return styles;
    }
    styles = {{0, 0}, {comparison.ranking().front(), 2}, {comparison.ranking().back(), 3}};
    if (selected)
        styles.emplace(*selected, 1);
    return styles;
}

Plot comparisonPlot(const RunComparison& comparison, const std::string& variant, ComparisonView view,
                    std::optional<std::size_t> selected) {
    if (comparison.empty())
        return {.whyEmpty = "Tick runs in the list on the left to compare them.\nEach sweep that you finish on the "
                            "Experiments page joins that list, and Open… adds a saved run."};
    const Figure figure = view == ComparisonView::Time ? Figure::Time : comparison.rate();
    const std::vector<Value> stops = allStopsOf(comparison);
    const std::map<std::size_t, std::size_t> styles = stylesOf(comparison, selected);
    Plot plot;
    for (std::size_t index = 0; index < comparison.entries().size(); ++index) {
        const ComparedRun& entry = comparison.entries()[index];
        Plot own = sweepPlot({entry.saved->run, entry.saved->focus, nullptr, {}, stops}, figure);
        if (index == 0)
            plot.x = own.x;
        const auto curve =
            std::ranges::find_if(own.curves, [&](const Curve& one) { return one.band && one.name == toQt(variant); });
        const bool offAxis = own.x.names != plot.x.names;
        if (curve == own.curves.end() || offAxis || (index == 0 && view == ComparisonView::SpeedUp))
            continue;
        if (view == ComparisonView::ShareOfPeak || view == ComparisonView::SpeedUp)
            convertPoints(*curve, entry, view, figure);
        for (PlotPoint& point : curve->points)
            point.index = index;
        const auto style = styles.find(index);
        curve->name = entry.name;
        curve->band = style != styles.end();
        curve->look = curve->band ? Look{style->second} : Look{.faint = true, .markers = false};
        plot.addToLegend({curve->band ? entry.name : QString("the other runs"), curve->look});
        plot.curves.push_back(std::move(*curve));
    }
    std::ranges::stable_partition(plot.curves, [](const Curve& curve) { return curve.look.faint; });
    std::ranges::stable_partition(plot.legend, [](const LegendEntry& entry) { return !entry.look.faint; });
    finishComparisonPlot(plot, comparison, view, figure);
    plot.title = toQt(variant) + ": " + plot.title;
    return plot;
}

} // namespace ks::ui
