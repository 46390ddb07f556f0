#pragma once

#include "core/opencl/opencl_executor.h"
#include "core/scenario/scenario.h"

#include <string>
#include <vector>

namespace ks::test {

/// A variant planned at some settings.
struct SmallPoint {
    std::string variant;
    Settings settings;
    DeviceKind plannedFor = DeviceKind::Cpu;
    LaunchPlan plan;
};

/// The CPU, since a test's kernel may be faulty. Throws std::runtime_error if there is none.
DeviceInfo testDevice(OpenClExecutor& executor);

/// Every variant at `assignments`, which reads "size=37 tile=8", or only the one that "variant=tiled" names. Manifests
/// give CPUs and GPUs different launch shapes, so the device is planned for as both. Throws std::runtime_error if a
/// point is refused.
std::vector<SmallPoint> smallPoints(const Scenario& scenario, DeviceInfo device, const std::string& assignments);

} // namespace ks::test
