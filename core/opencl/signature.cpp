#include "core/opencl/signature.h"

#include "core/model/overloaded.h"
#include "core/model/text.h"

#include <fmt/core.h>

namespace ks {
namespace {

using Kind = KernelParameter::Kind;

KernelParameter describeParameter(const cl::Kernel& kernel, cl_uint index) {
    try {
        const cl_kernel_arg_address_qualifier space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
        const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index);
        const Kind pointer = space == CL_KERNEL_ARG_ADDRESS_LOCAL ? Kind::Local : Kind::Buffer;
        return {.name = std::string(trimmed(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index))),
                .typeName = std::string(trimmed(type.substr(0, type.find('*')))),
                .kind = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Kind::Plain : pointer,
                .isConst = space == CL_KERNEL_ARG_ADDRESS_CONSTANT ||
                           (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST) != 0};
    } catch (const cl::Error& error) {
        if (error.err() != CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
            throw;
        return {.name = std::to_string(index + 1)};
    }
}

std::string describeUse(Kind kind, std::string_view type) {
    if (kind == Kind::Local)
        return "local memory";
    return fmt::format("a {} of {}", kind == Kind::Buffer ? "buffer" : "value", type);
}

bool suits(const KernelParameter& parameter, Kind kind, ElementType given) {
    if (parameter.kind != kind)
        return parameter.kind == Kind::Unknown;
    const std::optional<ElementType> declared = parseElementType(parameter.typeName);
    if (!declared || kind == Kind::Local)
        return true;
    // Signedness does not change the bits, and any buffer may be read in vectors.
    return isFloating(declared->scalar) == isFloating(given.scalar) &&
           sizeOf(declared->scalar) == sizeOf(given.scalar) && (kind == Kind::Buffer || declared->width == given.width);
}

} // namespace

std::vector<KernelParameter> signatureOf(const cl::Kernel& kernel) {
    std::vector<KernelParameter> signature(kernel.getInfo<CL_KERNEL_NUM_ARGS>());
    for (cl_uint index = 0; index < signature.size(); ++index)
        signature[index] = describeParameter(kernel, index);
    return signature;
}

void requireMatch(const std::vector<KernelParameter>& signature, const KernelLaunch& launch, const BufferSet& buffers) {
    if (signature.size() != launch.arguments.size()) {
        std::vector<std::string> names;
        names.reserve(signature.size());
        for (const KernelParameter& parameter : signature)
            names.push_back(parameter.name);
        throw PlanFailure(Status::Failed,
                          fmt::format("'{}' takes {} arguments ({}), and the manifest gives {}.", launch.kernel,
                                      names.size(), joined(names), launch.arguments.size()));
    }
    for (std::size_t index = 0; index < signature.size(); ++index) {
        const auto [kind, type] =
            std::visit(Overloaded{[&](const BufferArgument& given) {
                                      return std::pair(Kind::Buffer, buffers.at(given.buffer)->plan().type);
                                  },
                                  [](const ValueArgument& given) { return std::pair(Kind::Plain, given.type); },
                                  [](const LocalArgument&) { return std::pair(Kind::Local, ElementType{}); }},
                       launch.arguments[index]);
        const KernelParameter& parameter = signature[index];
        if (!suits(parameter, kind, type)) {
            throw PlanFailure(Status::Failed,
                              fmt::format("The argument '{}' of '{}' is {}, and the manifest gives {}.", parameter.name,
                                          launch.kernel, describeUse(parameter.kind, parameter.typeName),
                                          describeUse(kind, toString(type))));
        }
    }
}

} // namespace ks
