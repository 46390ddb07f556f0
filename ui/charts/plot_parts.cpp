#include "ui/charts/plot_parts.h"

#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/models/run_queries.h"

#include <algorithm>

namespace ks::ui {

Look lookOf(const ExperimentInfo& experiment, std::string_view variant) {
    const VariantInfo* info = experiment.variant(variant);
    return {styleOf(experiment, variant), info && info->flawed ? Qt::DashLine : Qt::SolidLine};
}

LegendEntry legendEntryOf(const ExperimentInfo& experiment, const VariantInfo& variant) {
    return {toQt(variant.name) + (variant.flawed ? " (flawed)" : ""), lookOf(experiment, variant.name)};
}

Look wallLook(std::optional<std::size_t> style) {
    return {.style = style, .stroke = Qt::DotLine, .markers = false};
}

PlotPoint plotPointOf(const PointResult& point, double x, Figure figure) {
    return {x, figureOf(point, figure), point.status, describeStatus(point)};
}

void finishFigurePlot(Plot& plot, const ResultScene& scene, Figure figure) {
    plot.title = figure == Figure::Time ? "Time per launch" : nameOf(figure);
    const DeclaredWork work = workAt(scene.run, scene.focus);
    if (const std::optional<Peak> peak = scene.profile ? scene.profile->peak(figure, work) : std::nullopt) {
        const QString name = toQt(peak->name + " peak " + formatFigure(peak->rate, figure));
        plot.guides.push_back({Guide::Kind::Ceiling, peak->rate, name.left(1).toUpper() + name.mid(1)});
    }
    plot.fitFigure(figure);
    plot.explainMarks();
    const auto undeclared = [&](const PointResult& point) { return point.time && !figureOf(point, figure); };
    if (std::ranges::any_of(scene.run.points, undeclared)) {
        plot.whyEmpty = QString("There is no rate, since the manifest declares no %1.")
                            .arg(figure == Figure::Flops ? "operations (flops)" : "bytes");
    }
}

} // namespace ks::ui
