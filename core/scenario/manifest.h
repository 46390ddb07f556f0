#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/scenario_files.h"

namespace ks {

/// Reads and checks scenario.toml and the files that it names. Throws ProblemError.
Scenario loadManifest(std::string id, ScenarioFiles files);

} // namespace ks
