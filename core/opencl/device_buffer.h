#pragma once

#include "core/opencl/session.h"

#include <memory>

namespace ks {

/// The memory behind a BufferPlan. An image, or one in the host's memory, also has a twin on the device, where it is
/// filled and compared like any other.
class DeviceBuffer {
public:
    DeviceBuffer(Session& session, BufferPlan plan);
    ~DeviceBuffer();
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;

    [[nodiscard]] const BufferPlan& plan() const { return m_plan; }
    [[nodiscard]] const cl::Buffer& onDevice() const { return m_onDevice; }
    [[nodiscard]] const cl::Memory& forKernels() const { return m_image() ? m_image : m_onDevice; }

    /// Null for a buffer on the device.
    [[nodiscard]] unsigned char* onHost() const { return m_onHost; }

    void copyTwinToHost();
    void copyHostToTwin();
    [[nodiscard]] Bytes read(std::uint64_t offset, std::uint64_t count) const;

    /// Whether it holds its fill, or poison if it has none.
    [[nodiscard]] bool isPristine() const { return m_pristine; }
    void setPristine(bool pristine) { m_pristine = pristine; }

private:
    BufferPlan m_plan;
    cl::CommandQueue m_queue;
    cl::Buffer m_onDevice;
    cl::Buffer m_pinned;
    cl::Memory m_image;
    Bytes m_pageable;
    unsigned char* m_onHost = nullptr;
    bool m_pristine = false;
};

using BufferPtr = std::shared_ptr<DeviceBuffer>;
using BufferSet = std::map<std::string, BufferPtr>;

} // namespace ks
