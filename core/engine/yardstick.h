#pragma once

#include "core/engine/engine_context.h"

// The built-in yardstick tells what a device can deliver, with no profile. The context remembers what it finds.
namespace ks {

/// The sizes of data that it reads.
struct YardstickRange {
    double smallestBytes = 0;
    double largestBytes = 0;
};

YardstickRange yardstickRange(const DeviceInfo& device);

/// Goes through the yardstick's shapes `rounds` times, but only until one reaches `enough`, and gives the best rate
/// so far. 0 if it was stopped, or no shape has run.
double raiseYardstick(const EngineContext& context, Figure figure, double dataBytes, double enough, std::size_t rounds);

/// The best of its shapes on data that no cache holds, now or earlier, which it also stores. Empty if it is stopped or
/// fails.
std::optional<Throughput> timeAgain(const EngineContext& context);

/// The same, but from the store if it is there.
std::optional<Throughput> timedSpeed(const EngineContext& context);

} // namespace ks
