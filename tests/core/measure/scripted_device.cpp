#include "tests/core/measure/scripted_device.h"

#include "core/model/host_fill.h"

#include <set>

namespace ks::test {
namespace {

constexpr auto poisonWord = static_cast<std::uint32_t>(poisonBits);

HostBuffer& onHost(Buffer& buffer) {
    return static_cast<HostBuffer&>(buffer);
}

class ScriptedSteps : public Steps {
public:
    ScriptedSteps(std::function<void(HostBuffer&, HostBuffer&)> kernel, BufferPtr out, BufferPtr in, double seconds)
        : m_kernel(std::move(kernel)), m_writable{{out->plan().name, out}}, m_out(std::move(out)), m_in(std::move(in)),
          m_seconds(seconds) {}

    [[nodiscard]] const BufferSet& writable() const override { return m_writable; }
    [[nodiscard]] std::vector<LaunchTimes> timeline() const override { return {}; }

    void runStepwise(const std::function<void()>& beforeLaunch) override {
        beforeLaunch();
        runTimed();
    }

    PassTimes runTimed() override {
        m_out->isPristine = false;
        m_kernel(onHost(*m_out), onHost(*m_in));
        return {.clocks = {.hostAfter = m_seconds}};
    }

private:
    std::function<void(HostBuffer&, HostBuffer&)> m_kernel;
    BufferSet m_writable;
    BufferPtr m_out;
    BufferPtr m_in;
    double m_seconds;
};

} // namespace

Bytes HostBuffer::read(std::uint64_t offset, std::uint64_t count) {
    const auto* first = reinterpret_cast<const unsigned char*>(values().data()) + offset;
    return {first, first + count};
}

std::optional<Overrun> HostBuffer::overrun() const {
    if (m_values.front() == guard && m_values.back() == guard)
        return std::nullopt;
    return Overrun{m_values.front() != guard, sizeof guard};
}

std::unique_ptr<Steps> ScriptedDevice::bind(const Sequence& sequence, const BufferSet& buffers) {
    const std::vector<std::string> names = buffersOf(sequence.steps.front());
    return std::make_unique<ScriptedSteps>(kernels.at(std::get<KernelLaunch>(sequence.steps.front().action).kernel),
                                           buffers.at(names.at(0)), buffers.at(names.at(1)), launchSeconds);
}

void ScriptedDevice::fill(const BufferPtr& buffer, const Fill& fill, const PhaseReporter& /*report*/) {
    fillOnHost(buffer->plan(), fill, 0,
               {reinterpret_cast<unsigned char*>(onHost(*buffer).values().data()), buffer->plan().bytes()});
}

Fingerprint ScriptedDevice::fingerprint(Buffer& buffer) {
    Fingerprint print;
    for (const std::uint32_t value : onHost(buffer).values()) {
        print.checksum = print.checksum * 1000003 + (value == poisonWord ? 0 : value);
        print.unwritten += value == poisonWord ? 1 : 0;
    }
    return print;
}

ValueSummary ScriptedDevice::summarise(Buffer& expected, const Tolerance& /*tolerance*/, Buffer* /*before*/) {
    std::multiset<std::uint32_t> written(onHost(expected).values().begin(), onHost(expected).values().end());
    written.erase(poisonWord);
    return {.written = written.size(),
            .finite = written.size(),
            .nonZero = written.size() - written.count(0),
            .allEqual = !written.empty() && *written.begin() == *written.rbegin()};
}

Differences ScriptedDevice::compare(Buffer& actual, Buffer& expected, const Tolerance& tolerance) {
    Differences found;
    for (auto index = static_cast<std::int64_t>(actual.plan().count); index-- > 0;) {
        const std::uint32_t got = onHost(actual)[index];
        const std::uint32_t wanted = onHost(expected)[index];
        const bool isLeftUnwritten = tolerance.zeroIsUnwritten && got == 0 && wanted == poisonWord;
        if (got != wanted && !isLeftUnwritten)
            found = {found.count + 1, static_cast<std::uint64_t>(index)};
    }
    return found;
}

} // namespace ks::test
