#pragma once

#include "core/model/cancellation.h"
#include "core/model/trace.h"

namespace ks {

/// Runs plans in Oclgrind, in this process. Its LLVM must not share a process with a driver's, so only
/// kernelscope-simulator uses it.
class Simulator {
public:
    Simulator();
    ~Simulator();
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;

    /// Simulates each distinct step once, in order. References are not run.
    Trace trace(const TraceRequest& request, const Cancellation& cancellation);

    ProgramReport compile(const ProgramPlan& program);

private:
    struct Oclgrind;
    std::unique_ptr<Oclgrind> m_oclgrind;
};

} // namespace ks
