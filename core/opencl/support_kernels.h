#pragma once

#include "core/opencl/device_buffer.h"

namespace ks {

/// The text of support.cl.
extern const std::string_view supportSource;

struct Comparison {
    std::uint64_t telling = 0; ///< Expected scalars that are written, finite, and not lost in the tolerance.
    std::uint64_t wrong = 0;
    std::uint64_t firstWrong = 0;
};

/// The executor's own kernels. They work on the device, because a 4 GiB buffer takes seconds to move.
class SupportKernels {
public:
    explicit SupportKernels(Session& session);

    /// Gives a buffer its fill, or poison if it has none, unless it holds that already.
    void restore(const BufferPtr& buffer);

    Comparison compare(const DeviceBuffer& actual, const DeviceBuffer& expected, const CheckPlan& check);

    /// Pushes everything else out of a cache that is smaller than `ballast`.
    void evictWith(const BufferPtr& ballast);

private:
    cl::Kernel& kernel(const std::string& name, ScalarType type);
    std::size_t run(const cl::Kernel& kernel, std::uint64_t scalars);
    void fill(const DeviceBuffer& buffer);

    Session& m_session;
    std::size_t m_groupSize;
    std::size_t m_mostItems;
    cl::Buffer m_tallies;
    std::map<std::pair<std::string, ScalarType>, cl::Kernel> m_kernels;
};

bool isPoison(const Bytes& scalar);

} // namespace ks
