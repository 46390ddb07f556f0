#pragma once

// The bindings' minimum version defaults to 2.0.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "core/model/point.h"

#include <stdexcept>

namespace ks {

/// Ends one plan and leaves the device in good order. A cl::Error does not promise that.
class PlanFailure : public std::runtime_error {
public:
    PlanFailure(Status status, const std::string& note) : std::runtime_error(note), m_status(status) {}

    [[nodiscard]] Status status() const { return m_status; }

private:
    Status m_status;
};

/// "CL_OUT_OF_RESOURCES"
std::string errorName(cl_int code);

/// "clFinish failed with CL_OUT_OF_RESOURCES"
std::string describe(const cl::Error& error);

} // namespace ks
