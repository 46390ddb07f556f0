#pragma once

#include "ui/charts/plot.h"

#include <QIcon>
#include <QPainter>

// The symbols that charts, legends and buttons share.
namespace ks::ui {

QColor colourOf(const Look& look, const QPalette& palette);
QPen penOf(const Look& look, const QPalette& palette);

void paintMarker(QPainter& painter, QPointF centre, double radius, const Look& look, const QPalette& palette);
void paintSuspectMark(QPainter& painter, QPointF centre, const QPalette& palette);

/// A cross for a failure, a hollow ring for a point that was skipped or cancelled.
void paintGapMark(QPainter& painter, QPointF centre, Status status, const QPalette& palette);

QIcon markerIcon(std::size_t style, const QPalette& palette);

} // namespace ks::ui
