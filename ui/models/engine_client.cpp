#include "ui/models/engine_client.h"

#include "ui/models/qt_text.h"

#include <utility>

namespace ks::ui {

EngineClient::EngineClient(ExecutorFactory executors) : m_engine(std::move(executors)) {
    m_poll.setInterval(10);
    connect(&m_poll, &QTimer::timeout, this, &EngineClient::drain);
}

void EngineClient::start(Request request, EventSink sink) {
    if (const EventSink replaced = std::exchange(m_sink, nullptr))
        replaced(Finished{.stopped = true});
    m_sink = std::move(sink);
    m_current = m_engine.start(std::move(request));
    if (!m_poll.isActive())
        m_poll.start();
    Q_EMIT started();
}

void EngineClient::stop() {
    if (busy())
        m_engine.stop();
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
        m_engine.stop();
        m_poll.stop();
        Q_EMIT finished(true);
    });
}

void EngineClient::drain() {
    // A sink may start another request, so the id is compared afresh for each event.
    for (auto& [run, event] : m_engine.takeEvents()) {
        if (run != m_current || !busy())
            continue;
        if (const auto* progress = std::get_if<Progress>(&event)) {
            Q_EMIT progressed(*progress);
        } else if (const auto* log = std::get_if<Logged>(&event)) {
            Q_EMIT logged(toQt(log->text));
        } else if (const auto* end = std::get_if<Finished>(&event)) {
            m_poll.stop();
            std::exchange(m_sink, nullptr)(*end);
            if (!busy())
                Q_EMIT finished(end->stopped);
        } else {
            const EventSink sink = m_sink;
            sink(std::move(event));
        }
    }
}

} // namespace ks::ui
