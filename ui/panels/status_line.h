#pragma once

#include "ui/models/experiment_session.h"
#include "ui/panels/plain_label.h"

#include <QProgressBar>
#include <QStatusBar>

namespace ks::ui {

/// What the engine is doing, and how far it has come.
class StatusLine : public QStatusBar {
public:
    StatusLine(EngineClient& engine, ExperimentSession& session);

    /// A remark that stays until the next request.
    void remark(const QString& text);

private:
    void follow();

    EngineClient& m_engine;
    ExperimentSession& m_session;
    Progress m_progress;
    bool m_sampling = false;
    bool m_stopped = false;
    PlainLabel* m_text;
    PlainLabel* m_remark;
    QProgressBar* m_bar;
};

} // namespace ks::ui
