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
    // To sort the platforms the loader would ask each for its devices, and one that dies there would hide them all.
    setenv("OCL_ICD_PLATFORM_SORT", "none", 0);
    ks::disableCoreDumps();
    ks::serveRequests();
}
