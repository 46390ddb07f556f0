#include "ui/tune/heat_map_view.h"

#include "ui/models/colours.h"
#include "ui/models/qt_text.h"

#include <QHelpEvent>
#include <QToolTip>

namespace ks::ui {

HeatMapView::HeatMapView(PointText tipFor) : m_tipFor(std::move(tipFor)) {
    setObjectName("Heat map");
    setAccessibleName("Heat map");
    setMinimumSize(160, 60);
}

void HeatMapView::setMap(HeatMap map) {
    m_map = std::move(map);
    update();
}

void HeatMapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(toneColour(Tone::Muted, palette()));
    if (m_map.cells.empty())
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         "Each cell will show the fastest setting tried there.");
    else
        m_map.paint(painter, rect(), palette());
}

std::optional<std::size_t> HeatMapView::pointAt(QPointF position) const {
    for (std::size_t cell = 0; cell < m_map.cells.size(); ++cell) {
        if (m_map.cellArea(cell, rect(), QFontMetricsF(font())).contains(position))
            return m_map.cells[cell].point;
    }
    return std::nullopt;
}

void HeatMapView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> point = pointAt(event->position()))
        Q_EMIT chosen(*point);
}

bool HeatMapView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> point = pointAt(help->pos());
    QToolTip::showText(help->globalPos(), point ? plainTip(m_tipFor(*point)) : QString(), this);
    return true;
}

} // namespace ks::ui
