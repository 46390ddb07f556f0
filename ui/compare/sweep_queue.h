#pragma once

#include "core/report/saved_run.h"
#include "ui/models/engine_client.h"

#include <deque>

namespace ks::ui {

/// Measures sweeps in turn, apart from the open experiment. Stop, or measuring something else, ends them all and keeps
/// the points so far.
class SweepQueue : public QObject {
    Q_OBJECT

public:
    struct Job {
        SweepRequest request;
        Focus focus; ///< The saved run's focus will be the point nearest to it.
    };

    explicit SweepQueue(EngineClient& engine) : m_engine(engine) {}

    void start(std::deque<Job> jobs);

Q_SIGNALS:
    void measured(const ks::SavedRun& saved);
    void failed(const ks::Problem& problem);

private:
    void startNext();
    void finish(const Job& job, const Run& run, const Finished& end);

    EngineClient& m_engine;
    std::deque<Job> m_jobs;
};

} // namespace ks::ui
