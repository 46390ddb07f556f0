#pragma once

#include <QPlainTextEdit>
#include <QTimer>

namespace ks::ui {

/// Build logs, kernels' printf and problems. A kernel that prints without end costs bounded time and memory.
class LogPane : public QPlainTextEdit {
public:
    LogPane();

    void add(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void flush();

    QString m_pending;
    QTimer m_flusher;
};

} // namespace ks::ui
