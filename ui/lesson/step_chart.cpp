#include "ui/lesson/step_chart.h"

#include "ui/charts/result_plots.h"
#include "ui/charts/sheet.h"
#include "ui/models/run_queries.h"

#include <QPainter>

#include <algorithm>

namespace ks::ui {
namespace {

Figure figureToShow(const LessonGuide& guide) {
    const Run& run = guide.session().run();
    const std::optional<LessonStep>& step = guide.page().step;
    const Figure wanted = step && step->figure ? *step->figure : run.experiment.finding.figure;
    const auto lacksIt = [wanted](const PointResult& point) { return point.time && !figureOf(point, wanted); };
    return std::ranges::any_of(run.points, lacksIt) ? Figure::Time : wanted;
}

void keepContrast(Plot& plot, const LessonGuide& guide) {
    const Run& run = guide.session().run();
    const Contrast& contrast = *guide.page().step->contrast;
    const std::array variants{contrast.subject.variant, contrast.against.variant, guide.session().focus().variant};
    // Wall times are dotted, and are not what is being compared.
    const auto isBeside = [&](const auto& drawn) {
        return drawn.look.stroke == Qt::DotLine || std::ranges::none_of(variants, [&](const std::string& variant) {
                   return drawn.look.style == styleOf(run.experiment, variant);
               });
    };
    std::erase_if(plot.curves, isBeside);
    std::erase_if(plot.legend, [&](const LegendEntry& entry) { return !entry.look.faint && isBeside(entry); });
    plot.explainMarks();
    const std::optional<std::size_t> against =
        guide.observation() ? indexOf(run, guide.observation()->against) : std::nullopt;
    for (Curve& curve : plot.curves) {
        for (PlotPoint& point : curve.points)
            point.focused |= against && point.index == against;
    }
}

} // namespace

Plot stepPlot(const LessonGuide& guide) {
    const ExperimentSession& session = guide.session();
    const ResultScene scene{
        session.run(), session.focus(), session.profile(), session.overlays(), session.choices().sweptStops(), true};
    const Figure figure = figureToShow(guide);
    Plot plot = session.mode() == Mode::Live ? livePlot(scene, session.trace(), figure) : sweepPlot(scene, figure);
    if (guide.atStep() && guide.page().step->contrast) {
        keepContrast(plot, guide);
        plot.fitFigure(figure);
    }
    // The slider beneath shows the same value.
    for (Guide& line : plot.guides) {
        if (line.kind == Guide::Kind::Cursor)
            line.label.clear();
    }
    if (plot.whyEmpty.isEmpty())
        plot.whyEmpty = session.whyEmpty();
    return plot;
}

StepChart::StepChart(LessonGuide& guide) : m_guide(guide) {
    setObjectName("Step chart");
    setAccessibleName("Chart");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&guide, &LessonGuide::changed, this, qOverload<>(&QWidget::update));
    connect(&guide.session(), &ExperimentSession::resultsChanged, this, qOverload<>(&QWidget::update));
}

void StepChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_guide.asking()) {
        QFont large = font();
        large.setPixelSize(height() / 3);
        painter.setFont(large);
        painter.setPen(blend(toneColour(Tone::Accent, palette()), palette().color(QPalette::Base), 0.35F));
        painter.drawText(rect(), Qt::AlignCenter, "?");
        return;
    }
    const double scale = fontInfo().pixelSize() / static_cast<double>(plotFontPixels);
    painter.scale(scale, scale);
    paintPlots(painter, {QPointF(), QSizeF(size()) / scale}, std::array{stepPlot(m_guide)}, palette());
}

} // namespace ks::ui
