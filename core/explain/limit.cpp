#include "core/explain/limit.h"

#include "core/explain/rules.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

Peak flopsPeakOf(const Evidence& evidence) {
    const Arithmetic all = arithmeticOf(evidence);
    const bool meansDoubles = 2 * all.doubleOperations > all.floatOperations &&
                              std::ranges::any_of(evidence.launches, [](const LaunchEvidence& launch) {
                                  return launch.costs && launch.costs->storesDoubles;
                              });
    return evidence.flopsPeak.value_or(meansDoubles ? Peak{evidence.target.doubleFlopsPerSecond, "FP64"}
                                                    : Peak{evidence.target.flopsPerSecond, "FP32"});
}

/// With each access in as few passes as it could take. Rereads that can be avoided are a cause, and not a limit.
double localBytesSeen(const Evidence& evidence) {
    double total = 0;
    for (const LaunchEvidence& launch : evidence.launches) {
        if (avoidableRereadsIn(*launch.costs))
            continue;
        for (const AccessCosts& access : launch.costs->accesses)
            total += access.space == MemorySpace::Local
                         ? launch.times * access.counts.leastPasses * evidence.target.warp.lineBytes
                         : 0;
    }
    return total;
}

/// The bytes that a sample cannot avoid moving: each one read, and each one written.
double bytesSeen(const Evidence& evidence) {
    double total = 0;
    for (const LaunchEvidence& launch : evidence.launches) {
        // Work-groups may share bytes, so their sum is held to the buffer's size.
        std::map<std::pair<std::string, AccessKind>, double> bytes;
        for (const AccessCosts& access : launch.costs ? launch.costs->accesses : std::vector<AccessCosts>{}) {
            double& sum = bytes[{access.buffer, access.kind}];
            sum = std::min(sum + access.counts.newBytes, static_cast<double>(access.bufferBytes));
        }
        for (const auto& [use, sum] : bytes)
            total += launch.times * sum;
    }
    return total;
}

} // namespace

Arithmetic arithmeticOf(const Evidence& evidence) {
    Arithmetic all;
    for (const LaunchEvidence& launch : evidence.launches) {
        for (const LineCosts& line : launch.costs ? launch.costs->lines : std::vector<LineCosts>{})
            all.add(line.arithmetic, launch.times, launch.times);
    }
    return all;
}

bool hasAllTotals(const Evidence& evidence) {
    return std::ranges::all_of(evidence.launches,
                               [](const LaunchEvidence& launch) { return launch.costs && launch.costs->hasTotals; });
}

std::optional<Cause> limitOf(const Evidence& evidence, double seconds) {
    const bool isSeen = hasAllTotals(evidence);
    double bytesRate = evidence.work.bytes.value_or(isSeen ? bytesSeen(evidence) / evidence.divisor : 0) / seconds;
    const double flopsRate =
        evidence.work.flops.value_or(isSeen ? arithmeticOf(evidence).floatOperations / evidence.divisor : 0) / seconds;
    if (bytesRate == 0 && flopsRate == 0)
        return std::nullopt;
    Peak bytesPeak = evidence.bytesPeak.value_or(Peak{evidence.target.memoryBytesPerSecond, "memory"});
    const double localRate =
        isSeen && evidence.target.isGpu() ? localBytesSeen(evidence) / evidence.divisor / seconds : 0;
    if (!evidence.bytesPeak && localRate / evidence.target.localBytesPerSecond > bytesRate / bytesPeak.rate) {
        bytesRate = localRate;
        bytesPeak = {evidence.target.localBytesPerSecond, "local memory"};
    }
    const Peak flopsPeak = flopsPeakOf(evidence);
    const bool isMemory = bytesRate / bytesPeak.rate >= flopsRate / flopsPeak.rate;
    const Figure figure = isMemory ? Figure::Bandwidth : Figure::Flops;
    const Peak& peak = isMemory ? bytesPeak : flopsPeak;
    const double rate = isMemory ? bytesRate : flopsRate;
    constexpr double farBelowPeak = 0.05;
    const std::string limit = rate < farBelowPeak * peak.rate
                                  ? "It is far from the limits of bandwidth and arithmetic."
                                  : fmt::format("Its limit is {}.", isMemory ? "bandwidth" : "arithmetic");
    const bool isCached = isMemory && rate > 1.1 * peak.rate && isUsualPeak(evidence.work.bytesPeak) &&
                          canCacheExplain(rate / peak.rate, evidence.target.cacheBytes, evidence.workingSetBytes);
    return Cause{.kind = isMemory ? Cause::Kind::MemoryBound : Cause::Kind::ComputeBound,
                 .value = rate / peak.rate,
                 .seen =
                     fmt::format("{} It {} {}, which is {} of the {} peak of {}{}.", limit,
                                 evidence.seconds ? "reaches" : "would reach an estimated", formatFigure(rate, figure),
                                 formatPercent(rate / peak.rate), peak.name, formatFigure(peak.rate, figure),
                                 isCached ? ", since a cache holds its data" : "")};
}

} // namespace ks
