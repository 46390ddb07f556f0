#pragma once

#include "core/opencl/device_buffer.h"

namespace ks {

/// One parameter of a kernel, as the compiler describes it.
struct KernelParameter {
    enum class Kind { Buffer, Plain, Local, Unknown };

    std::string name;
    std::string typeName; ///< As written, typedefs included, without the pointer's star.
    Kind kind = Kind::Unknown;
    bool isConst = false;
};

std::vector<KernelParameter> signatureOf(const cl::Kernel& kernel);

/// Throws a PlanFailure that names the first argument that does not suit the kernel.
void requireMatch(const std::vector<KernelParameter>& signature, const KernelLaunch& launch, const BufferSet& buffers);

} // namespace ks
