#include "ui/panels/sensor_strip.h"

#include "core/model/units.h"
#include "ui/models/colours.h"
#include "ui/models/qt_text.h"

#include <QPainter>

namespace ks::ui {
namespace {

struct Gauge {
    const char* name;
    const char* unit;
    std::optional<double> SensorReading::*value;

    [[nodiscard]] QString text(const SensorReading& reading) const {
        return QString("%1 %2").arg(name, toQt(formatRate((reading.*value).value_or(0), unit)));
    }
};

std::vector<Gauge> gaugesOf(const SensorReading& reading) {
    std::vector<Gauge> gauges{{"Clock", "Hz", &SensorReading::hertz},
                              {"Power", "W", &SensorReading::watts},
                              {"Temperature", "°C", &SensorReading::celsius}};
    std::erase_if(gauges, [&](const Gauge& gauge) { return !(reading.*gauge.value); });
    return gauges;
}

/// From zero, so that a small wobble does not look like a fall. Stretches with a warning stand out.
void paintHistory(QPainter& painter, const QRectF& area, const Gauge& gauge, const std::deque<TimedReading>& readings,
                  const QPalette& palette) {
    double highest = 1;
    for (const TimedReading& reading : readings)
        highest = std::max(highest, (reading.sensors.*gauge.value).value_or(0));
    painter.fillRect(area, blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.05F));
    std::optional<QPointF> before;
    for (const auto& [at, sensors] : readings) {
        if (!(sensors.*gauge.value))
            continue;
        const QPointF place(area.right() - area.width() * (readings.back().at - at) / LiveTrace::spanSeconds,
                            area.bottom() - 0.9 * area.height() * (sensors.*gauge.value).value_or(0) / highest);
        painter.setPen(QPen(toneColour(sensors.warning().empty() ? Tone::Accent : Tone::Warning, palette), 1.5));
        painter.drawLine(before.value_or(place), place);
        before = place;
    }
}

} // namespace

SensorStrip::SensorStrip() {
    setObjectName("Sensors");
    setAccessibleName("Sensors");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void SensorStrip::setReadings(std::deque<TimedReading> readings) {
    m_readings = std::move(readings);
    QStringList texts;
    const SensorReading latest = m_readings.empty() ? SensorReading() : m_readings.back().sensors;
    for (const Gauge& gauge : gaugesOf(latest))
        texts << gauge.text(latest);
    setVisible(!texts.isEmpty());
    setAccessibleDescription((texts.join(", ") + ". " + toQt(latest.warning())).trimmed());
    setToolTip(plainTip(accessibleDescription()));
    update();
}

QSize SensorStrip::sizeHint() const {
    return {0, 2 * fontMetrics().height() + 10};
}

void SensorStrip::paintEvent(QPaintEvent* /*event*/) {
    constexpr double gap = 14;
    const SensorReading& latest = m_readings.back().sensors;
    const std::vector<Gauge> gauges = gaugesOf(latest);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    const double cell = (width() - gap) / static_cast<double>(gauges.size());
    for (double left = gap; const Gauge& gauge : gauges) {
        // As wide as its longest value, so that the line beside it does not jump.
        const double label = fontMetrics().horizontalAdvance(QString("%1 8.88 G%2 ").arg(gauge.name, gauge.unit));
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(QRectF(left, 2, cell - gap, line + 4), Qt::AlignVCenter, gauge.text(latest));
        if (cell - label - gap > gap)
            paintHistory(painter, {left + label, 2, cell - label - gap, line + 4}, gauge, m_readings, palette());
        left += cell;
    }
    painter.setPen(toneColour(Tone::Warning, palette()));
    painter.drawText(QRectF(gap, line + 8, width() - 2 * gap, line), Qt::AlignVCenter, toQt(latest.warning()));
}

} // namespace ks::ui
