#pragma once

#include "core/authoring/draft.h"

#include <functional>

namespace ks {

/// A kernel file, as the user names it.
struct KernelFile {
    std::string path;
    std::string options;              ///< Its -I folders are relative to the present folder.
    std::vector<std::string> kernels; ///< Empty for all.
};

using Compiler = std::function<ProgramReport(const ProgramPlan&)>;

/// Builds the file, with guesses for any defines that it lacks, and guesses how to launch each kernel. Runs nothing.
/// Throws ProblemError.
Draft draftFrom(const KernelFile& file, const DeviceInfo& device, const Compiler& compile);

} // namespace ks
