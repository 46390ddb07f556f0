#include "ui/lesson/diagram_view.h"

#include "ui/models/colours.h"
#include "ui/models/qt_text.h"

#include <QPainter>

#include <algorithm>

namespace ks::ui {
namespace {

/// Equal cells side by side, with a gap between boxes.
class CellRow {
public:
    CellRow(const QRectF& area, std::size_t count, std::size_t perBox, double widest)
        : m_area(area), m_count(count), m_perBox(perBox == 0 ? count : perBox) {
        const std::size_t gaps = (count - 1) / m_perBox;
        m_gap = std::min(0.6 * area.height(), 0.15 * area.width() / static_cast<double>(gaps + 1));
        const double allGaps = m_gap * static_cast<double>(gaps);
        m_width = std::min((area.width() - allGaps) / static_cast<double>(count), widest);
        m_area.translate((area.width() - allGaps - m_width * static_cast<double>(count)) / 2, 0);
    }

    [[nodiscard]] QRectF cell(std::size_t index) const {
        const std::size_t box = index / m_perBox;
        return {m_area.left() + m_width * static_cast<double>(index) + m_gap * static_cast<double>(box), m_area.top(),
                m_width, m_area.height()};
    }

    [[nodiscard]] std::vector<QRectF> boxes() const {
        std::vector<QRectF> all;
        for (std::size_t first = 0; first < m_count; first += m_perBox)
            all.push_back(cell(first) | cell(std::min(first + m_perBox, m_count) - 1));
        return all;
    }

private:
    QRectF m_area;
    std::size_t m_count;
    std::size_t m_perBox;
    double m_gap = 0;
    double m_width = 0;
};

void paintSources(QPainter& painter, const Diagram& diagram, const CellRow& above, const CellRow& below,
                  const QPalette& palette) {
    const double stroke = std::max(painter.fontMetrics().height() / 12.0, 1.0);
    for (std::size_t index = 0; index < diagram.sources.size(); ++index) {
        const Diagram::Source& source = diagram.sources[index];
        const QColor colour = seriesColour(source.colour, palette);
        const QRectF cell = above.cell(index);
        const double radius = 0.38 * std::min(cell.width(), cell.height());
        painter.setPen(QPen(colour, stroke));
        if (source.span > 0) {
            const QRectF touched = below.cell(source.first) | below.cell(source.first + source.span - 1);
            painter.drawLine(cell.center(), QPointF(touched.center().x(), touched.top()));
        }
        painter.setBrush(source.span > 0 ? QBrush(colour) : palette.base());
        painter.drawEllipse(cell.center(), radius, radius);
    }
}

void paintTargets(QPainter& painter, const Diagram& diagram, const CellRow& row, const QPalette& palette) {
    const QColor base = palette.color(QPalette::Base);
    const QColor text = palette.color(QPalette::Text);
    std::vector<std::optional<QColor>> fills(diagram.targets);
    for (const Diagram::Source& source : diagram.sources) {
        const QColor colour = seriesColour(source.colour, palette);
        for (std::optional<QColor>& fill : std::span(fills).subspan(source.first, source.span))
            fill = !fill || *fill == colour ? colour : blend(text, base, 0.6F);
    }
    for (std::size_t index = 0; index < diagram.targets; ++index) {
        const QRectF cell = row.cell(index);
        const bool roomy = cell.width() >= 5;
        painter.fillRect(cell.adjusted(0, 0, roomy ? -1 : 0, 0), fills[index].value_or(blend(text, base, 0.09F)));
    }
}

/// A count that is too wide for its cell stands beside it, if it ends before the next cell that is touched.
void paintCounts(QPainter& painter, const Diagram& diagram, const CellRow& row, const QPalette& palette) {
    const std::vector<std::size_t> touches = diagram.touches();
    double freeUntil = row.cell(diagram.targets - 1).right();
    for (std::size_t index = diagram.targets; index-- > 0;) {
        const QRectF cell = row.cell(index);
        if (touches[index] > 1) {
            const QString count = QString::number(touches[index]);
            const double width = painter.fontMetrics().horizontalAdvance(count);
            const QRectF beside(cell.topRight(), QPointF(freeUntil, cell.bottom()));
            if (width < cell.width()) {
                painter.setPen(palette.color(QPalette::Base));
                painter.drawText(cell, Qt::AlignCenter, count);
            } else if (width <= beside.width()) {
                painter.setPen(palette.color(QPalette::Text));
                painter.drawText(beside, Qt::AlignVCenter, count);
            }
        }
        if (touches[index] > 0)
            freeUntil = cell.left();
    }
}

} // namespace

DiagramView::DiagramView(LessonGuide& guide) : m_guide(guide) {
    setObjectName("Diagram");
    setAccessibleName("Diagram");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&guide, &LessonGuide::diagramChanged, this, &DiagramView::follow);
    if (!guide.diagram())
        hide();
}

void DiagramView::follow() {
    const Diagram* diagram = m_guide.diagram();
    setAccessibleDescription(diagram ? toQt(diagram->caption) : QString());
    setVisible(diagram != nullptr);
    update();
}

int DiagramView::captionLines() const {
    const int characters = width() / fontMetrics().averageCharWidth();
    return characters >= 80 ? 1 : (characters >= 45 ? 2 : 3);
}

QSize DiagramView::sizeHint() const {
    return {200, (6 + captionLines()) * fontMetrics().lineSpacing()};
}

void DiagramView::resizeEvent(QResizeEvent* /*event*/) {
    updateGeometry();
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    const Diagram* diagram = m_guide.diagram();
    if (!diagram)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().lineSpacing();
    QRectF room = rect();
    const auto takeBottom = [&](double lines) {
        room.setBottom(room.bottom() - lines * line);
        return QRectF(room.bottomLeft(), QSizeF(room.width(), lines * line));
    };
    const auto label = [&](const QRectF& area, const std::string& text) {
        painter.setPen(toneColour(Tone::Muted, palette()));
        painter.drawText(area, Qt::AlignCenter, fontMetrics().elidedText(toQt(text), Qt::ElideRight, width()));
    };
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(takeBottom(captionLines()), Qt::AlignHCenter | Qt::TextWordWrap, toQt(diagram->caption));
    label(takeBottom(1.2), diagram->targetLabel);
    label({0, 0, room.width(), line}, diagram->sourceLabel);

    const CellRow below(takeBottom(1.1), diagram->targets, diagram->targetsPerBox, 3 * line);
    const CellRow above({0, 1.1 * line, room.width(), line}, diagram->sources.size(), diagram->sourcesPerBox, 3 * line);
    if (diagram->sourcesPerBox > 0) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.09F));
        for (const QRectF& box : above.boxes())
            painter.drawRoundedRect(box, line / 2, line / 2);
    }
    paintSources(painter, *diagram, above, below, palette());
    paintTargets(painter, *diagram, below, palette());
    paintCounts(painter, *diagram, below, palette());
}

} // namespace ks::ui
