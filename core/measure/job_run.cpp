#include "core/measure/job_run.h"

#include "core/measure/guards.h"
#include "core/measure/trial.h"

#include <algorithm>

namespace ks {
namespace {

class Abandoned : public std::exception {};

class JobRun {
public:
    JobRun(DeviceState& state, const Job& job, const JobSink& sink, const Cancellation& cancellation)
        : m_state(state), m_job(job), m_sink(sink), m_cancellation(cancellation) {}

    void run() {
        m_state.keepOnly(m_job.plans);

        for (std::size_t plan = 0; plan < m_job.plans.size(); ++plan)
            attempt(plan, [&] { prepare(plan); });
        while (!m_trials.empty() && m_state.isCold())
            attempt(m_trials.begin()->first, [&] { warmClocks(m_trials.begin()->first); });
        while (!m_trials.empty())
            sampleOneRound();
    }

    [[nodiscard]] const PlanBusy& busy() const { return m_busy; }

private:
    void enter(std::size_t plan, Phase phase, double allowanceSeconds) {
        if (m_cancellation.requested())
            throw Abandoned();
        // A pass of many short launches would otherwise send a message for each.
        constexpr double quietSeconds = 0.05;
        if (plan == m_busy.plan && phase == m_busy.phase && hostSeconds() - m_reportedAt < quietSeconds)
            return;
        m_busy = {plan, phase, allowanceSeconds};
        m_reportedAt = hostSeconds();
        m_sink(m_busy);
    }

    template <typename Work>
    void attempt(std::size_t plan, const Work& work) {
        std::optional<PlanEnded> failed;
        try {
            work();
        } catch (const PlanFailure& failure) {
            m_state.device().finish();
            m_trials.erase(plan);
            failed = {
                .plan = plan, .status = failure.status(), .note = failure.what(), .groupLimit = failure.groupLimit()};
        }
        if (std::string log = m_state.device().takeBuildLog(); !log.empty())
            m_sink(JobLogged{std::move(log)});
        if (failed)
            m_sink(std::move(*failed));
    }

    void prepare(std::size_t plan) {
        enter(plan, Phase::Building, housekeepingAllowanceSeconds);
        Trial& trial = m_trials.try_emplace(plan, m_state, m_job.plans[plan], m_job.rule).first->second;
        std::optional<double> launchedAt;
        const Verified verified = trial.verify([&](Phase phase) {
            // The check's launches warm the device too, which saves a slow kernel a whole launch.
            if (launchedAt)
                m_state.noteActivitySince(*launchedAt);
            launchedAt = isLaunch(phase) ? std::optional(hostSeconds()) : std::nullopt;
            enter(plan, phase, isLaunch(phase) ? m_job.rule.timeoutSeconds : housekeepingAllowanceSeconds);
        });
        m_sink(PlanReady{plan, verified});
    }

    void warmClocks(std::size_t plan) {
        Trial& trial = m_trials.at(plan);
        enter(plan, Phase::Sampling, trial.turnAllowanceSeconds());
        const double start = hostSeconds();
        m_sink(PlanWarmingUp{plan, trial.warmUp()});
        m_state.noteActivitySince(start);
    }

    void sampleOneRound() {
        for (std::size_t plan = 0; plan < m_job.plans.size(); ++plan) {
            if (m_trials.contains(plan))
                attempt(plan, [&] { takeTurn(plan); });
        }
        const bool isPair = m_job.rule.pairSeconds > 0 && m_trials.size() == 2;
        if (isPair && !isPairSettled(m_trials.begin()->second.series(), m_trials.rbegin()->second.series(), m_job.rule))
            return;
        for (std::size_t plan = 0; plan < m_job.plans.size(); ++plan) {
            if (m_trials.contains(plan) && (isPair || isDone(m_trials.at(plan).series())))
                attempt(plan, [&] { conclude(plan); });
        }
    }

    void conclude(std::size_t plan) {
        Trial& trial = m_trials.at(plan);
        const auto goOn = [&] { enter(plan, Phase::Sampling, trial.turnAllowanceSeconds()); };
        goOn();
        if (Sensors* sensors = m_state.device().sensors(); sensors && m_job.rule.energySeconds > 0) {
            trial.measureEnergy(*sensors, goOn);
            m_lastSampled = plan;
            readSensors(trial);
        }
        m_sink(trial.conclude(plan));
        m_trials.erase(plan);
    }

    void readSensors(Trial& trial) {
        if (m_state.refreshSensors())
            m_sink(m_state.lastReading());
        trial.noteState(m_state.lastReading());
    }

    void takeTurn(std::size_t plan) {
        Trial& trial = m_trials.at(plan);
        enter(plan, Phase::Sampling, trial.turnAllowanceSeconds());
        const bool displaced = m_lastSampled != plan;
        m_lastSampled = plan;
        const double start = hostSeconds();
        m_sink(PlanSampled{plan, trial.takeTurn(displaced)});
        readSensors(trial);
        m_state.noteActivitySince(start);
    }

    [[nodiscard]] bool isDone(const Series& series) const {
        return judge(series, m_job.rule) != Verdict::Continue && std::ranges::none_of(m_trials, [&](const auto& rival) {
                   return mustKeepPace(series, rival.second.series(), m_job.rule);
               });
    }

    DeviceState& m_state;
    const Job& m_job;
    const JobSink& m_sink;
    const Cancellation& m_cancellation;
    std::map<std::size_t, Trial> m_trials;
    std::optional<std::size_t> m_lastSampled;
    PlanBusy m_busy;
    double m_reportedAt = 0;
};

} // namespace

bool runJob(DeviceState& state, const Job& job, const JobSink& sink, const Cancellation& cancellation) {
    JobRun run(state, job, sink, cancellation);
    try {
        run.run();
    } catch (const Abandoned&) {
        return true;
    } catch (const StrayWrite& stray) {
        sink(PlanEnded{.plan = run.busy().plan, .status = Status::Wrong, .note = stray.what(), .deviceLost = true});
        return false;
    }
    return true;
}

} // namespace ks
