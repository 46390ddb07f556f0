#pragma once

#include "core/scenario/manifest_context.h"

namespace ks {

/// Reads [[metrics]]. `scenario` must have its parameters and variants.
std::vector<MetricSpec> readMetrics(const ManifestContext& context, const Scenario& scenario);

} // namespace ks
