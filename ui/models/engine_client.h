#pragma once

#include "core/engine/engine.h"

#include <QTimer>

namespace ks::ui {

/// The engine, seen from the window's thread. Events reach whoever made the present request; older ones are dropped.
class EngineClient : public QObject {
    Q_OBJECT

public:
    explicit EngineClient(ExecutorFactory executors);

    /// `sink` gets exactly one Finished, at once and as stopped if a later request takes this one's place.
    void start(Request request, EventSink sink);

    /// Ends the request; the points that it has finished still arrive.
    void stop();

    /// Ends the request, and hears no more of it.
    void abandon();

    [[nodiscard]] bool busy() const { return m_sink != nullptr; }

Q_SIGNALS:
    void started();
    void progressed(const ks::Progress& progress);
    void logged(const QString& text);
    void finished(bool stopped);

private:
    void drain();

    Engine m_engine;
    QTimer m_poll;
    RunId m_current = 0;
    EventSink m_sink;
};

} // namespace ks::ui
