#pragma once

#include "core/engine/engine.h"

#include <QTimer>

namespace ks::ui {

/// The engines, seen from the window's thread. Events reach whoever made the present request; older ones are dropped.
/// Each runner has an engine of its own, so one that waits in a cluster's queue holds up no other.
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

    /// Starts a runner and lists its devices, beside the present request. `sink` gets every event, the log included.
    void connectTo(const std::string& runner, EventSink sink);

    /// Ends a runner, and whatever it was doing.
    void disconnectFrom(const std::string& runner);

Q_SIGNALS:
    void started();
    void progressed(const ks::Progress& progress);
    void logged(const QString& text);
    void finished(bool stopped);

private:
    Engine& engineFor(const std::string& runner);
    void drain();
    void drainRequest();
    void drainConnection(const std::string& runner);

    ExecutorFactory m_executors;
    std::map<std::string, Engine> m_engines;
    std::map<std::string, EventSink> m_connecting;
    QTimer m_poll;
    std::string m_runner;
    RunId m_current = 0;
    EventSink m_sink;
};

} // namespace ks::ui
