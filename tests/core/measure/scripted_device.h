#pragma once

#include "core/measure/device.h"

#include <span>

namespace ks::test {

/// A buffer of uint in this process, with one element of guard on each side.
class HostBuffer : public Buffer {
public:
    explicit HostBuffer(BufferPlan wanted) : Buffer(std::move(wanted)), m_values(plan().count + 2, guard) {}

    std::uint32_t& operator[](std::int64_t index) { return m_values.at(index + 1); }
    [[nodiscard]] std::span<std::uint32_t> values() { return {&m_values[1], plan().count}; }

    Bytes read(std::uint64_t offset, std::uint64_t count) override;
    [[nodiscard]] bool isGuarded() const override { return true; }
    [[nodiscard]] std::optional<Overrun> overrun() const override;

private:
    static constexpr std::uint32_t guard = 0xABCDABCD;
    std::vector<std::uint32_t> m_values;
};

/// A device with no driver. Its kernels are functions of an output and an input.
class ScriptedDevice : public Device {
public:
    std::map<std::string, std::function<void(HostBuffer& out, HostBuffer& in)>> kernels;
    double launchSeconds = 1e-3;
    Sensors* fittedSensors = nullptr;

    [[nodiscard]] const DeviceInfo& info() const override { return m_info; }
    [[nodiscard]] Sensors* sensors() const override { return fittedSensors; }
    BufferPtr allocate(BufferPlan plan) override { return std::make_shared<HostBuffer>(std::move(plan)); }
    std::unique_ptr<Steps> bind(const Sequence& sequence, const BufferSet& buffers) override;
    void fill(const BufferPtr& buffer, const Fill& fill, const PhaseReporter& report) override;
    Fingerprint fingerprint(Buffer& buffer) override;
    ValueSummary summarise(Buffer& expected, const Tolerance& tolerance, Buffer* before) override;
    Differences compare(Buffer& actual, Buffer& expected, const Tolerance& tolerance) override;
    void readThrough(Buffer& /*buffer*/) override {}
    void finish() override {}
    std::string takeBuildLog() override { return {}; }

private:
    DeviceInfo m_info;
};

} // namespace ks::test
