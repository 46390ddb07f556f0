#pragma once

#include "ui/charts/heat_map.h"

#include <QWidget>

namespace ks::ui {

class HeatMapView : public QWidget {
    Q_OBJECT

public:
    using PointText = std::function<QString(std::size_t point)>;

    explicit HeatMapView(PointText tipFor);

    void setMap(HeatMap map);
    [[nodiscard]] const HeatMap& map() const { return m_map; }

Q_SIGNALS:
    void chosen(std::size_t point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] std::optional<std::size_t> pointAt(QPointF position) const;

    PointText m_tipFor;
    HeatMap m_map;
};

} // namespace ks::ui
