#pragma once

#include "ui/models/experiment_session.h"

#include <QWidget>

namespace ks::ui {

/// A widget that shows the session's results. It is refreshed when they change, and costs nothing while it is hidden.
class SessionView : public QWidget {
public:
    explicit SessionView(ExperimentSession& session) : m_session(session) {
        connect(&session, &ExperimentSession::resultsChanged, this, [this] {
            if (isVisible())
                refresh();
        });
    }

protected:
    virtual void refresh() = 0;

    [[nodiscard]] ExperimentSession& session() const { return m_session; }

    /// Moves the controls to a point of the session's run.
    void focusPoint(std::size_t index) {
        if (const Run& run = m_session.run(); index < run.points.size())
            m_session.setFocus({run.points[index].variant, run.points[index].settings});
    }

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    ExperimentSession& m_session;
};

} // namespace ks::ui
