#include "core/opencl/session.h"

#include "core/model/text.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace ks {
namespace {

constexpr std::size_t programsKept = 128;

PlanFailure tooMuchLocalMemory(const DeviceInfo& device) {
    return {Status::Skipped, fmt::format("The kernel's local memory passes this device's limit of {}.",
                                         formatSize(static_cast<double>(device.localMemoryBytes)))};
}

/// Intel's driver says so only by this code, when it builds the program or creates the kernel.
void skipIfOutOfLocalMemory(cl_int code, const DeviceInfo& device) {
    if (code == CL_OUT_OF_RESOURCES && device.gpuVendor() == Vendor::Intel)
        throw tooMuchLocalMemory(device);
}

PlanFailure buildFailure(const ProgramPlan& plan, const DeviceInfo& device, cl_int code, const std::string& log) {
    const std::vector<std::string> lines = split(log, '\n');
    const auto lineWith = [&](std::string_view words) {
        return std::ranges::find_if(lines,
                                    [&](const std::string& line) { return line.find(words) != std::string::npos; });
    };
    const auto says = [&](std::string_view words) { return lineWith(words) != lines.end(); };
    // In the words of NVIDIA's compiler, and of AMD's older and newer ones.
    if (says("too much shared data") || says("local memory limit exceeded") ||
        (says("local memory (") && says(") exceeds limit")))
        return tooMuchLocalMemory(device);
    // After a failed link, PoCL and NVIDIA name the missing function on a line that does not say "error".
    const auto firstError =
        std::min({lineWith("error"), lineWith("Cannot find symbol"), lineWith("Unresolved extern")});
    if (firstError == lines.end()) {
        return {Status::BuildError,
                fmt::format("Cannot build {}: clBuildProgram failed with {}, and {}", plan.file, errorName(code),
                            trimmed(log).empty() ? "the driver gave no log." : trimmed(lines.front()))};
    }
    const auto mentions = [&](std::string_view words) { return firstError->find(words) != std::string::npos; };
    // Without its extension, the vectors of a type are not declared at all.
    const auto missesVectorOf = [&](std::string_view type) {
        return std::ranges::any_of(std::array{2, 3, 4, 8, 16}, [&](int width) {
            return mentions(fmt::format("identifier '{}{}'", type, width)) ||
                   mentions(fmt::format("type name '{}{}'", type, width));
        });
    };
    if (!device.hasFp64 && (mentions("cl_khr_fp64") || missesVectorOf("double")))
        return {Status::Skipped, "This device has no double precision (cl_khr_fp64)."};
    if (!device.hasFp16 && (mentions("cl_khr_fp16") || mentions("half' is not allowed") || missesVectorOf("half")))
        return {Status::Skipped, "This device has no half precision (cl_khr_fp16)."};
    // For an error inside a macro, PoCL adds a place in one of its temporary files.
    std::string error(trimmed(*firstError));
    if (const std::size_t aside = error.find(" <Spelling="); aside != std::string::npos)
        error.erase(aside, error.find('>', aside) + 1 - aside);
    return {Status::BuildError, fmt::format("Cannot build {}: {}", plan.file, error)};
}

/// What a compiler says of nearly every kernel.
bool isRoutineLogLine(const std::string& line) {
    constexpr std::array intelsProgress{
        "Compilation started",     "Compilation done", "Linking started", "Linking done", "Device build ",
        "Options used by backend", "remark: ",         "Kernel \"",       "Done."};
    const bool isNvidias = line.find("overriding noinline") != std::string::npos;
    const bool isPocls = line.starts_with("warning") && line.ends_with("changes the ABI");
    return isNvidias || isPocls ||
           std::ranges::any_of(intelsProgress, [&](const char* start) { return line.starts_with(start); });
}

} // namespace

Session::Session(const DeviceAddress& address)
    : m_device(deviceAt(address)), m_described(describeDevice(m_device, address)), m_context(m_device) {}

