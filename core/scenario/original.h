#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/scenario_files.h"

// A kernel with no reference is checked against itself as it was before it was edited.
namespace ks {

/// Holds a copy of each kernel file and header, under the same name.
inline constexpr std::string_view originalFolder = "original/";

/// The same steps from the files in `originalFolder`; empty if none of them is there.
std::optional<SequenceSpec> originalSteps(SequenceSpec steps, ScenarioFiles& files);

/// Says what a comparison with the original kernel, or with the very same kernel, can show.
void describeBasis(CheckPlan& check, const Sequence& checked);

} // namespace ks
