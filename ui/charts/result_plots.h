#pragma once

#include "ui/charts/plot.h"
#include "ui/models/live_trace.h"
#include "ui/models/overlay.h"

#include <span>

namespace ks::ui {

/// What the two main charts draw from.
struct ResultScene {
    const Run& run;
    const Focus& focus;
    const DeviceProfile* profile = nullptr;
    std::span<const Overlay> overlays{};
    std::span<const Value> stops{}; ///< The x values still to come, so that the axis holds still.
    bool cursor = false;
};

/// A curve for each variant over the swept parameter; with a single x value, the variants side by side.
Plot sweepPlot(const ResultScene& scene, Figure figure);

/// The last seconds of Live, with a mark at each change of the controls.
Plot livePlot(const ResultScene& scene, const LiveTrace& trace, Figure figure);

} // namespace ks::ui
