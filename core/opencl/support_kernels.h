#pragma once

#include "core/opencl/device_buffer.h"

namespace ks {

/// The executor's own kernels, which fill and examine buffers on the device.
class SupportKernels {
public:
    explicit SupportKernels(Session& session);

    /// `fill` is poison, a constant, iota or random; any other gives poison.
    void fill(DeviceBuffer& buffer, const Fill& fill);

    Fingerprint fingerprint(DeviceBuffer& buffer);
    ValueSummary summarise(DeviceBuffer& expected, const Tolerance& tolerance, DeviceBuffer* before);
    Differences compare(DeviceBuffer& actual, DeviceBuffer& expected, const Tolerance& tolerance);
    void readThrough(DeviceBuffer& buffer);

private:
    /// As in support.cl.
    struct Tally {
        std::array<std::uint64_t, 6> sums;
        std::array<std::uint64_t, 2> least;
    };

    cl::Kernel& kernel(const std::string& name, ScalarType type);
    std::size_t run(const cl::Kernel& kernel, std::uint64_t scalars);

    /// Gives the kernel its first four arguments, runs it, and adds up what its work-groups found.
    Tally tally(cl::Kernel& kernel, DeviceBuffer& buffer);

    Session& m_session;
    std::size_t m_groupSize;
    cl::Buffer m_tallies;
    std::map<std::pair<std::string, ScalarType>, cl::Kernel> m_kernels;
};

} // namespace ks
