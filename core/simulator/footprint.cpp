#include "core/simulator/footprint.h"

#include <algorithm>
#include <bit>

namespace ks {
namespace {

/// A bit for each lane that is used, if the instruction loads a vector only to pick lanes, as for `points[i].xy`.
/// Otherwise 0.
unsigned pickedLanesOf(const llvm::Instruction& load) {
    if (!llvm::isa<llvm::LoadInst>(load) || !load.getType()->isVectorTy())
        return 0;
    const auto width = static_cast<int>(llvm::cast<llvm::FixedVectorType>(load.getType())->getNumElements());
    unsigned lanes = 0;
    for (const llvm::User* user : load.users()) {
        const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(user);
        if (llvm::isa<llvm::ExtractElementInst>(user) && llvm::isa<llvm::ConstantInt>(user->getOperand(1))) {
            lanes |= 1U << llvm::cast<llvm::ConstantInt>(user->getOperand(1))->getLimitedValue(width - 1);
        } else if (shuffle && llvm::isa<llvm::UndefValue>(shuffle->getOperand(1))) {
            for (const int lane : shuffle->getShuffleMask())
                lanes |= lane >= 0 && lane < width ? 1U << lane : 0;
        } else {
            return 0;
        }
    }
    // A vector of three is loaded as one of four, and its padding counts as it does when it is stored.
    return width == 4 && lanes == 0b0111 ? 0 : lanes;
}

} // namespace

void Footprint::ByteSet::add(std::uint64_t offset, std::uint64_t bytes) {
    m_begin = std::min(m_begin, offset);
    m_end = std::max(m_end, offset + bytes);
    while (bytes > 0) {
        const std::uint64_t part = std::min(bytes, 64 - offset % 64);
        const std::uint64_t bits = ~0ULL >> (64 - part) << offset % 64;
        Line& line = m_lines[offset / 64];
        if (std::exchange(line.group, m_group) != m_group)
            line.byGroup = 0;
        m_count += std::popcount(bits & ~line.ever);
        m_byGroup.add(std::popcount(bits & ~line.byGroup));
        line.ever |= bits;
        line.byGroup |= bits;
        offset += part;
        bytes -= part;
    }
}

bool Footprint::ByteSet::contains(std::uint64_t offset) const {
    const auto line = m_lines.find(offset / 64);
    return line != m_lines.end() && (line->second.ever >> offset % 64 & 1) != 0;
}

void Footprint::ByteSet::endGroup(double scale) {
    m_byGroup.groupEnded(scale);
    ++m_group;
}

Observed Footprint::ByteSet::total(const SampleOrder& groups, bool isWhole, double bufferBytes) const {
    if (isWhole || m_count == 0)
        return {m_count, m_count};
    // Work-groups may share bytes, so their sum is too high. The span of what the sample touched limits it.
    const Observed sum = m_byGroup.total(groups);
    return {std::min(sum.estimate, static_cast<double>(m_end - m_begin)), std::min(sum.most, bufferBytes)};
}

void Footprint::groupBegins(std::size_t items) {
    m_isActive.assign(items, false);
    m_groupHadWork = false;
}

void Footprint::accesses(const Access& access) {
    if (!access.region || access.region->space == Region::Space::Private)
        return;
    m_isActive[access.by.index] = true;
    m_groupHadWork |= access.region->space == Region::Space::Global;
    (access.region->space == Region::Space::Local ? m_local : m_global).add(static_cast<double>(access.bytes));
    if (!access.region->argument)
        return;
    Argument& argument = m_arguments[*access.region->argument];
    ArgumentUse& use = argument.use;
    argument.bytes = static_cast<double>(access.region->bytes);
    use.begin = use.begin == use.end ? access.offset : std::min(use.begin, access.offset);
    use.end = std::max(use.end, access.offset + static_cast<std::int64_t>(access.bytes));
    use.usesAtomics |= access.atomic.has_value();
    use.changesContents |= access.isStore && !access.keepsValue;
    if (!access.isInside || access.region->space != Region::Space::Global)
        return;
    if (!access.isStore && !access.atomic && !use.readsContents)
        use.readsContents = !argument.written.contains(access.offset);
    const unsigned picked = pickedLanesOf(access.instruction);
    if (picked == 0)
        (access.isStore ? argument.written : argument.read).add(access.offset, access.bytes);
    for (unsigned left = picked; left != 0; left &= left - 1) {
        const std::uint64_t laneBytes = access.instruction.getType()->getScalarSizeInBits() / 8;
        argument.read.add(access.offset + std::countr_zero(left) * laneBytes, laneBytes);
    }
}

void Footprint::barrierPassed(std::uint32_t /*fences*/) {
    for (Argument& argument : m_arguments) {
        argument.read.barrierPassed();
        argument.written.barrierPassed();
    }
    m_global.barrierPassed();
    m_local.barrierPassed();
}

void Footprint::groupEnded(double scale) {
    if (scale == 0)
        return;
    for (Argument& argument : m_arguments) {
        argument.read.endGroup(scale);
        argument.written.endGroup(scale);
    }
    m_global.groupEnded(scale);
    m_local.groupEnded(scale);
    const auto items = static_cast<double>(m_isActive.size());
    m_activeItems += std::min(items, scale * static_cast<double>(std::ranges::count(m_isActive, true)));
    m_items += items;
}

void Footprint::describe(const SampleOrder& groups, LaunchTrace& trace) const {
    for (const Argument& argument : m_arguments) {
        ArgumentUse& use = trace.arguments.emplace_back(argument.use);
        use.bytesRead = argument.read.total(groups, trace.isWhole(), argument.bytes);
        use.bytesWritten = argument.written.total(groups, trace.isWhole(), argument.bytes);
    }
    trace.globalTraffic = m_global.total(groups);
    trace.localTraffic = m_local.total(groups);
    trace.activeShare = m_items > 0 ? m_activeItems / m_items : 0;
}

} // namespace ks
