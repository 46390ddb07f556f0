#pragma once

#include "ui/charts/plot.h"
#include "ui/lesson/lesson_guide.h"

#include <QWidget>

namespace ks::ui {

/// The one plot that a step is about, with only the variants that it compares, and their two points ringed.
Plot stepPlot(const LessonGuide& guide);

/// Draws it with text, lines and markers that grow with the font. It is blank while a prediction is being asked for.
class StepChart : public QWidget {
public:
    explicit StepChart(LessonGuide& guide);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LessonGuide& m_guide;
};

} // namespace ks::ui
