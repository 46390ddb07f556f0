#pragma once

#include "core/report/finding.h"
#include "ui/charts/plot.h"

namespace ks::ui {

/// The device times of a point's samples, with its median.
Plot histogramPlot(const ExperimentInfo& experiment, const PointResult& point);

/// A lane for each variant measured at `settings`: every launch of one sample from queued to ended, and the gaps.
Plot timelinePlot(const Run& run, const Settings& settings);

} // namespace ks::ui
