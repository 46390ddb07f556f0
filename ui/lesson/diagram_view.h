#pragma once

#include "ui/lesson/lesson_guide.h"

#include <QWidget>

namespace ks::ui {

/// The lesson's diagram at the present controls, sized by its font. It hides itself while there is none.
class DiagramView : public QWidget {
public:
    explicit DiagramView(LessonGuide& guide);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();

    /// A narrow pane keeps room for three, so that nothing jumps when the caption changes.
    [[nodiscard]] int captionLines() const;

    LessonGuide& m_guide;
};

} // namespace ks::ui
