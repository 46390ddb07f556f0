#include <gmock/gmock.h>

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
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

#ifdef __SANITIZE_THREAD__
/// QProcess starts a child with a clone that shares memory. ThreadSanitizer takes that for a fork, and from then on
/// takes the parent for the child. A true fork does the same job.
extern "C" int clone(int (*child)(void*), void* /*stack*/, int /*flags*/, void* argument, ...) noexcept {
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    const pid_t process = fork();
    if (process == 0)
        _exit(child(argument));
    *processDescriptor = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
    return process;
}
#endif
