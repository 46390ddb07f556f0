#include "core/engine/engine.h"

#include "core/engine/check.h"
#include "core/engine/compiling.h"
#include "core/engine/explaining.h"
#include "core/engine/live.h"
#include "core/engine/profile.h"
#include "core/engine/sweep.h"
#include "core/engine/tuning/tune.h"
#include "core/engine/yardstick.h"
#include "core/model/overloaded.h"
#include "core/opencl/opencl_executor.h"
#include "core/runner/supervision/runner_executor.h"
#include "core/runner/supervision/simulator_client.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace ks {
namespace {

using namespace std::chrono_literals;

/// A runner that is only compiling is worth waiting for, since a new one must fill its buffers again.
constexpr auto patienceWhenReplaced = 3000ms;
constexpr auto patienceWhenStopped = 300ms;

} // namespace

class Engine::Worker {
public:
    explicit Worker(ExecutorFactory executors) : m_makeExecutor(std::move(executors)), m_thread([this] { serve(); }) {}

    ~Worker() {
        {
            const std::scoped_lock lock(m_mutex);
            m_closing = true;
            withdraw(0ms);
        }
        m_requestArrived.notify_one();
        m_thread.join();
    }

    RunId start(Request request) {
        const std::scoped_lock lock(m_mutex);
        withdraw(patienceWhenReplaced);
        m_waiting = Task{++m_lastId, std::move(request)};
        m_requestArrived.notify_one();
        return m_lastId;
    }

    void stop() {
        const std::scoped_lock lock(m_mutex);
        withdraw(patienceWhenStopped);
    }

    std::vector<TaggedEvent> takeEvents(std::chrono::milliseconds patience) {
        std::unique_lock lock(m_mutex);
        if (patience > 0ms)
            m_eventArrived.wait_for(lock, patience, [this] { return !m_events.empty(); });
        return std::exchange(m_events, {});
    }

private:
    struct Task {
        RunId id = 0;
        Request request;
    };

    /// Needs the mutex.
    void withdraw(std::chrono::milliseconds patience) {
        m_cancellation->request(patience);
        if (m_waiting)
            m_events.push_back({m_waiting->id, Finished{.stopped = true}});
        m_waiting.reset();
        m_eventArrived.notify_all();
    }

    void post(RunId id, Event event) {
        const std::scoped_lock lock(m_mutex);
        m_events.push_back({id, std::move(event)});
        m_eventArrived.notify_all();
    }

    std::optional<Task> nextTask() {
        std::unique_lock lock(m_mutex);
        m_requestArrived.wait(lock, [this] { return m_waiting || m_closing; });
        m_cancellation = std::make_unique<Cancellation>();
        return std::exchange(m_waiting, std::nullopt);
    }

    void serve() {
        while (const std::optional<Task> task = nextTask()) {
            Finished finished;
            try {
                carryOut(task->request, [&](Event event) { post(task->id, std::move(event)); });
            } catch (const ProblemError& error) {
                finished.problem = error.problem();
            } catch (const std::exception& error) {
                finished.problem = {std::string("Internal error: ") + error.what(), "Please report it, with the log."};
            }
            finished.stopped = m_cancellation->requested();
            post(task->id, std::move(finished));
        }
        // Their processes belong to this thread.
        m_executors.clear();
        m_simulator.reset();
    }

    Executor& executorFor(const std::string& runner) {
        std::unique_ptr<Executor>& executor = m_executors[runner];
        if (!executor)
            executor = m_makeExecutor(runner);
        return *executor;
    }

    SimulatorCalls callsOf(const std::shared_ptr<SimulatorClient>& simulator) {
        return {[this, simulator](const TraceRequest& trace) { return simulator->trace(trace, *m_cancellation); },
                [this, simulator](const ProgramPlan& program) { return simulator->compile(program, *m_cancellation); }};
    }

    void carryOut(const Request& request, const EventSink& sink) {
        const auto labFor = [&](const DeviceInfo& device) {
            return EngineContext{device,
                                 executorFor(device.address.runner),
                                 m_knowledge[device.address],
                                 *m_cancellation,
                                 sink,
                                 [&] { return m_makeExecutor(device.address.runner); },
                                 callsOf(m_simulator).trace,
                                 [this] { return callsOf(std::make_shared<SimulatorClient>()); }};
        };
        std::visit(
            Overloaded{[&](const ListDevicesRequest& list) {
                           // Whatever follows needs these, and reading them takes about as long as a driver's start.
                           const auto reading = std::async(std::launch::async, builtInScenarios);
                           Executor& executor = executorFor(list.runner);
                           executor.connect([&](std::string line) { sink(Logged{std::move(line)}); }, *m_cancellation);
                           DeviceListing listing = executor.listDevices(*m_cancellation);
                           for (DeviceInfo& device : listing.devices) {
                               if (device.mayDriveDisplay)
                                   device.speed = timedSpeed(labFor(device)).value_or(device.speed);
                           }
                           // With no device at all, a hint is the likely reason.
                           if (listing.devices.empty())
                               std::ranges::copy(std::exchange(listing.hints, {}),
                                                 std::back_inserter(listing.warnings));
                           if (!m_cancellation->requested())
                               sink(DevicesListed{std::move(listing.devices), std::move(listing.warnings),
                                                  std::move(listing.hints)});
                       },
                       [&](const SweepRequest& sweep) { runSweep(labFor(sweep.setup.device), sweep); },
                       [&](const LiveRequest& live) { runLive(labFor(live.setup.device), live); },
                       [&](const TuneRequest& tune) { runTune(labFor(tune.setup.device), tune); },
                       [&](const DraftRequest& draft) { runDraft(labFor(draft.device), draft); },
                       [&](const CodeRequest& code) { runListings(labFor(code.setup.device), code); },
                       [&](const CheckRequest& check) { runCheck(labFor(check.points.setup.device), check); },
                       [&](const ExplainRequest& explain) { runExplain(labFor(explain.setup.device), explain); },
                       [&](const ProfileRequest& profile) { runProfile(labFor(profile.device), builtInScenarios()); }},
            request);
    }

    // Only the worker thread uses these.
    ExecutorFactory m_makeExecutor;
    std::map<std::string, std::unique_ptr<Executor>> m_executors;
    std::shared_ptr<SimulatorClient> m_simulator = std::make_shared<SimulatorClient>();
    std::map<DeviceAddress, DeviceKnowledge> m_knowledge;

    std::mutex m_mutex;
    std::condition_variable m_requestArrived;
    std::condition_variable m_eventArrived;
    std::optional<Task> m_waiting;
    std::unique_ptr<Cancellation> m_cancellation = std::make_unique<Cancellation>(); ///< Replaced only by the worker.
    std::vector<TaggedEvent> m_events;
    RunId m_lastId = 0;
    bool m_closing = false;

    std::thread m_thread;
};

ExecutorFactory runnerExecutors() {
    return [](const std::string& command) { return std::make_unique<RunnerExecutor>(command); };
}

ExecutorFactory inProcessExecutors() {
    return [](const std::string&) { return std::make_unique<OpenClExecutor>(); };
}

Engine::Engine(ExecutorFactory executors) : m_worker(std::make_unique<Worker>(std::move(executors))) {}
Engine::~Engine() = default;

RunId Engine::start(Request request) {
    return m_worker->start(std::move(request));
}

void Engine::stop() {
    m_worker->stop();
}

std::vector<TaggedEvent> Engine::takeEvents(std::chrono::milliseconds patience) {
    return m_worker->takeEvents(patience);
}

} // namespace ks
