#include "ui/charts/chart_view.h"

#include "ui/charts/plot_chart.h"
#include "ui/models/qt_text.h"

#include <QHelpEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace ks::ui {

ChartView::ChartView(const QString& name, QWidget* parent) : QGraphicsView(parent), m_chart(new PlotChart) {
    setObjectName(name);
    setAccessibleName(name);
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(m_chart);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_chart->setStyle(palette(), font());
}

void ChartView::setPlot(Plot plot) {
    m_wholeX = plot.x;
    if (plot.y.ends == Ends::Round)
        plot.y = steadied(plot.y, m_chart->plot().y);
    if (m_zoomable && !plot.x.empty()) {
        const double whole = plot.x.high - plot.x.low;
        plot.x.low += m_viewStart * whole;
        plot.x.high = plot.x.low + m_viewWidth * whole;
    }
    m_chart->setPlot(std::move(plot));
}

const Plot& ChartView::plot() const {
    return m_chart->plot();
}

void ChartView::redraw() {
    Plot again = plot();
    again.x = m_wholeX;
    setPlot(std::move(again));
}

QPoint ChartView::placeOf(const PlotPoint& point) const {
    return m_chart->map().placeOf(point).toPoint();
}

ChartView::Hit ChartView::pointAt(QPointF place) const {
    const PlotMap map = m_chart->map();
    Hit hit;
    double nearest = 16;
    for (const Curve& curve : plot().curves) {
        for (const PlotPoint& point : curve.points) {
            if (const double distance = QLineF(place, map.placeOf(point)).length(); distance <= nearest) {
                nearest = distance;
                hit = {&curve, &point};
            }
        }
    }
    return hit;
}

QString ChartView::describeAt(QPointF place) const {
    if (const auto [curve, point] = pointAt(place); point) {
        const AxisSpec& y = plot().y;
        QStringList lines{curve->name, describeValue(plot().x, point->x)};
        if (!plot().x.title.isEmpty())
            lines.back().prepend(plot().x.title + ": ");
        if (point->y)
            lines << describeValue(y, point->y->median);
        if (point->y && point->y->low != point->y->high)
            lines << "95% interval: " + describeValue(y, point->y->low) + " to " + describeValue(y, point->y->high);
        return (lines << point->note).join('\n').trimmed();
    }
    const PlotMap map = m_chart->map();
    const auto bar = std::find_if(plot().bars.rbegin(), plot().bars.rend(),
                                  [&](const Bar& candidate) { return map.placeOf(candidate).contains(place); });
    if (bar == plot().bars.rend() || bar->tip.isEmpty() || !map.area.contains(place))
        return {};
    return bar->tip + '\n' + describeValue(plot().x, bar->left) + " to " + describeValue(plot().x, bar->right) + " (" +
           describeValue(plot().x, bar->right - bar->left) + ')';
}

bool ChartView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QGraphicsView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = describeAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? toolTip() : plainTip(text), this);
    return true;
}

void ChartView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_chart->setStyle(palette(), font());
        redraw();
    }
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    setSceneRect(viewport()->rect());
    m_chart->setMinimumSize(1, 1);
    m_chart->resize(viewport()->size());
    redraw();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    m_dragX = event->position().x();
    const PlotPoint* point = pointAt(event->position()).point;
    if (event->button() == Qt::LeftButton && point && point->index)
        Q_EMIT pointClicked(*point->index);
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        pan((std::exchange(m_dragX, event->position().x()) - event->position().x()) / m_chart->plotArea().width());
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    resetZoom();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    const QRectF area = m_chart->plotArea();
    zoom(std::pow(2.0, event->angleDelta().y() / 240.0),
         std::clamp((event->position().x() - area.left()) / area.width(), 0.0, 1.0));
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? 0.5 : 2, 0.5);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        pan(key == Qt::Key_Left ? -0.2 : 0.2);
    else if (key == Qt::Key_Home)
        resetZoom();
    else
        event->ignore();
}

void ChartView::setZoomable() {
    m_zoomable = true;
    setFocusPolicy(Qt::StrongFocus);
}

void ChartView::resetZoom() {
    zoom(m_viewWidth, 0);
}

void ChartView::zoom(double factor, double aboutShare) {
    constexpr double narrowest = 1e-5;
    const double width = std::clamp(m_viewWidth / factor, narrowest, 1.0);
    m_viewStart += aboutShare * (std::exchange(m_viewWidth, width) - width);
    pan(0);
}

void ChartView::pan(double shareOfView) {
    m_viewStart = std::clamp(m_viewStart + shareOfView * m_viewWidth, 0.0, 1 - m_viewWidth);
    if (m_zoomable)
        redraw();
}

} // namespace ks::ui
