#pragma once

#include "ui/charts/annotations.h"

#include <QChart>

class QAreaSeries;
class QCategoryAxis;
class QLineSeries;

namespace ks::ui {

/// Draws a Plot with Qt Charts, on screen or off. This header is private to ui/charts.
class PlotChart : public QChart {
public:
    PlotChart();

    void setStyle(const QPalette& palette, const QFont& font);

    /// Call it again after a change of size or style: the number of ticks depends on both.
    void setPlot(Plot plot);

    [[nodiscard]] const Plot& plot() const { return m_plot; }
    [[nodiscard]] PlotMap map() const { return {plotArea(), m_x, m_y}; }

private:
    class Annotations;

    void layOutAxes();
    void drawCurves();
    QLineSeries& nextLine();
    QAreaSeries& nextBand();

    Plot m_plot;
    QPalette m_colours;
    QFont m_labelFont;
    AxisLayout m_x;
    AxisLayout m_y;
    QCategoryAxis* m_xAxis;
    QCategoryAxis* m_yAxis;
    Annotations* m_annotations;

    // Series are kept and filled again, since making one costs far more than replacing its points.
    std::vector<QLineSeries*> m_lines;
    std::vector<QAreaSeries*> m_bands;
    std::size_t m_linesUsed = 0;
    std::size_t m_bandsUsed = 0;
};

} // namespace ks::ui
