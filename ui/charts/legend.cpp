#include "ui/charts/legend.h"

#include "ui/charts/marks.h"

#include <algorithm>

namespace ks::ui {
namespace {

constexpr double legendSwatch = 30;
constexpr double legendGap = 14;
constexpr int mostLegendRows = 4;

double legendRowHeight(const QFont& font) {
    return QFontMetricsF(font).height() + 5;
}

/// A box for each entry that fits.
std::vector<QRectF> placeEntries(std::span<const LegendEntry> entries, const QFont& font, double width) {
    const QFontMetricsF metrics(font);
    const double height = legendRowHeight(font);
    std::vector<QRectF> boxes;
    for (int row = 0; row < mostLegendRows && boxes.size() < entries.size(); ++row) {
        const std::size_t first = boxes.size();
        double used = 0;
        for (const LegendEntry& entry : entries.subspan(first)) {
            const double wanted = std::min(legendSwatch + metrics.horizontalAdvance(entry.name) + legendGap, width);
            if (used + wanted > width)
                break;
            boxes.emplace_back(used, row * height, wanted, height);
            used += wanted;
        }
        for (QRectF& box : std::span(boxes).subspan(first))
            box.translate((width - used) / 2, 0);
    }
    return boxes;
}

void paintSwatch(QPainter& painter, const LegendEntry& entry, QPointF centre, const QPalette& palette) {
    switch (entry.swatch) {
    case LegendEntry::Swatch::SuspectMark:
        paintSuspectMark(painter, centre + QPointF(5, 0), palette);
        break;
    case LegendEntry::Swatch::FailureMark:
        paintGapMark(painter, centre + QPointF(5, 0), Status::Failed, palette);
        break;
    case LegendEntry::Swatch::Block:
        painter.fillRect(QRectF(centre + QPointF(-3, -5), QSizeF(14, 10)), colourOf(entry.look, palette));
        break;
    case LegendEntry::Swatch::Line:
        painter.setPen(penOf(entry.look, palette));
        painter.drawLine(centre - QPointF(11, 0), centre + QPointF(11, 0));
        if (entry.look.markers)
            paintMarker(painter, centre, 3.8, entry.look, palette);
        break;
    }
}

} // namespace

std::vector<LegendEntry> legendOf(std::span<const Plot> plots) {
    Plot all;
    for (const Plot& plot : plots) {
        for (const LegendEntry& entry : plot.legend)
            all.addToLegend(entry);
    }
    return all.legend;
}

double legendHeight(std::span<const LegendEntry> entries, const QFont& font, double width) {
    const std::vector<QRectF> boxes = placeEntries(entries, font, width);
    return boxes.empty() ? legendRowHeight(font) : boxes.back().bottom();
}

void paintLegend(QPainter& painter, std::span<const LegendEntry> entries, const QRectF& area, const QPalette& palette) {
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRectF> boxes = placeEntries(entries, painter.font(), area.width());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const QRectF box = boxes[i].translated(area.topLeft());
        paintSwatch(painter, entries[i], {box.left() + 13, box.center().y()}, palette);
        painter.setPen(palette.color(QPalette::Text));
        painter.drawText(box.adjusted(legendSwatch, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, entries[i].name);
    }
}

Legend::Legend(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Legend");
    fitHeight();
}

void Legend::setEntries(std::vector<LegendEntry> entries) {
    if (entries == m_entries)
        return;
    m_entries = std::move(entries);
    fitHeight();
    update();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    paintLegend(painter, m_entries, rect(), palette());
}

void Legend::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

void Legend::fitHeight() {
    setFixedHeight(static_cast<int>(legendHeight(m_entries, font(), width())) + 3);
}

} // namespace ks::ui
