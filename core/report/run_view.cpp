#include "core/report/run_view.h"

#include "core/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

RunView::RunView(const Run& run, const Focus& focus)
    : m_run(run), m_focus(focus), m_axis(run.experiment.parameter(run.axis())),
      m_figure(run.experiment.finding.figure) {
    for (const PointResult& point : run.points) {
        if (sameExcept(point.settings, focus.settings, m_axis ? m_axis->name : ""))
            m_points.push_back(&point);
    }
    // Rates and times do not compare, so one point without a rate makes it times for all.
    if (std::ranges::any_of(m_points, [&](const PointResult* point) {
            return point->status == Status::Ok && !figureOf(*point, m_figure);
        })) {
        m_figure = Figure::Time;
    }
}

std::vector<const PointResult*> RunView::curve(std::string_view variant) const {
    std::map<Value, const PointResult*> byPlace;
    for (const PointResult* point : m_points) {
        if (point->variant == variant && point->time && point->time->low > 0)
            byPlace[m_axis ? point->settings.at(m_axis->name) : Value()] = point;
    }
    std::vector<const PointResult*> points;
    points.reserve(byPlace.size());
    for (const auto& [place, point] : byPlace)
        points.push_back(point);
    return points;
}

std::vector<const PointResult*> RunView::trustedCurve(std::string_view variant) const {
    std::vector<const PointResult*> points = curve(variant);
    std::erase_if(points, [](const PointResult* point) { return point->status != Status::Ok; });
    return points;
}

const PointResult* RunView::atFocus(std::string_view variant) const {
    const auto found = std::find_if(m_points.rbegin(), m_points.rend(), [&](const PointResult* point) {
        return point->variant == variant && point->settings == m_focus.settings;
    });
    return found == m_points.rend() ? nullptr : *found;
}

std::string RunView::placeOf(const PointResult& point) const {
    if (!m_axis)
        return {};
    return phraseFor(*m_axis, point.settings.at(m_axis->name));
}

std::string RunView::figureText(const PointResult& point) const {
    const std::optional<Estimate> figure = figureOf(point, m_figure);
    return figure ? formatFigure(figure->median, m_figure) : formatFigure(point.time.value().median, Figure::Time);
}

Estimate RunView::speedOf(const PointResult& point) const {
    const std::optional<Estimate> rate = m_figure == Figure::Time ? std::nullopt : figureOf(point, m_figure);
    return rate ? *rate : ratio({1, 1, 1}, point.time.value());
}

} // namespace ks
