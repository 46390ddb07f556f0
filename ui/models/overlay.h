#pragma once

#include "core/report/finding.h"

#include <QString>

namespace ks::ui {

/// A run that is drawn faintly behind the present one.
struct Overlay {
    Run run;
    Focus focus;
    QString label;
};

/// The curves of `run` that pass through the focus's settings, without their samples.
Overlay overlayOf(const Run& run, const Focus& focus);

/// What sets an overlay apart from the run in front: "Pinned: Data 64 MiB".
QString describeOverlay(const Overlay& overlay, const Run& run, const Focus& focus);

} // namespace ks::ui
