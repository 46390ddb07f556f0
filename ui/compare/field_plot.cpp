#include "ui/compare/field_plot.h"

#include "ui/charts/result_plots.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <algorithm>

namespace ks::ui {
namespace {

constexpr std::size_t mostColours = 7;

std::vector<Value> allStopsOf(const Field& field) {
    std::set<Value> values;
    for (const Contender& contender : field.contenders()) {
        const Run& run = contender.saved->run;
        for (const PointResult& point : run.points) {
            if (!run.swept.empty() && point.settings.at(run.swept.front()).index() ==
                                          field.baseline().focus.settings.at(run.swept.front()).index()) {
                values.insert(point.settings.at(run.swept.front()));
            }
        }
    }
    return {values.begin(), values.end()};
}

/// Turns the points of a variant's curve from absolute figures into what the view shows.
void convertPoints(Curve& curve, const Contender& contender, FieldView view, Figure rate) {
    std::map<const PointResult*, std::optional<Estimate>> speedUps;
    for (const PointPair& pair : contender.withBaseline.pairs)
        speedUps[pair.after] = pair.speedUp.ratio;
    for (PlotPoint& drawn : curve.points) {
        const PointResult& point = contender.saved->run.points[drawn.index.value()];
        drawn.y = view == FieldView::SpeedUp ? speedUps[&point] : shareOfPeak(*contender.saved, point, rate);
    }
    std::erase_if(curve.points, [](const PlotPoint& point) { return !point.y && !isFailure(point.status); });
}

void finishFieldPlot(Plot& plot, const Field& field, FieldView view, Figure figure) {
    if (view == FieldView::ShareOfPeak) {
        plot.title =
            figure == Figure::Flops ? "Share of each device's FP32 peak" : "Share of each device's memory peak";
        plot.guides.push_back({Guide::Kind::Ceiling, 1, "measured peak"});
        plot.whyEmpty = "A share needs a declared rate, and a device profile taken before the run.";
    } else if (view == FieldView::SpeedUp) {
        plot.title = "Speed-up, with its 95% interval";
        plot.guides.push_back({Guide::Kind::Level, 1, field.contenders().front().name, 0});
        plot.whyEmpty = "A speed-up needs a second run with points in common with the baseline.";
    } else {
        plot.title = figure == Figure::Time ? "Time per launch" : nameOf(figure);
        plot.whyEmpty = "No run has a figure for this variant.";
    }
    // Devices lie far apart, so every view is scaled as times are: logarithmically once the range is wide.
    plot.fitFigure(view == FieldView::ShareOfPeak ? figure : Figure::Time);
    if (view == FieldView::Rate && figure != Figure::Time)
        plot.y.quantity = figure == Figure::Flops ? Quantity::Flops : Quantity::Bandwidth;
    else if (view != FieldView::Time && view != FieldView::Rate)
        plot.y.quantity = view == FieldView::SpeedUp ? Quantity::Ratio : Quantity::Share;
    plot.explainMarks();
}

} // namespace

std::map<std::size_t, std::size_t> stylesOf(const Field& field, std::optional<std::size_t> selected) {
    std::map<std::size_t, std::size_t> styles;
    if (field.contenders().size() <= mostColours) {
        for (std::size_t index = 0; index < field.contenders().size(); ++index)
            styles[index] = index;
        return styles;
    }
    styles = {{0, 0}, {field.ranking().front(), 2}, {field.ranking().back(), 3}};
    if (selected)
        styles.emplace(*selected, 1);
    return styles;
}

Plot fieldPlot(const Field& field, const std::string& variant, FieldView view, std::optional<std::size_t> selected) {
    if (field.empty())
        return {.whyEmpty = "Tick the runs to compare, or open some."};
    const Figure figure = view == FieldView::Time ? Figure::Time : field.rate();
    const std::vector<Value> stops = allStopsOf(field);
    const std::map<std::size_t, std::size_t> styles = stylesOf(field, selected);
    Plot plot;
    for (std::size_t index = 0; index < field.contenders().size(); ++index) {
        const Contender& contender = field.contenders()[index];
        Plot own = sweepPlot({contender.saved->run, contender.saved->focus, nullptr, {}, stops}, figure);
        if (index == 0)
            plot.x = own.x;
        const auto curve =
            std::ranges::find_if(own.curves, [&](const Curve& one) { return one.band && one.name == toQt(variant); });
        const bool offAxis = own.x.names != plot.x.names;
        if (curve == own.curves.end() || offAxis || (index == 0 && view == FieldView::SpeedUp))
            continue;
        if (view == FieldView::ShareOfPeak || view == FieldView::SpeedUp)
            convertPoints(*curve, contender, view, figure);
        for (PlotPoint& point : curve->points)
            point.index = index;
        const auto style = styles.find(index);
        curve->name = contender.name;
        curve->band = style != styles.end();
        curve->look = curve->band ? Look{style->second} : Look{.faint = true, .markers = false};
        plot.addToLegend({curve->band ? contender.name : QString("the other runs"), curve->look});
        plot.curves.push_back(std::move(*curve));
    }
    std::ranges::stable_partition(plot.curves, [](const Curve& curve) { return curve.look.faint; });
    std::ranges::stable_partition(plot.legend, [](const LegendEntry& entry) { return !entry.look.faint; });
    finishFieldPlot(plot, field, view, figure);
    plot.title = toQt(variant) + ": " + plot.title;
    return plot;
}

} // namespace ks::ui
