#pragma once

#include "core/authoring/drafting.h"
#include "core/authoring/polynomial.h"

namespace ks {

/// What sizes and groups stand for while the source is built to see its kernels.
inline constexpr double trialSize = 256;
inline constexpr double trialGroup = 16;

/// A program that builds, and the defines that were guessed for it.
struct BuiltSource {
    ProgramPlan program;
    ProgramReport report;
    std::vector<std::string> numbers; ///< Those of the defines that stand for a size or a count.
};

Polynomial defineValue(const std::string& name, const Polynomial& size, const Polynomial& group);

/// Adds the defines that the compiler misses until the program builds. Throws ProblemError if it never does.
BuiltSource buildWithGuesses(ProgramPlan program, const KernelFile& file, const DeviceInfo& device,
                             const Compiler& compile);

} // namespace ks
