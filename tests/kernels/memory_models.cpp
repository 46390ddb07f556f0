#include "tests/kernels/host_model.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

namespace ks::test {
namespace {

Outputs strideOnHost(const Inputs& in) {
    const Words data = in.words("data");
    const std::size_t stride = in.number("stride");
    const bool interleaved = in.point.variant.starts_with("aos");
    Words out(in.number("records"));
    for (std::size_t word = 0; word < out.size() * stride; ++word) {
        const std::size_t record = interleaved ? word / stride : word % out.size();
        const std::size_t field = interleaved ? word % stride : word / out.size();
        if (field == 0 || in.point.variant.ends_with("-all"))
            out[record] += data.at(in.number("offset") + word);
    }
    return {{"out", bytesOf(out)}};
}

/// A chase measures its working set only if the ring leads through every line, and in order only where it says so.
void expectFullRing(const Words& ring, std::size_t lineWords, bool ordered) {
    const std::size_t lines = ring.size() / lineWords;
    std::set<std::size_t> visited;
    std::size_t toNextLine = 0;
    std::size_t at = 0;
    for (std::size_t hop = 0; hop < lines; ++hop) {
        visited.insert(at / lineWords);
        toNextLine += ring.at(at) == (at + lineWords) % ring.size() ? 1 : 0;
        at = ring.at(at);
    }
    EXPECT_EQ(at, 0);
    EXPECT_EQ(visited.size(), lines);
    if (ordered)
        EXPECT_EQ(toNextLine, lines);
    else
        EXPECT_LT(toNextLine, lines / 8);
}

Outputs chaseOnHost(const Inputs& in) {
    const Words ring = in.words("ring");
    const std::size_t lineWords = in.point.plannedFor == DeviceKind::Gpu ? 32 : 16;
    expectFullRing(ring, lineWords, in.is("ordered-chase"));

    Words trail{0, 0};
    for (std::uint32_t hop = 0; hop < in.number("hops"); ++hop) {
        trail[0] = ring.at(trail[0]);
        trail[1] += trail[0];
    }
    Words touched(in.words("touched").size());
    for (std::size_t line = 0; line < ring.size() / lineWords; ++line)
        touched[line % touched.size()] += ring[line * lineWords];
    return {{"trail", bytesOf(trail)}, {"touched", bytesOf(touched)}};
}

Outputs workingSetOnHost(const Inputs& in) {
    if (!in.is("stream"))
        return chaseOnHost(in);
    const Words data = in.words("data");
    Words sums(in.words("sums").size());
    // The sums only come out right if the kernel reads as many words as the manifest declares.
    const auto wordsRead = static_cast<std::size_t>(in.point.plan.work.bytes.value_or(0) * in.point.plan.divisor / 4);
    for (std::size_t word = 0; word < wordsRead; ++word)
        sums[word * sums.size() / wordsRead] += data[word % data.size()];
    return {{"sums", bytesOf(sums)}};
}

Outputs banksOnHost(const Inputs& in) {
    const Words column = in.words("column");
    Words out(in.number("items"));
    std::iota(out.begin(), out.end(), 0);
    for (std::uint32_t item = 0; item < out.size(); ++item) {
        for (std::uint32_t round = 0; round < in.number("rounds"); ++round) {
            const auto first = column.begin() + ((in.is("broadcast") ? item / 32 : item) + round) % 64;
            out[item] = std::accumulate(first, first + 16, 3 * out[item]);
        }
    }
    return {{"out", bytesOf(out)}};
}

} // namespace

std::vector<HostModel> memoryModels() {
    return {
        {"stride", strideOnHost, {"stride=3 offset=5 records=259", "stride=1 offset=0 records=1"}},
        {"working-set",
         workingSetOnHost,
         {"set_bytes=4608 hops=101 volume=40000"},
         {"set_bytes=1MiB hops=20000 volume=1", "set_bytes=131584 hops=1 volume=1MiB"}},
        {"banks", banksOnHost, {"stride=6 rounds=3 items=259", "stride=33 rounds=70 items=1"}},
    };
}

} // namespace ks::test
