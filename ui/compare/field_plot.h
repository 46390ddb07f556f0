#pragma once

#include "ui/charts/plot.h"
#include "ui/compare/field.h"

namespace ks::ui {

enum class FieldView { Time, Rate, ShareOfPeak, SpeedUp };

/// The colour and marker of each contender that has one. In a large field these are the baseline, the fastest, the
/// slowest and `selected`, since more than a few cannot be told apart; the others are faint.
std::map<std::size_t, std::size_t> stylesOf(const Field& field, std::optional<std::size_t> selected);

/// A curve of one variant for each contender. A point's index is that of its contender.
Plot fieldPlot(const Field& field, const std::string& variant, FieldView view,
               std::optional<std::size_t> selected = {});

} // namespace ks::ui
