#pragma once

#include "core/engine/events.h"
#include "core/engine/requests.h"
#include "core/model/executor.h"

#include <chrono>
#include <memory>

namespace ks {

/// Makes the executor for a runner command. It is called on the thread that will use it.
using ExecutorFactory = std::function<std::unique_ptr<Executor>(const std::string& runnerCommand)>;

/// Executors in helper processes; an empty command starts the kernelscope-runner beside this program.
ExecutorFactory runnerExecutors();

/// OpenCL on the worker thread itself, for debuggers and Oclgrind. Nothing survives a crash or an endless kernel.
ExecutorFactory inProcessExecutors();

/// Carries out one request at a time on a worker thread. No call blocks, unless it says so.
class Engine {
public:
    explicit Engine(ExecutorFactory executors = runnerExecutors());
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Replaces the request in hand, whose remaining events still arrive under its own id.
    RunId start(Request request);

    /// Ends the request in hand, and its runner if that is busy with a long kernel.
    void stop();

    /// The events since the last call. Blocks for up to `patience` while there is none.
    std::vector<TaggedEvent> takeEvents(std::chrono::milliseconds patience = {});

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace ks
