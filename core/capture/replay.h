#pragma once

#include "core/capture/replay_sources.h"
#include "core/model/inspection.h"
#include "core/model/trace.h"

namespace ks {

/// A buffer with its files in the snapshot's folder.
struct ReplayBuffer {
    BufferPlan plan; ///< Its fill is what it held before the launch, or none if that would hide the kernel's work.
    std::shared_ptr<FileData> before;
    std::shared_ptr<FileData> after; ///< Null if the launch left it as it was.
    bool isWritable = false;
    bool anyOrder = false;
};

/// A snapshot in the terms of a manifest.
struct Replay {
    Snapshot snapshot;
    ReplaySources sources;
    KernelReport kernel{};
    KernelLaunch launch{};
    std::vector<ReplayBuffer> buffers{};
    DeclaredWork work{};
    double relativeTolerance = 0;
    double absoluteTolerance = 0;
    bool mayRegroup = false; ///< Another work-group size can be tried without danger.
    bool cooperates = false;
    bool worksInPlace = false;
    bool onlyFills = false;
};

/// Reads the kernel's signature with `compile`, and learns in the simulator how it uses its buffers. Runs nothing on
/// the device. Throws ProblemError.
Replay replayOf(const Snapshot& snapshot, const std::filesystem::path& folder, const DeviceInfo& device,
                const Compiler& compile, const Tracer& simulate);

} // namespace ks
