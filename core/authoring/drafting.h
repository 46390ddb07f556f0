#pragma once

#include "core/authoring/draft.h"
#include "core/model/trace.h"

namespace ks {

/// A kernel file, as the user names it.
struct KernelFile {
    std::string path;
    std::string options;              ///< Its -I folders are relative to the present folder.
    std::vector<std::string> kernels; ///< Empty for all.
};

/// Builds the file, with guesses for any defines that it lacks, and learns how to launch each kernel by running it in
/// the simulator. Nothing runs on the device. Throws ProblemError.
Draft draftFrom(const KernelFile& file, const DeviceInfo& device, const Compiler& compile, const Tracer& trace,
                const SimulatorFactory& makeSimulator);

} // namespace ks
