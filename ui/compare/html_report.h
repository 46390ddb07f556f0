#pragma once

#include "core/report/recording.h"

#include <span>

namespace ks::ui {

/// One page that needs no other file and runs no script: a comparison of the runs that share a chart, and each run's
/// finding, charts, table, settings and sources. It needs a QApplication.
std::string htmlReport(std::span<const SavedRunPtr> runs);

} // namespace ks::ui
