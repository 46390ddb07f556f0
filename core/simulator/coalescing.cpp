#include "core/simulator/coalescing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace ks {
namespace {

constexpr unsigned bankBytes = 4;
constexpr unsigned memoryBlockBytes = 64;

/// The pieces of `unit` bytes that some lanes touch, in order, and each as often as it is touched.
std::vector<std::uint64_t> piecesOf(std::span<const std::optional<std::int64_t>> offsets, unsigned laneBytes,
                                    unsigned unit) {
    std::vector<std::uint64_t> pieces;
    for (const std::optional<std::int64_t>& offset : offsets) {
        for (std::int64_t piece = offset.value_or(0) / unit; offset && piece * unit < *offset + laneBytes; ++piece)
            pieces.push_back(piece);
    }
    std::ranges::sort(pieces);
    return pieces;
}

std::vector<std::uint64_t> withoutRepeats(std::vector<std::uint64_t> pieces) {
    pieces.erase(std::ranges::unique(pieces).begin(), pieces.end());
    return pieces;
}

double distinctPieces(const WarpRequest& request, unsigned unit) {
    return static_cast<double>(withoutRepeats(piecesOf(request.offsets, request.laneBytes, unit)).size());
}

} // namespace

void Coalescer::groupBegins() {
    ++m_group;
    m_touched = {};
}

double Coalescer::bankPasses(const WarpRequest& request) const {
    // Wide accesses are served a part of the warp at a time, and only lanes of one part can conflict.
    const std::size_t part = std::clamp(m_warp.banks * bankBytes / request.laneBytes, 1U, m_warp.lanes);
    double passes = 0;
    bool conflicts = false;
    for (std::size_t first = 0; first < request.offsets.size(); first += part) {
        const auto lanes = std::span(request.offsets).subspan(first, std::min(part, request.offsets.size() - first));
        const std::vector<std::uint64_t> words = piecesOf(lanes, request.laneBytes, bankBytes);
        std::vector<double> byBank(m_warp.banks);
        for (const std::uint64_t word : request.kind == AccessKind::Atomic ? words : withoutRepeats(words))
            conflicts |= ++byBank[word % m_warp.banks] > 1;
        passes += std::ranges::max(byBank);
    }
    return conflicts ? passes : 0;
}

void Coalescer::countNewBytes(const WarpRequest& request, RequestCounts& counts) {
    for (const std::optional<std::int64_t>& offset : request.offsets) {
        for (std::uint64_t done = 0; offset && done < request.laneBytes;) {
            const std::uint64_t address = request.base + *offset + done;
            const std::uint64_t part =
                std::min(request.laneBytes - done, memoryBlockBytes - address % memoryBlockBytes);
            const std::uint64_t bits = ~0ULL >> (64 - part) << address % memoryBlockBytes;
            std::uint64_t& touched = m_touched.at(static_cast<std::size_t>(request.kind))[address / memoryBlockBytes];
            counts.fetchedBytes += touched == 0 ? memoryBlockBytes : 0;
            counts.newBytes += std::popcount(bits & ~touched);
            touched |= bits;
            done += part;
        }
    }
}

void Coalescer::countAtomics(const WarpRequest& request, RequestCounts& counts) {
    std::map<std::int64_t, double> lanesAt;
    std::map<std::uint64_t, double> turnsAt; // Different addresses of one sector take one turn together.
    for (const std::optional<std::int64_t>& offset : request.offsets) {
        if (offset) {
            double& turns = turnsAt[*offset / m_warp.sectorBytes];
            turns = std::max(turns, ++lanesAt[*offset]);
            counts.busiestLanes = std::max(counts.busiestLanes, turns);
        }
    }
    if (request.space != MemorySpace::Global)
        return;
    for (const auto& [sector, turns] : turnsAt) {
        Queue& queue = m_queues[request.base].try_emplace(sector, Queue{.firstGroup = m_group}).first->second;
        queue.length += turns;
        queue.isShared |= queue.firstGroup != m_group;
    }
}

RequestCounts Coalescer::count(const WarpRequest& request) {
    const auto active = static_cast<double>(
        std::ranges::count_if(request.offsets, [](const auto& offset) { return offset.has_value(); }));
    const double addresses = static_cast<double>(withoutRepeats(piecesOf(request.offsets, 1, 1)).size());
    const double distinctBytes = addresses * request.laneBytes;
    RequestCounts counts{.requests = 1,
                         .bytes = active * request.laneBytes,
                         .sectors = distinctPieces(request, m_warp.sectorBytes),
                         .leastSectors = std::ceil(distinctBytes / m_warp.sectorBytes),
                         .passes = distinctPieces(request, m_warp.lineBytes),
                         .leastPasses = std::ceil(distinctBytes / m_warp.lineBytes)};
    if (request.space == MemorySpace::Local && m_warp.banks > 0) {
        // Even in a broadcast, a pass hands the lanes at most twice the width of the banks.
        counts.leastPasses =
            std::ceil(std::max(distinctPieces(request, bankBytes), counts.bytes / bankBytes / 2) / m_warp.banks);
        counts.passes = std::max(bankPasses(request), counts.leastPasses);
    } else if (request.space == MemorySpace::Private) {
        // The same word of each lane's array lies side by side, so each distinct word is a line of its own.
        counts.passes = m_warp.isInStep ? distinctPieces(request, bankBytes) : 1;
        counts.sectors = std::min(active, counts.passes * m_warp.lineBytes / m_warp.sectorBytes);
    } else if (request.space == MemorySpace::Constant && m_warp.isInStep) {
        counts.passes = addresses;
    }
    if (request.space != MemorySpace::Local && request.space != MemorySpace::Private)
        countNewBytes(request, counts);
    if (request.kind == AccessKind::Atomic)
        countAtomics(request, counts);
    return counts;
}

double Coalescer::queuedAtomics(std::uint64_t base, bool inAnyGroup) const {
    double longest = 0;
    if (const auto buffer = m_queues.find(base); buffer != m_queues.end()) {
        // In a small sample, two or three can meet by chance at any of a million sectors.
        constexpr double shortestQueue = 8;
        for (const auto& [sector, queue] : buffer->second)
            longest =
                std::max(longest, (queue.isShared || inAnyGroup) && queue.length >= shortestQueue ? queue.length : 0);
    }
    return longest;
}

} // namespace ks
