#include "tests/kernels/host_model.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ks::test {
namespace {

Outputs localProbeOnHost(const Inputs& in) {
    const Words table = in.words("table");
    const std::size_t width = in.point.plannedFor == DeviceKind::Gpu ? 4 : 16;
    Words sums(in.number("items") * width);
    // The sums only come out right if the kernel reads as many words as the manifest declares.
    const auto reads = static_cast<std::size_t>(in.point.plan.work.bytes.value_or(0) / 4) / sums.size();
    for (std::size_t word = 0; word < sums.size(); ++word) {
        for (std::size_t read = 0; read < reads; ++read)
            sums[word] += table[read % 16 * 256 + (word % (in.number("group") * width) + read / 16 * width) % 256];
    }
    return {{"column_sums", bytesOf(sums)}};
}

Outputs memoryProbeOnHost(const Inputs& in) {
    if (in.is("local"))
        return localProbeOnHost(in);
    if (in.is("copy"))
        return {{"out", in.buffers.at("data")}};
    if (in.is("read")) {
        const Words data = in.words("data");
        Words sums(in.words("sums").size());
        for (std::size_t word = 0; word < data.size(); ++word)
            sums[word * sums.size() / data.size()] += data[word];
        return {{"sums", bytesOf(sums)}};
    }
    if (in.is("write")) {
        const std::size_t width = in.point.plannedFor == DeviceKind::Gpu ? in.number("gpu_width") : 16;
        const Words salts = in.words("salts");
        Words out;
        for (std::uint32_t vector = 0; out.size() < in.number("data_bytes") / 4; ++vector) {
            for (std::size_t lane = 0; lane < width; ++lane)
                out.push_back(vector * 0x9E3779B9U ^ salts.at(lane));
        }
        return {{"out", bytesOf(out)}};
    }
    Floats result = in.floats("a");
    std::ranges::transform(result, in.floats("b"), result.begin(), [](float a, float b) { return a + b / 2; });
    return {{"result", bytesOf(result)}};
}

float chainEnd(const Inputs& in, float seed, std::uint64_t steps) {
    if (in.chose("number", "float"))
        return iterated(seed, steps);
    if (in.chose("number", "double"))
        return static_cast<float>(iterated<double>(seed, steps));
    auto x = std::bit_cast<std::uint32_t>(seed);
    for (std::uint64_t step = 0; step < steps; ++step)
        x = x * 1664525 + 1;
    return static_cast<float>(x);
}

Outputs arithmeticProbeOnHost(const Inputs& in) {
    const Floats seeds = in.floats("seeds");
    Floats out(in.floats("out").size());
    const std::size_t chains = in.number("chains");
    const auto steps = static_cast<std::size_t>(in.point.plan.work.flops.value_or(0) / 2) / out.size() / chains;
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
        for (std::size_t chain = 0; chain < chains; ++chain)
            out[lane] += chainEnd(in, seeds.at(lane % 64 + chain), steps);
    }
    return {{"out", bytesOf(out)}};
}

Outputs cacheProbeOnHost(const Inputs& in) {
    const Words ring = in.words("ring");
    Words lap{ring[0]};
    while (lap.back() != 0 && lap.size() < ring.size())
        lap.push_back(ring.at(lap.back()));
    const std::size_t lineWords = in.point.plannedFor == DeviceKind::Gpu ? 32 : 16;
    if (lap.size() != ring.size() / lineWords)
        throw std::runtime_error("The ring does not pass through every line once.");

    Words trail(2);
    for (std::size_t hop = 0; hop < in.number("hops"); ++hop)
        trail[1] += trail[0] = lap[hop % lap.size()];
    Words touched(in.words("touched").size());
    for (std::size_t hop = 0; hop < lap.size() && in.number("set_bytes") <= 256 * 1024; ++hop)
        touched[hop % touched.size()] += lap[hop];
    return {{"trail", bytesOf(trail)}, {"touched", bytesOf(touched)}};
}

Outputs hostProbeOnHost(const Inputs& in) {
    if (in.buffers.contains("counter"))
        return {{"counter", bytesOf(Words{in.number("launches")})}};
    const auto endingIn = [&](std::string_view end) {
        return *std::ranges::find_if(in.buffers, [&](const auto& buffer) { return buffer.first.ends_with(end); });
    };
    return {{endingIn("_target").first, endingIn("_source").second}};
}

} // namespace

std::vector<HostModel> probeModels() {
    return {{"probe-memory",
             memoryProbeOnHost,
             {"data_bytes=2KiB items=8 rounds=3 group=2 streams=1 steps=2 gpu_width=2",
              "data_bytes=2KiB items=8 rounds=3 group=4 streams=2 steps=1",
              "data_bytes=2KiB items=8 rounds=3 group=2 streams=4 steps=2 stores=bypassing"},
             {"data_bytes=4MiB items=256 rounds=70 group=128 streams=4 steps=2"}},
            {"probe-arithmetic",
             arithmeticProbeOnHost,
             {"number=float group=2 width=16 chains=3 unroll=2 rounds=6 items=6",
              "number=double group=2 width=2 chains=4 unroll=2 rounds=6 items=34",
              "number=uint group=2 width=4 chains=2 unroll=4 rounds=4 items=2"}},
            {"probe-caches", cacheProbeOnHost, {"set_bytes=6KiB hops=20"}, {"set_bytes=384KiB hops=9000"}},
            {"probe-host", hostProbeOnHost, {"data_bytes=1KiB launches=3"}}};
}

} // namespace ks::test
