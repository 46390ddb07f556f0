#pragma once

#include "core/engine/edit_coverage.h"
#include "core/engine/events.h"
#include "core/engine/requests.h"
#include "core/model/executor.h"
#include "core/model/trace.h"

#include <list>
#include <map>

namespace ks {

/// The best rate that one of the yardstick's metrics, or of the profile's, has shown.
struct Ceiling {
    double rate = 0;
    std::size_t tries = 0;
};

/// One point that the simulator has seen.
struct TracedPoint {
    std::string variant;
    LaunchPlan plan;
    Trace trace;
};

/// How much of a variant's edit one of its points runs. It is empty if the simulator cannot tell.
struct CoveredPoint {
    std::string variant;
    Settings settings;
    std::optional<EditCoverage> coverage;
};

/// What the engine has learnt of a device, kept from one request to the next.
struct DeviceKnowledge {
    std::map<std::pair<std::string, double>, Ceiling> ceilings; ///< By metric and size of the data.
    std::optional<double> lastLevelCacheBytes;
    ScenarioPtr tracedScenario; ///< Each edit makes another.
    std::list<TracedPoint> traced;
    std::vector<CoveredPoint> covered;
    std::unique_ptr<DeviceKnowledge> ofBaseline; ///< Holds the traces of the scenario that is measured against.
};

/// What a request works with, on the worker thread.
struct EngineContext {
    const DeviceInfo& device;
    Executor& executor;
    DeviceKnowledge& knowledge;
    const Cancellation& cancellation;
    EventSink sink;
    std::function<std::unique_ptr<Executor>()> makeExecutor{}; ///< A further one for the device, on any thread.
    Tracer simulate{};
    SimulatorFactory makeSimulator{};
    std::chrono::milliseconds yardstickDelay{}; ///< A build cannot be cancelled, so it waits for a control to rest.
};

} // namespace ks
