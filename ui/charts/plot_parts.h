#pragma once

#include "ui/charts/result_plots.h"

// What the plots of a run have in common.
namespace ks::ui {

Look lookOf(const ExperimentInfo& experiment, std::string_view variant);
LegendEntry legendEntryOf(const ExperimentInfo& experiment, const VariantInfo& variant);

/// The dotted line of wall time beside a variant's device time.
Look wallLook(std::optional<std::size_t> style);

PlotPoint plotPointOf(const PointResult& point, double x, Figure figure);

/// Gives a plot with its curves the title, the measured ceiling, the y axis and the legend's marks.
void finishFigurePlot(Plot& plot, const ResultScene& scene, Figure figure);

} // namespace ks::ui
