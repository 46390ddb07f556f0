#include "core/opencl/support_program.h"

#include <algorithm>
#include <bit>

namespace ks {

std::size_t supportGroupSize(const DeviceInfo& device) {
    return device.kind == DeviceKind::Cpu
               ? 1
               : std::bit_floor(std::min<std::size_t>({128, device.maxGroupSize, device.maxGroupExtent[0]}));
}

ProgramPlan supportProgram(ScalarType type, const DeviceInfo& device) {
    const std::map<std::size_t, std::string> bits{{1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}};
    ProgramPlan plan{.file = "support.cl",
                     .source = std::string(supportSource),
                     .defines = {{"BITS", bits.at(sizeOf(type))}, {"GROUP", std::to_string(supportGroupSize(device))}}};
    if (isFloating(type))
        plan.defines["REAL"] = type == ScalarType::Double ? "double" : "float";
    if (type == ScalarType::Half || type == ScalarType::Double)
        plan.defines[type == ScalarType::Half ? "HALF" : "DOUBLE"] = "";
    if (device.kind == DeviceKind::Cpu)
        plan.defines["CPU"] = "";
    return plan;
}

} // namespace ks
