#include "core/explain/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Tiles in local memory and blocks in registers save about this much, and more only after much tuning.
constexpr double usualSaving = 4;
/// The cache serves a small stencil as well as a tile would.
constexpr double leastRepeats = 8;

bool isLocal(const AccessCosts& access, AccessKind kind) {
    return access.space == MemorySpace::Local && access.kind == kind;
}

} // namespace

Candidates findRepeatedLoads(const RuleInput& input) {
    // Several lines may read the same elements, so a buffer is judged as a whole.
    std::map<std::string, RequestCounts> loads;
    for (const AccessCosts& access : input.costs.accesses) {
        if (access.space == MemorySpace::Global && access.kind == AccessKind::Load)
            loads[access.buffer].add(access.counts);
    }
    const auto repeatsOf = [&](const AccessCosts& access) {
        return loads[access.buffer].bytes / std::max(loads[access.buffer].newBytes, 1.0);
    };
    double requestsSaved = 0;
    MendedAccesses mended = mendAccesses(input, [&](AccessCosts access) -> std::optional<AccessCosts> {
        // A sum that is kept in a buffer is stored as often as it is loaded.
        if (access.space == MemorySpace::Global && access.kind == AccessKind::Store && input.target.isGpu() &&
            repeatsOf(access) >= leastRepeats && access.counts.bytes >= leastRepeats * access.counts.newBytes) {
            access.counts.passes = access.counts.sectors = 0;
            return access;
        }
        if (access.space != MemorySpace::Global || access.kind != AccessKind::Load ||
            repeatsOf(access) < leastRepeats || !input.target.isGpu())
            return std::nullopt;
        // What scattering adds is another cause's.
        requestsSaved += access.counts.requests * (1 - 1 / usualSaving);
        access.counts.passes -=
            std::min(access.counts.passes, access.counts.leastPasses + access.counts.requests) * (1 - 1 / usualSaving);
        access.counts.fetchedBytes =
            std::min(access.counts.fetchedBytes,
                     std::max(access.counts.fetchedBytes / usualSaving, static_cast<double>(access.bufferBytes)));
        return access;
    });
    if (mended.faulty.empty())
        return {};
    mended.demand.slots = std::max(mended.demand.slots / usualSaving, mended.demand.slots - 1.5 * requestsSaved);
    const AccessCosts& worst = *mended.faulty.front();
    return {{{.kind = Cause::Kind::RepeatedLoads,
              .where = worst.where,
              .buffer = worst.buffer,
              .value = repeatsOf(worst),
              .seen = fmt::format("A work-group loads each element {} times.{}", formatMean(repeatsOf(worst)),
                                  mended.otherLines()),
              .advice = worst.kind == AccessKind::Store
                            ? "Keep the running value in a private variable, and store it once at the end."
                            : "Load each element once and use it several times: share a tile in local memory, or let "
                              "each work-item compute several results from values in registers.",
              .picture = noteOn(worst, input.target).picture},
             mended.demand}};
}

std::optional<LocalRereads> avoidableRereadsIn(const LaunchCosts& costs) {
    RequestCounts loads;
    RequestCounts stores;
    for (const AccessCosts& access : costs.accesses) {
        loads.add(access.counts, isLocal(access, AccessKind::Load) ? 1 : 0);
        stores.add(access.counts, isLocal(access, AccessKind::Store) ? 1 : 0);
    }
    double multiplyAdds = 0;
    for (const LineCosts& line : costs.lines)
        multiplyAdds += line.arithmetic.floatOperations / 2;
    const LocalRereads seen{loads.bytes / std::max(stores.bytes, 1.0), loads.bytes / 4 / std::max(multiplyAdds, 1.0)};
    // A tile is meant to be reread. That is a fault only where registers reuse nothing.
    if (multiplyAdds == 0 || seen.wordsPerMultiplyAdd < 1 || seen.repeats < leastRepeats)
        return std::nullopt;
    return seen;
}

Candidates findRepeatedLocalLoads(const RuleInput& input) {
    const std::optional<LocalRereads> rereads = avoidableRereadsIn(input.costs);
    if (!input.target.isGpu() || !rereads)
        return {};
    const auto [repeats, wordsPerMultiplyAdd] = *rereads;
    MendedAccesses mended = mendAccesses(input, [&](AccessCosts access) -> std::optional<AccessCosts> {
        if (!isLocal(access, AccessKind::Load))
            return std::nullopt;
        // What bank conflicts add is another cause's.
        access.counts.passes -= std::min(access.counts.passes, access.counts.leastPasses) * (1 - 1 / usualSaving);
        return access;
    });
    if (mended.faulty.empty())
        return {};
    // More results for each work-item make the tile larger, and so less is fetched to fill it.
    double distinctBytes = 0;
    for (const AccessCosts& access : input.costs.accesses)
        distinctBytes += access.space == MemorySpace::Global ? static_cast<double>(access.bufferBytes) : 0;
    Demand& demand = mended.demand;
    demand.memoryBytes =
        std::min(demand.memoryBytes, std::max(demand.memoryBytes / std::sqrt(usualSaving), distinctBytes));
    const AccessCosts& worst = *mended.faulty.front();
    return {
        {{.kind = Cause::Kind::RepeatedLoads,
          .where = worst.where,
          .buffer = worst.buffer,
          .value = repeats,
          .seen = fmt::format("A work-group reads each element of its local memory {} times, and needs {} words from "
                              "there for each multiply-add.{}",
                              formatMean(repeats), formatMean(wordsPerMultiplyAdd), mended.otherLines()),
          .advice = "Let each work-item compute several results, so that it uses each value that it has loaded "
                    "several times.",
          .picture = noteOn(worst, input.target).picture},
         demand,
         /*movesLimit=*/true}};
}

} // namespace ks
