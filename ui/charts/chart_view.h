#pragma once

#include "ui/charts/plot.h"

#include <QGraphicsView>

namespace ks::ui {

class PlotChart;

/// One plot on screen, with tooltips and clicks.
class ChartView : public QGraphicsView {
    Q_OBJECT

public:
    explicit ChartView(const QString& name, QWidget* parent = nullptr);

    void setPlot(Plot plot);
    [[nodiscard]] const Plot& plot() const;

    /// The wheel, plus and minus zoom a linear x axis; dragging and the arrows pan; Home or a double click shows all.
    void setZoomable();
    void resetZoom();

    /// Where a point of the plot is drawn in the viewport.
    [[nodiscard]] QPoint placeOf(const PlotPoint& point) const;

    /// The tooltip for a place in the viewport, as plain text.
    [[nodiscard]] QString describeAt(QPointF place) const;

    [[nodiscard]] QSize sizeHint() const override { return {400, 260}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 110}; }

Q_SIGNALS:
    void pointClicked(std::size_t index);

protected:
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Hit {
        const Curve* curve = nullptr;
        const PlotPoint* point = nullptr;
    };

    [[nodiscard]] Hit pointAt(QPointF place) const;
    void redraw();
    void zoom(double factor, double aboutShare);
    void pan(double shareOfView);

    PlotChart* m_chart;
    AxisSpec m_wholeX;
    bool m_zoomable = false;
    double m_viewStart = 0; ///< These two are shares of the whole x axis.
    double m_viewWidth = 1;
    double m_dragX = 0;
};

} // namespace ks::ui
