#include "core/model/run.h"
#include "core/runner/server.h"
#include "core/runner/system.h"

#include <fmt/core.h>

#include <cstdlib>

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        fmt::print(
            "kernelscope-runner {}\nRuns OpenCL kernels for kernelscope, which starts it and talks to it through "
            "standard input and output.\n",
            ks::programVersion());
        return EXIT_SUCCESS;
    }
    ks::keepPlatformsUnsorted();
    ks::disableCoreDumps();
    ks::serveRequests();
}
