#include "core/opencl/device_buffer.h"

namespace ks {

DeviceBuffer::DeviceBuffer(Session& session, BufferPlan plan)
    : m_plan(std::move(plan)), m_queue(session.queue()),
      m_onDevice(session.context(), CL_MEM_READ_WRITE, m_plan.bytes()) {
    if (m_plan.memory == Memory::Pageable) {
        m_pageable.resize(m_plan.bytes());
        m_onHost = m_pageable.data();
    } else if (m_plan.memory == Memory::Pinned) {
        // OpenCL has no call that pins; drivers pin the memory behind a mapped buffer of this kind.
        m_pinned = cl::Buffer(session.context(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, m_plan.bytes());
        m_onHost = static_cast<unsigned char*>(
            m_queue.enqueueMapBuffer(m_pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, m_plan.bytes()));
    }
}

DeviceBuffer::~DeviceBuffer() {
    if (m_plan.memory == Memory::Pinned)
        clEnqueueUnmapMemObject(m_queue(), m_pinned(), m_onHost, 0, nullptr, nullptr);
    // After a failure a copy may still be under way in the host's memory.
    if (m_onHost)
        clFinish(m_queue());
}

void DeviceBuffer::copyTwinToHost() {
    if (m_onHost)
        m_queue.enqueueReadBuffer(m_onDevice, CL_TRUE, 0, m_plan.bytes(), m_onHost);
}

void DeviceBuffer::copyHostToTwin() {
    if (m_onHost)
        m_queue.enqueueWriteBuffer(m_onDevice, CL_TRUE, 0, m_plan.bytes(), m_onHost);
}

Bytes DeviceBuffer::read(std::uint64_t offset, std::uint64_t count) const {
    Bytes bytes(count);
    m_queue.enqueueReadBuffer(m_onDevice, CL_TRUE, offset, count, bytes.data());
    return bytes;
}

} // namespace ks
