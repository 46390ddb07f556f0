#pragma once

#include "core/report/finding.h"
#include "ui/charts/plot.h"

namespace ks::ui {

/// The time of one dependent load against the working set, with a mark at each cache size.
Plot latencyPlot(const DeviceProfile& profile);

/// The device's two limits, and under them every point of `run` that declares both bytes and operations.
Plot rooflinePlot(const DeviceProfile& profile, const Run& run = {}, const Focus& focus = {});

/// Which limit binds a point, and how close it comes; empty if the point has no place on the roofline.
QString describeBound(const DeviceProfile& profile, const PointResult& point);

} // namespace ks::ui
