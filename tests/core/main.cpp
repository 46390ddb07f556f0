#include <gmock/gmock.h>

#include <cstdlib>

/// PoCL and LLVM keep their allocations until the process ends.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libOpenCL\n";
}

int main(int argc, char** argv) {
    // Property tests draw the same cases each time, unless RC_PARAMS asks for others.
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
