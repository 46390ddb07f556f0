#include "core/runner/server.h"
#include "core/simulator/simulator.h"
#include "core/system/system.h"

#include <cstdlib>

int main() {
    ks::disableCoreDumps();
    // Oclgrind would otherwise list every work-group of a launch before any is chosen.
    setenv("OCLGRIND_QUICK", "1", 1);
    ks::Simulator simulator;
    ks::serveRequests(
        [&](const ks::RunnerRequest& request, const ks::Reply& reply, const ks::Cancellation& cancellation) {
            if (const auto* trace = std::get_if<ks::TraceRequest>(&request))
                reply(simulator.trace(*trace, cancellation));
            else if (const auto* inspection = std::get_if<ks::Inspection>(&request))
                reply(simulator.compile(inspection->program));
        });
}
