#pragma once

#include "core/model/point.h"

#include <QPalette>

namespace ks::ui {

enum class Tone { Plain, Muted, Accent, Good, Warning, Bad };

Tone toneOf(Status status);
bool isDark(const QPalette& palette);

/// Readable as text on the palette's backgrounds.
QColor toneColour(Tone tone, const QPalette& palette);

/// The colour of the variant with this index, from a set that colour-blind viewers can tell apart.
QColor seriesColour(std::size_t index, const QPalette& palette);

/// `share` of `colour` over `background`.
QColor blend(const QColor& colour, const QColor& background, float share);

} // namespace ks::ui
