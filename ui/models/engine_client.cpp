#include "ui/models/engine_client.h"

#include "ui/models/qt_text.h"

#include <utility>

namespace ks::ui {

EngineClient::EngineClient(ExecutorFactory executors) : m_executors(std::move(executors)) {
    m_poll.setInterval(10);
    connect(&m_poll, &QTimer::timeout, this, &EngineClient::drain);
}

Engine& EngineClient::engineFor(const std::string& runner) {
    if (!m_poll.isActive())
        m_poll.start();
    return m_engines.try_emplace(runner, m_executors).first->second;
}

void EngineClient::start(Request request, EventSink sink) {
    if (const EventSink replaced = std::exchange(m_sink, nullptr))
        replaced(Finished{.stopped = true});
    const std::string before = std::exchange(m_runner, runnerOf(request));
    if (before != m_runner && m_engines.contains(before) && m_current != 0)
        m_engines.at(before).stop();
    m_sink = std::move(sink);
    m_current = engineFor(m_runner).start(std::move(request));
    Q_EMIT started();
}

void EngineClient::stop() {
    if (busy())
        engineFor(m_runner).stop();
}

void EngineClient::abandon() {
    const EventSink abandoned = std::exchange(m_sink, nullptr);
    if (!abandoned)
        return;
    abandoned(Finished{.stopped = true});
    // Another request often follows at once, and replacing a request is gentler on the runner than stopping it.
    QTimer::singleShot(0, this, [this] {
        if (busy())
            return;
        if (std::exchange(m_current, 0) != 0)
            engineFor(m_runner).stop();
        Q_EMIT finished(true);
    });
}

void EngineClient::connectTo(const std::string& runner, EventSink sink) {
    disconnectFrom(runner);
    m_connecting[runner] = std::move(sink);
    engineFor(runner).start(ListDevicesRequest{runner});
}

void EngineClient::disconnectFrom(const std::string& runner) {
    if (runner == m_runner) {
        m_current = 0;
        abandon();
    }
    m_connecting.erase(runner);
    m_engines.erase(runner);
}

void EngineClient::drain() {
    if (busy())
        drainRequest();
    for (const auto& [runner, sink] : std::map(m_connecting))
        drainConnection(runner);
    if (!busy() && m_connecting.empty())
        m_poll.stop();
}

void EngineClient::drainRequest() {
    // A sink may start another request, so the runner and the id are compared afresh for each event.
    const std::string runner = m_runner;
    for (auto& [run, event] : engineFor(runner).takeEvents()) {
        if (runner != m_runner || run != m_current || !busy())
            continue;
        if (const auto* progress = std::get_if<Progress>(&event)) {
            Q_EMIT progressed(*progress);
        } else if (const auto* log = std::get_if<Logged>(&event)) {
            Q_EMIT logged(toQt(log->text));
        } else if (const auto* end = std::get_if<Finished>(&event)) {
            std::exchange(m_sink, nullptr)(*end);
            if (!busy())
                Q_EMIT finished(end->stopped);
        } else {
            const EventSink sink = m_sink;
            sink(std::move(event));
        }
    }
}

void EngineClient::drainConnection(const std::string& runner) {
    const EventSink sink = m_connecting.at(runner);
    for (auto& [run, event] : engineFor(runner).takeEvents()) {
        if (const auto* log = std::get_if<Logged>(&event))
            Q_EMIT logged(toQt(log->text));
        if (std::holds_alternative<Finished>(event))
            m_connecting.erase(runner);
        sink(std::move(event));
    }
}

} // namespace ks::ui
