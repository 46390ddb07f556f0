#pragma once

#include "core/report/comparison.h"

namespace ks::ui {

/// The index of the point that `focus` names.
std::optional<std::size_t> indexOf(const Run& run, const Focus& focus);

/// The variant's place in the manifest, which sets its colour and marker.
std::size_t styleOf(const ExperimentInfo& experiment, std::string_view variant);

/// What the focused point declares, or else the last point.
DeclaredWork workAt(const Run& run, const Focus& focus);

/// The rate that suits the run's first measured point, so that it stays the same while points arrive.
Figure rateFor(const Run& run);

} // namespace ks::ui
