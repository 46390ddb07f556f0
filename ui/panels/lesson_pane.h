#pragma once

#include "ui/models/experiment_session.h"

#include <QTextBrowser>

namespace ks::ui {

/// The open scenario's lesson.md.
class LessonPane : public QTextBrowser {
public:
    explicit LessonPane(ExperimentSession& session);

    /// A lesson is somebody's text, and may not pull in this machine's files.
    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showLesson();
    void styleBlocks();

    ExperimentSession& m_session;
};

} // namespace ks::ui
