#pragma once

#include "ui/charts/plot.h"

#include <QWidget>

#include <span>

namespace ks::ui {

/// The entries of several plots, each once.
std::vector<LegendEntry> legendOf(std::span<const Plot> plots);

double legendHeight(std::span<const LegendEntry> entries, const QFont& font, double width);

/// Centred rows in the painter's font. Qt's own legend serves one chart, and cuts names short where this one wraps.
void paintLegend(QPainter& painter, std::span<const LegendEntry> entries, const QRectF& area, const QPalette& palette);

class Legend : public QWidget {
public:
    explicit Legend(QWidget* parent = nullptr);

    void setEntries(std::vector<LegendEntry> entries);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    std::vector<LegendEntry> m_entries;
};

} // namespace ks::ui
