#include "core/simulator/footprint.h"

#include <algorithm>
#include <bit>

namespace ks {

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

bool Footprint::ByteSet::contains(std::uint64_t offset, std::uint64_t bytes) const {
    for (std::uint64_t byte = offset; byte < offset + bytes; ++byte) {
        const auto line = m_lines.find(byte / 64);
        if (line == m_lines.end() || (line->second.ever >> byte % 64 & 1) == 0)
            return false;
    }
    return true;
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
    m_used.groupBegins(items);
    m_isActive.assign(items, false);
    m_buffersOfGroup.clear();
}

void Footprint::accesses(const Access& access) {
    if (access.region && access.region->space != Region::Space::Private)
        noteUse(access);
    for (const UsedBytes::Range& used : m_used.by(access)) {
        Argument& argument = m_arguments[used.argument];
        (used.isWritten ? argument.written : argument.read).add(used.offset, used.bytes);
    }
}

void Footprint::noteUse(const Access& access) {
    m_isActive[access.by.index] = true;
    if (access.region->space == Region::Space::Global)
        m_buffersOfGroup.insert(access.region);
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
    if (access.isStore && access.region->space == Region::Space::Global && !use.storesVary) {
        const std::span stored(access.data, access.data ? access.bytes : 0);
        if (argument.firstStored.empty())
            argument.firstStored.assign(stored.begin(), stored.end());
        use.storesVary = access.atomic || !std::ranges::equal(stored, argument.firstStored);
    }
    if (access.isInside && access.region->space == Region::Space::Global && !access.isStore && !access.atomic &&
        !use.readsContents)
        use.readsContents = !argument.written.contains(access.offset, access.bytes);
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
