#pragma once

#include "ui/lesson/page_view.h"

#include <QComboBox>

namespace ks::ui {

/// The open scenario's lesson, a page at a time, over its diagram.
class LessonPane : public QWidget {
public:
    explicit LessonPane(ExperimentSession& session);

    [[nodiscard]] LessonGuide& guide() { return m_guide; }
    [[nodiscard]] PageText& text() const { return m_page->text(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QPushButton* addButton(const QString& name, const QString& help, const std::function<void()>& act);
    void follow();

    LessonGuide m_guide;
    QComboBox* m_contents;
    PageView* m_page;
    QWidget* m_buttons;
    QPushButton* m_back;
    QPushButton* m_again;
    QPushButton* m_next;
};

/// Covers `results` while the lesson asks for a prediction.
void hideWhileAsking(QWidget& results, LessonGuide& guide, const QString& words);

} // namespace ks::ui
