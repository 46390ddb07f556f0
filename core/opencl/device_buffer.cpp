#include "core/opencl/device_buffer.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

using Region = std::array<std::size_t, 3>;

Region regionOf(const BufferPlan& plan) {
    Region region{1, 1, 1};
    std::ranges::copy(plan.image, region.begin());
    return region;
}

cl::Memory createImage(const cl::Context& context, const BufferPlan& plan) {
    using enum ScalarType;
    const std::map<ScalarType, cl_channel_type> channels{{Char, plan.normalised ? CL_SNORM_INT8 : CL_SIGNED_INT8},
                                                         {UChar, plan.normalised ? CL_UNORM_INT8 : CL_UNSIGNED_INT8},
                                                         {Short, plan.normalised ? CL_SNORM_INT16 : CL_SIGNED_INT16},
                                                         {UShort, plan.normalised ? CL_UNORM_INT16 : CL_UNSIGNED_INT16},
                                                         {Int, CL_SIGNED_INT32},
                                                         {UInt, CL_UNSIGNED_INT32},
                                                         {Half, CL_HALF_FLOAT},
                                                         {Float, CL_FLOAT}};
    const std::map<unsigned, cl_channel_order> orders{{1, CL_R}, {2, CL_RG}, {4, CL_RGBA}};
    cl_int code = CL_IMAGE_FORMAT_NOT_SUPPORTED;
    cl::Memory image;
    if (channels.contains(plan.type.scalar) && orders.contains(plan.type.width)) {
        const cl_image_format format{orders.at(plan.type.width), channels.at(plan.type.scalar)};
        const auto [width, height, depth] = regionOf(plan);
        const cl_mem_object_type type = plan.image.size() == 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
        const cl_image_desc shape{type, width, height, depth};
        image = cl::Memory(clCreateImage(context(), CL_MEM_READ_WRITE, &format, &shape, nullptr, &code), false);
    }
    if (code == CL_IMAGE_FORMAT_NOT_SUPPORTED || code == CL_INVALID_IMAGE_SIZE || code == CL_INVALID_OPERATION) {
        throw PlanFailure(Status::Skipped, fmt::format("This device has no images of {} in the size of '{}'.",
                                                       toString(plan.type), plan.name));
    }
    if (code != CL_SUCCESS)
        throw cl::Error(code, "clCreateImage");
    return image;
}

void requireImageCopy(cl_int code) {
    if (code != CL_SUCCESS)
        throw cl::Error(code, "Copying an image");
}

} // namespace

DeviceBuffer::DeviceBuffer(Session& session, BufferPlan plan)
    : m_plan(std::move(plan)), m_queue(session.queue()),
      m_onDevice(session.context(), CL_MEM_READ_WRITE, m_plan.bytes()) {
    if (!m_plan.image.empty()) {
        m_image = createImage(session.context(), m_plan);
    } else if (m_plan.memory == Memory::Pageable) {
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
    if (m_image()) {
        requireImageCopy(clEnqueueCopyBufferToImage(m_queue(), m_onDevice(), m_image(), 0, Region{}.data(),
                                                    regionOf(m_plan).data(), 0, nullptr, nullptr));
        m_queue.finish();
    }
    if (m_onHost)
        m_queue.enqueueReadBuffer(m_onDevice, CL_TRUE, 0, m_plan.bytes(), m_onHost);
}

void DeviceBuffer::copyHostToTwin() {
    if (m_image()) {
        requireImageCopy(clEnqueueCopyImageToBuffer(m_queue(), m_image(), m_onDevice(), Region{}.data(),
                                                    regionOf(m_plan).data(), 0, 0, nullptr, nullptr));
    }
    if (m_onHost)
        m_queue.enqueueWriteBuffer(m_onDevice, CL_TRUE, 0, m_plan.bytes(), m_onHost);
}

Bytes DeviceBuffer::read(std::uint64_t offset, std::uint64_t count) const {
    Bytes bytes(count);
    m_queue.enqueueReadBuffer(m_onDevice, CL_TRUE, offset, count, bytes.data());
    return bytes;
}

} // namespace ks
