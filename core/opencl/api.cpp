#include "core/opencl/api.h"

#include <fmt/core.h>

#include <map>

namespace ks {

std::string errorName(cl_int code) {
#define NAMED(error) std::pair(error, #error)
    static const std::map<cl_int, std::string_view> names{NAMED(CL_DEVICE_NOT_FOUND),
                                                          NAMED(CL_DEVICE_NOT_AVAILABLE),
                                                          NAMED(CL_COMPILER_NOT_AVAILABLE),
                                                          NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                                                          NAMED(CL_OUT_OF_RESOURCES),
                                                          NAMED(CL_OUT_OF_HOST_MEMORY),
                                                          NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
                                                          NAMED(CL_MEM_COPY_OVERLAP),
                                                          NAMED(CL_BUILD_PROGRAM_FAILURE),
                                                          NAMED(CL_MAP_FAILURE),
                                                          NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                                                          NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
                                                          NAMED(CL_INVALID_VALUE),
                                                          NAMED(CL_INVALID_DEVICE_TYPE),
                                                          NAMED(CL_INVALID_PLATFORM),
                                                          NAMED(CL_INVALID_DEVICE),
                                                          NAMED(CL_INVALID_CONTEXT),
                                                          NAMED(CL_INVALID_QUEUE_PROPERTIES),
                                                          NAMED(CL_INVALID_COMMAND_QUEUE),
                                                          NAMED(CL_INVALID_HOST_PTR),
                                                          NAMED(CL_INVALID_MEM_OBJECT),
                                                          NAMED(CL_INVALID_SAMPLER),
                                                          NAMED(CL_INVALID_BINARY),
                                                          NAMED(CL_INVALID_BUILD_OPTIONS),
                                                          NAMED(CL_INVALID_PROGRAM),
                                                          NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
                                                          NAMED(CL_INVALID_KERNEL_NAME),
                                                          NAMED(CL_INVALID_KERNEL_DEFINITION),
                                                          NAMED(CL_INVALID_KERNEL),
                                                          NAMED(CL_INVALID_ARG_INDEX),
                                                          NAMED(CL_INVALID_ARG_VALUE),
                                                          NAMED(CL_INVALID_ARG_SIZE),
                                                          NAMED(CL_INVALID_KERNEL_ARGS),
                                                          NAMED(CL_INVALID_WORK_DIMENSION),
                                                          NAMED(CL_INVALID_WORK_GROUP_SIZE),
                                                          NAMED(CL_INVALID_WORK_ITEM_SIZE),
                                                          NAMED(CL_INVALID_GLOBAL_OFFSET),
                                                          NAMED(CL_INVALID_EVENT_WAIT_LIST),
                                                          NAMED(CL_INVALID_EVENT),
                                                          NAMED(CL_INVALID_OPERATION),
                                                          NAMED(CL_INVALID_BUFFER_SIZE),
                                                          NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
                                                          NAMED(CL_INVALID_PROPERTY),
                                                          NAMED(CL_PLATFORM_NOT_FOUND_KHR)};
#undef NAMED
    const auto found = names.find(code);
    return found != names.end() ? std::string(found->second) : fmt::format("the driver's own error {}", code);
}

std::string describe(const cl::Error& error) {
    return fmt::format("{} failed with {}", error.what(), errorName(error.err()));
}

} // namespace ks
