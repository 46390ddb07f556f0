#include "ui/panels/status_line.h"

#include "core/model/units.h"
#include "ui/models/qt_text.h"

namespace ks::ui {

StatusLine::StatusLine(EngineClient& engine, ExperimentSession& session)
    : m_engine(engine), m_session(session), m_text(new PlainLabel), m_remark(new PlainLabel({}, Tone::Good)),
      m_bar(new QProgressBar) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    m_text->setObjectName("Activity");
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->setAccessibleName("Progress");
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(180, 10);
    addWidget(m_text, 1);
    addPermanentWidget(m_remark);
    addPermanentWidget(m_bar);

    connect(&engine, &EngineClient::started, this, [this] {
        m_progress = {};
        m_sampling = false;
        m_remark->clear();
    });
    connect(&engine, &EngineClient::progressed, this, [this](const Progress& progress) {
        m_progress = progress;
        m_session.announceSoon();
    });
    connect(&engine, &EngineClient::finished, this, [this](bool stopped) {
        m_stopped = stopped;
        follow();
    });
    connect(&session, &ExperimentSession::samplesArrived, this, [this] { m_sampling = true; });
    connect(&session, &ExperimentSession::resultsChanged, this, &StatusLine::follow);
    follow();
}

void StatusLine::remark(const QString& text) {
    m_remark->setText(text);
}

void StatusLine::follow() {
    const auto count = [](std::size_t number) { return toQt(formatCount(static_cast<double>(number))); };
    const bool counted = m_engine.busy() && m_progress.total > 1;
    m_bar->setVisible(counted);
    if (counted) {
        m_bar->setMaximum(static_cast<int>(m_progress.total));
        m_bar->setValue(static_cast<int>(m_progress.done));
        m_text->setText(QString("%1 · %2 of %3 done")
                            .arg(toQt(m_progress.activity), count(m_progress.done), count(m_progress.total)));
    } else if (m_engine.busy() && m_sampling) {
        m_text->setText("Live: measuring " + toQt(m_session.focus().variant));
    } else if (m_engine.busy()) {
        m_text->setText(m_progress.activity.empty() ? "Starting…" : toQt(m_progress.activity));
    } else {
        const std::size_t points = m_session.run().points.size();
        const QString state = m_stopped ? "Stopped" : "Ready";
        m_text->setText(points == 0 ? state : state + " · " + count(points) + (points == 1 ? " point" : " points"));
    }
}

} // namespace ks::ui
