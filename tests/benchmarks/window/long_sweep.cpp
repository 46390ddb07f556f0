#include "tests/benchmarks/window/rig.h"

#include "core/model/units.h"

#include <fmt/core.h>

namespace ks::ui {
namespace {

/// A kernel so short that the window and the engine are what is measured.
ScenarioPtr scenarioOfPoints(int points) {
    std::string values;
    for (int value = 1; value <= points; ++value)
        values += fmt::format("{},", value);
    const std::string manifest = fmt::format(R"(format = 1
title = "{0} points"
parameters.value.values = [{1}]
buffers.out = {{ type = "uint", count = 1024 }}
check = {{ buffer = "out", expect = "value" }}
[[variants]]
name = "fill"
source = "fill.cl"
kernel = "fill"
args = ["out", {{ uint = "value" }}]
global = [1024]
bytes = 4096
)",
                                             points, values);
    return scenarioFromFiles(
        fmt::format("points-{}", points),
        {{std::string(manifestFileName), manifest},
         {"fill.cl", "kernel void fill(global uint* out, uint value) { out[get_global_id(0)] = value; }"}});
}

} // namespace

void measureLongSweep(Rig& rig) {
    // The first, short sweep builds the kernel and warms the window.
    for (const int points : {100, 1000, 10000}) {
        rig.session.open(scenarioOfPoints(points));
        rig.session.setMode(Mode::Sweep);
        rig.session.setOptions({.budgetSeconds = 0.001});
        Rig::runFor(0.2);
        rig.takeStall();
        const double memoryBefore = residentMebibytes();
        QElapsedTimer timer;
        timer.start();
        rig.session.measure();
        rig.runUntilIdle(1800);
        const double seconds = secondsOf(timer);
        const double bytes = (residentMebibytes() - memoryBefore) * 0x1p20;
        for (int move = 1; move <= 10; ++move) {
            rig.session.setValue("value", 1.0 * move * points / 10);
            Rig::runFor(0.1);
        }
        const std::vector<PointResult>& results = rig.session.run().points;
        fmt::print("sweep of {} points, {} verified: {} and {} per point; longest stall {}\n", results.size(),
                   std::ranges::count(results, Verified::Yes, &PointResult::verified), formatTime(seconds / points),
                   formatSize(bytes / points), describe(rig.takeStall()));
    }
}

} // namespace ks::ui
