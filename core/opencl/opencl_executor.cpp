#include "core/opencl/opencl_executor.h"

#include "core/opencl/devices.h"
#include "core/opencl/inspect.h"
#include "core/opencl/job_run.h"
#include "core/opencl/workbench.h"

#include <fmt/core.h>

namespace ks {
namespace {

OpenClExecutor::Contents contentsOf(const BufferSet& buffers) {
    OpenClExecutor::Contents contents;
    for (const auto& [name, buffer] : buffers) {
        buffer->copyHostToTwin();
        contents[name] = buffer->read(0, buffer->plan().bytes());
    }
    return contents;
}

} // namespace

OpenClExecutor::OpenClExecutor() = default;
OpenClExecutor::~OpenClExecutor() = default;

void OpenClExecutor::listPlatforms(unsigned first, const std::function<void(unsigned)>& before,
                                   const std::function<void(DeviceListing)>& after) {
    try {
        const std::size_t count = installedPlatforms().size();
        for (unsigned platform = first; platform < count; ++platform) {
            before(platform);
            after(describePlatform(platform));
        }
    } catch (const cl::Error& error) {
        after({.warnings = {fmt::format("The OpenCL platforms cannot be listed: {}.", describe(error))}});
    }
}

DeviceListing OpenClExecutor::listDevices(const Cancellation& /*cancellation*/) {
    DeviceListing all;
    listPlatforms(
        0, [](unsigned) {}, [&](const DeviceListing& listing) { all.append(listing); });
    return all;
}

void OpenClExecutor::measure(const Job& job, const JobSink& sink, const Cancellation& cancellation) {
    runJob(m_bench, job, sink, cancellation);
}

ProgramReport OpenClExecutor::inspect(const Inspection& inspection, const Cancellation& /*cancellation*/) {
    try {
        return inspectProgram(useDevice(m_bench, inspection.device).session(), inspection);
    } catch (const cl::Error& error) {
        m_bench.reset();
        return {.failure = fmt::format("{} while building.", describe(error))};
    }
}

OpenClExecutor::Snapshot OpenClExecutor::snapshot(const DeviceAddress& device, const LaunchPlan& plan) {
    useDevice(m_bench, device).keepOnly({&plan, 1});
    Snapshot snapshot;
    if (plan.check)
        snapshot.expected = contentsOf(m_bench->expectedFor(plan, *plan.check, [](Phase) {}));
    const BufferSet buffers = m_bench->buffersFor(plan);
    m_bench->restore(buffers);
    snapshot.before = contentsOf(buffers);
    BoundSequence(m_bench->session(), plan.sequence, buffers).runStepwise([] {});
    snapshot.after = contentsOf(buffers);
    return snapshot;
}

} // namespace ks
