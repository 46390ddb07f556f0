#pragma once

#include "core/language/syntax.h"
#include "core/model/inspection.h"

#include <CL/cl.h>

// From OpenCL's description of a kernel's parameter to ours. Nothing here calls a driver, so the simulator uses it too.
namespace ks {

struct ParameterQualifiers {
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_type_qualifier type;
    cl_kernel_arg_access_qualifier access;
};

inline KernelParameter::Kind kindOf(cl_kernel_arg_address_qualifier space, const std::string& typeName) {
    using Kind = KernelParameter::Kind;
    if (typeName == "sampler_t")
        return Kind::Sampler;
    if (typeName.starts_with("image") && typeName.ends_with("_t"))
        return Kind::Image;
    if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        return Kind::Plain;
    return space == CL_KERNEL_ARG_ADDRESS_LOCAL ? Kind::Local : Kind::Buffer;
}

inline KernelParameter parameterOf(std::string_view name, const std::string& type, const ParameterQualifiers& given) {
    const std::string typeName = typeNameIn(tokensOf(type));
    return {.name = nameAsWritten(name),
            .typeName = typeName,
            .kind = kindOf(given.space, typeName),
            .isConst = given.space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (given.type & CL_KERNEL_ARG_TYPE_CONST) != 0 ||
                       given.access == CL_KERNEL_ARG_ACCESS_READ_ONLY,
            .inConstantMemory = given.space == CL_KERNEL_ARG_ADDRESS_CONSTANT};
}

} // namespace ks
