#include "core/simulator/access_watch.h"

#include "core/simulator/merged_accesses.h"

#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>

namespace ks {
namespace {

MemorySpace spaceOf(const Access& access) {
    if (access.region->space != Region::Space::Global)
        return access.region->space == Region::Space::Local ? MemorySpace::Local : MemorySpace::Private;
    if (access.region->buffer && !access.region->buffer->plan().image.empty())
        return MemorySpace::Image;
    const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access.instruction);
    const bool isConstant = pointer && pointer->getType()->getPointerAddressSpace() == oclgrind::AddrSpaceConstant;
    return isConstant ? MemorySpace::Constant : MemorySpace::Global;
}

/// A lane moves at most 16 bytes at once, and a struct is copied in pieces as large as its alignment.
std::uint64_t widestPartOf(const Access& access) {
    constexpr std::uint64_t widest = 16;
    const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&access.instruction);
    return copy ? std::clamp<std::uint64_t>(copy->getDestAlignment(), 4, widest) : widest;
}

} // namespace

AccessWatch::AccessWatch(const WarpShape& warp, const ControlFlow& flow, const InstructionCosts& instructions)
    : m_warp(warp), m_flow(flow), m_instructions(instructions), m_coalescer(warp) {
    if (warp.banks > 0)
        m_mergedWidths = mergedWidthsIn(*flow.blocks().front()->getParent());
}

std::size_t AccessWatch::siteOf(const Access& access) {
    const AccessKind kind =
        access.atomic ? AccessKind::Atomic : (access.isStore ? AccessKind::Store : AccessKind::Load);
    const auto [found, isNew] =
        m_siteAt.try_emplace({&access.instruction, access.region, static_cast<unsigned>(kind)}, m_sites.size());
    if (isNew) {
        const MemorySpace space = spaceOf(access);
        const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access.instruction);
        m_sites.push_back({{locationOf(access.instruction), access.region->name, space, kind, access.region->bytes,
                            space != MemorySpace::Private || m_instructions.accessesIndexedArray(access.instruction),
                            space == MemorySpace::Private && pointer && !m_flow.isFixed(pointer)},
                           m_flow.indexOf(access.instruction.getParent()),
                           access.address - access.offset});
    }
    return found->second;
}

void AccessWatch::add(const Access& access, std::size_t visit) {
    // An atomic operation comes as a load and a store.
    if (!access.isInside || (access.atomic && access.isStore))
        return;
    // The first of the accesses that are merged stands for them all.
    const unsigned merged = m_mergedWidths.lookup(&access.instruction);
    if (merged > 0 && access.offset % merged != 0)
        return;
    const std::uint64_t bytes = merged > 0 ? merged : access.bytes;
    const std::size_t site = siteOf(access);
    const std::uint64_t widest = widestPartOf(access);
    for (std::uint64_t done = 0; done < bytes; done += widest) {
        const auto key = std::tuple(site, m_warp.isInStep ? visit : 0, m_warp.isInStep ? m_partsOfInstruction++ : 0);
        const auto [found, isNew] = m_gatheredAt.try_emplace(key, m_gathered.size());
        if (isNew) {
            const Site& at = m_sites[site];
            m_gathered.push_back({site,
                                  visit,
                                  {at.costs.space, at.costs.kind, at.base,
                                   static_cast<unsigned>(std::min(widest, bytes - done)), LaneOffsets(m_warp.lanes)}});
        }
        Gathered& gathered = m_gathered[found->second];
        gathered.request.offsets[m_warp.isInStep ? access.by.index % m_warp.lanes : gathered.lanesUsed] =
            access.offset + static_cast<std::int64_t>(done);
        if (++gathered.lanesUsed == m_warp.lanes)
            m_gatheredAt.erase(found);
    }
}

std::set<std::size_t> AccessWatch::serve() {
    std::set<std::size_t> waiting;
    for (Gathered& gathered : m_gathered) {
        Site& site = m_sites[gathered.site];
        const RequestCounts counts = m_coalescer.count(gathered.request);
        site.costs.counts.add(counts);
        if (counts.fetchedBytes > 0 && site.costs.kind == AccessKind::Load)
            waiting.insert(gathered.visit);
        if (const double passes = counts.passes + counts.busiestLanes; passes > site.worstPasses) {
            site.worstPasses = passes;
            site.costs.laneBytes = gathered.request.laneBytes;
            site.costs.worstRequest = std::move(gathered.request.offsets);
        }
    }
    m_gathered.clear();
    m_gatheredAt.clear();
    return waiting;
}

std::vector<AccessCosts> AccessWatch::describe(const std::vector<double>& scales, bool isOneGroup) const {
    // Each line shows the request of its worst instruction.
    std::vector<Site> sites = m_sites;
    std::ranges::stable_sort(sites, std::greater(), &Site::worstPasses);
    const auto identity = [](const AccessCosts& one) {
        return std::tie(one.where.file, one.where.line, one.buffer, one.kind, one.space);
    };
    std::vector<AccessCosts> all;
    for (const Site& site : sites) {
        auto same = std::ranges::find(all, identity(site.costs), identity);
        if (same == all.end()) {
            same = all.insert(all.end(), site.costs);
            same->counts = {};
        }
        same->hasUnknownIndex |= site.costs.hasUnknownIndex;
        same->counts.add(site.costs.counts, scales[site.block]);
        if (site.costs.kind == AccessKind::Atomic && site.costs.space == MemorySpace::Global)
            same->queuedAtomics = scales[site.block] * m_coalescer.queuedAtomics(site.base, isOneGroup);
    }
    std::ranges::sort(all, {}, identity);
    return all;
}

} // namespace ks
