#pragma once

#include "core/model/device.h"
#include "core/model/launch_plan.h"

#include <cstdint>
#include <functional>

// What a driver's compiler says of a program. No kernel runs for any of this.
namespace ks {

/// PoCL puts "_cl_" before a name that a built-in function has too, such as "step" or "length".
inline std::string nameAsWritten(std::string_view name) {
    constexpr std::string_view renamed = "_cl_";
    return std::string(name.substr(name.starts_with(renamed) ? renamed.size() : 0));
}

struct KernelParameter {
    enum class Kind { Buffer, Plain, Local, Image, Sampler, Unknown };

    std::string name;
    std::string typeName; ///< As written, typedefs included, without the pointer's star.
    Kind kind = Kind::Unknown;
    bool isConst = false;
    bool inConstantMemory = false;

    bool operator==(const KernelParameter&) const = default;
};

struct KernelReport {
    std::string name;
    std::vector<KernelParameter> parameters;
    std::uint64_t localBytes = 0;
    std::uint64_t privateBytes = 0;
    std::array<std::uint64_t, 3> requiredGroup{}; ///< Zeros unless the kernel demands a size.
};

struct ProgramReport {
    std::string failure; ///< Empty if it was built.
    std::string log;
    std::vector<KernelReport> kernels;
    std::string code; ///< The driver's binary, if that is text and was asked for.
};

struct Inspection {
    DeviceAddress device;
    ProgramPlan program;
    bool wantsCode = false;
};

using Compiler = std::function<ProgramReport(const ProgramPlan&)>;

} // namespace ks
