#pragma once

#include "core/model/inspection.h"
#include "core/opencl/device_buffer.h"

namespace ks {

struct KernelName {
    std::string written;
    std::string drivers;
};

std::vector<KernelName> kernelNamesOf(const cl::Program& program);
std::vector<KernelParameter> signatureOf(const cl::Kernel& kernel);

/// Throws a PlanFailure that names the first argument that does not suit the kernel.
void requireMatch(const std::vector<KernelParameter>& signature, const KernelLaunch& launch, const BufferSet& buffers,
                  const DeviceInfo& device);

} // namespace ks
