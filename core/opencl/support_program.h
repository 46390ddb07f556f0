#pragma once

#include "core/model/device.h"
#include "core/model/launch_plan.h"

namespace ks {

/// The text of support.cl.
extern const std::string_view supportSource;

std::size_t supportGroupSize(const DeviceInfo& device);

/// The program that fills and examines buffers of this type. Types of one size share one where they can, since a build
/// takes up to a second.
ProgramPlan supportProgram(ScalarType type, const DeviceInfo& device);

} // namespace ks
