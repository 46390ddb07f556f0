#include "ui/panels/log_pane.h"

#include <QFontDatabase>

#include <utility>

namespace ks::ui {

LogPane::LogPane() {
    setObjectName("Log");
    setAccessibleName("Log");
    setFrameShape(NoFrame);
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    setMaximumBlockCount(2000);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setPlaceholderText("The compiler's messages and kernels' printf appear here.");
    m_flusher.setSingleShot(true);
    m_flusher.setInterval(200);
    connect(&m_flusher, &QTimer::timeout, this, &LogPane::flush);
}

void LogPane::add(const QString& text) {
    constexpr qsizetype mostPending = 20000;
    m_pending += text.endsWith('\n') ? text : text + '\n';
    if (m_pending.size() > mostPending)
        m_pending = "…\n" + m_pending.right(mostPending / 2);
    if (isVisible() && !m_flusher.isActive())
        m_flusher.start();
}

void LogPane::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    flush();
}

void LogPane::flush() {
    if (!m_pending.isEmpty())
        appendPlainText(std::exchange(m_pending, {}).chopped(1));
}

} // namespace ks::ui
