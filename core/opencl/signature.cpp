#include "core/opencl/signature.h"

#include "core/language/type_table.h"
#include "core/model/overloaded.h"
#include "core/model/text.h"
#include "core/opencl/parameter.h"
#include "core/opencl/struct_layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

using Kind = KernelParameter::Kind;

KernelParameter describeParameter(const cl::Kernel& kernel, cl_uint index) {
    try {
        return parameterOf(trimmed(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)),
                           kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index),
                           {kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index),
                            kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index),
                            kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index)});
    } catch (const cl::Error& error) {
        if (error.err() != CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
            throw;
        return {.name = std::to_string(index + 1)};
    }
}

std::string describeUse(Kind kind, std::string_view type) {
    if (kind == Kind::Local)
        return "local memory";
    if (kind == Kind::Image || kind == Kind::Sampler)
        return kind == Kind::Image ? "an image" : "a sampler";
    return fmt::format("a {} of {}", kind == Kind::Buffer ? "buffer" : "value", type);
}

/// Reads the source only if the kernel's signature has a name of the program's own.
TypeTable typesOf(const std::vector<KernelParameter>& signature, const ProgramPlan& program, const DeviceInfo& device) {
    if (std::ranges::all_of(signature, [](const KernelParameter& one) { return !!parseElementType(one.typeName); }))
        return TypeTable({});
    return TypeTable::of(program, device);
}

std::string describeType(const std::string& name, const TypeTable& types) {
    if (const std::optional<ElementType> type = types.elementType(name))
        return toString(*type) == name ? name : fmt::format("{} ({})", name, toString(*type));
    return types.bytes(name) == 0 ? name : fmt::format("{} ({} bytes)", name, types.bytes(name));
}

bool suits(const KernelParameter& parameter, const TypeTable& types, Kind kind, ElementType given,
           const StructType* structure) {
    if (parameter.kind != kind)
        return parameter.kind == Kind::Unknown;
    if (kind != Kind::Buffer && kind != Kind::Plain)
        return true;
    if (structure) {
        // A kernel may take the structs as plain bytes, and cast them itself.
        const std::optional<StructType> declared = types.structure(parameter.typeName);
        return declared ? declared->fields == structure->fields
                        : kind == Kind::Buffer || !types.elementType(parameter.typeName);
    }
    const std::optional<ElementType> declared = types.elementType(parameter.typeName);
    if (const std::size_t bytes = types.bytes(parameter.typeName); !declared)
        return kind == Kind::Buffer || bytes == 0 || bytes == given.bytes();
    // Libraries pass data of any type as bytes, and cast it in the kernel.
    if (kind == Kind::Buffer && declared->bytes() == 1)
        return true;
    // Signedness does not change the bits, and any buffer may be read in vectors.
    return isFloating(declared->scalar) == isFloating(given.scalar) &&
           sizeOf(declared->scalar) == sizeOf(given.scalar) && (kind == Kind::Buffer || declared->width == given.width);
}

} // namespace

std::vector<KernelName> kernelNamesOf(const cl::Program& program) {
    std::vector<KernelName> names;
    for (const std::string& name : split(trimmed(program.getInfo<CL_PROGRAM_KERNEL_NAMES>()), ';')) {
        if (!name.empty())
            names.push_back({nameAsWritten(name), name});
    }
    return names;
}

std::vector<KernelParameter> signatureOf(const cl::Kernel& kernel) {
    std::vector<KernelParameter> signature(kernel.getInfo<CL_KERNEL_NUM_ARGS>());
    for (cl_uint index = 0; index < signature.size(); ++index)
        signature[index] = describeParameter(kernel, index);
    return signature;
}

void requireMatch(const std::vector<KernelParameter>& signature, const KernelLaunch& launch, const BufferSet& buffers,
                  const DeviceInfo& device) {
    if (signature.size() != launch.arguments.size()) {
        std::vector<std::string> names;
        names.reserve(signature.size());
        for (const KernelParameter& parameter : signature)
            names.push_back(parameter.name);
        throw PlanFailure(Status::Failed,
                          fmt::format("'{}' takes {} arguments ({}), and the manifest gives {}.", launch.kernel,
                                      names.size(), joined(names), launch.arguments.size()));
    }
    const TypeTable types = typesOf(signature, launch.program, device);
    for (std::size_t index = 0; index < signature.size(); ++index) {
        const auto [kind, type] =
            std::visit(Overloaded{[&](const BufferArgument& given) {
                                      const BufferPlan& buffer = buffers.at(given.buffer)->plan();
                                      return std::pair(buffer.image.empty() ? Kind::Buffer : Kind::Image, buffer.type);
                                  },
                                  [](const ValueArgument& given) { return std::pair(Kind::Plain, given.type); },
                                  [](const RawArgument& given) {
                                      return std::pair(given.bytes.empty() ? Kind::Buffer : Kind::Plain,
                                                       ElementType{ScalarType::UChar});
                                  },
                                  [](const LocalArgument&) { return std::pair(Kind::Local, ElementType{}); },
                                  [](const SamplerArgument&) { return std::pair(Kind::Sampler, ElementType{}); }},
                       launch.arguments[index]);
        const KernelParameter& parameter = signature[index];
        const StructType* structure = structOf(launch.arguments[index], buffers);
        const auto* buffer = std::get_if<BufferArgument>(&launch.arguments[index]);
        const bool hasNoType =
            (buffer && buffer->offsetBytes) || std::holds_alternative<RawArgument>(launch.arguments[index]);
        if (hasNoType && parameter.kind == kind)
            continue;
        if (!suits(parameter, types, kind, type, structure)) {
            throw PlanFailure(Status::Failed,
                              fmt::format("The argument '{}' of '{}' is {}, and the manifest gives {}.", parameter.name,
                                          launch.kernel,
                                          describeUse(parameter.kind, describeType(parameter.typeName, types)),
                                          describeUse(kind, structure ? structure->spelling : toString(type))));
        }
    }
}

} // namespace ks