const cl::CommandQueue& Session::queue(unsigned index) {
    return m_queues.try_emplace(index, m_context, m_device, cl::QueueProperties::Profiling).first->second;
}

void Session::finish() {
    for (const auto& [index, used] : m_queues)
        used.finish();
}

cl::Program Session::program(const ProgramPlan& plan) {
    const auto known = std::ranges::find_if(m_programs, [&](const auto& entry) { return entry.first == plan; });
    if (known != m_programs.end())
        m_programs.splice(m_programs.begin(), m_programs, known);
    else
        m_programs.emplace_front(plan, build(plan));
    if (m_programs.size() > programsKept)
        m_programs.pop_back();
    return m_programs.front().second;
}

cl::Kernel Session::kernel(const cl::Program& program, const std::string& name) const {
    try {
        return {program, name.c_str()};
    } catch (const cl::Error& error) {
        skipIfOutOfLocalMemory(error.err(), info());
        throw;
    }
}

std::string Session::takeBuildLog() {
    return std::exchange(m_buildLog, {});
}

cl::Program Session::build(const ProgramPlan& plan, bool withArgumentNames) {
    if (plan.linked.empty())
        return translate(plan, withArgumentNames, false);
    std::vector<cl::Program> objects;
    std::vector<cl_program> handles;
    for (const ProgramPlan& unit : plan.units())
        handles.push_back(objects.emplace_back(translate(unit, withArgumentNames, true))());
    cl_int code = CL_SUCCESS;
    const auto link = [&](const char* options) {
        return cl::Program(clLinkProgram(m_context(), 1, &m_device(), options, static_cast<cl_uint>(handles.size()),
                                         handles.data(), nullptr, nullptr, &code));
    };
    // OpenCL lists this among the compiler's options alone, but PoCL names no argument unless the linker gets it too.
    cl::Program linked = link("-cl-kernel-arg-info");
    if (code != CL_SUCCESS)
        linked = link("");
    if (code != CL_SUCCESS)
        throw buildFailure(plan, info(), code, linked() ? linked.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device) : "");
    return linked;
}

cl::Program Session::translate(const ProgramPlan& plan, bool withArgumentNames, bool toBeLinked) {
    cl::Program built(m_context, withDefines(plan));
    const std::string options = (withArgumentNames ? "-cl-kernel-arg-info " : "") + plan.options;
    // Not Program::build, whose failure hides the code if the log cannot be read.
    const cl_int code =
        toBeLinked ? clCompileProgram(built(), 1, &m_device(), options.c_str(), 0, nullptr, nullptr, nullptr, nullptr)
                   : clBuildProgram(built(), 1, &m_device(), options.c_str(), nullptr, nullptr);
    skipIfOutOfLocalMemory(code, info());
    const bool isSourceAtFault = code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS ||
                                 code == CL_COMPILE_PROGRAM_FAILURE || code == CL_INVALID_COMPILER_OPTIONS;
    if (code != CL_SUCCESS && !isSourceAtFault)
        throw cl::Error(code, "clBuildProgram");

    std::vector<std::string> lines = split(built.getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_device), '\n');
    std::erase_if(lines, isRoutineLogLine);
    const std::string log(trimmed(joined(lines, "\n")));
    // NVIDIA cannot assemble its own description of a kernel that has no arguments.
    if (code != CL_SUCCESS && withArgumentNames && log.find("Parsing error near '}'") != std::string::npos)
        return translate(plan, false, toBeLinked);
    if (!log.empty())
        m_buildLog += log + '\n';
    if (code != CL_SUCCESS)
        throw buildFailure(plan, info(), code, log);
    return built;
}

void awaitSuccess(const cl::Event& event) {
    const cl_int waited = clWaitForEvents(1, &event());
    const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (status < 0)
        throw cl::Error(status, "A command on the device");
    if (waited != CL_SUCCESS)
        throw cl::Error(waited, "clWaitForEvents");
}

} // namespace ks
