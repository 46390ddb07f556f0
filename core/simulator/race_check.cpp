#include "core/simulator/race_check.h"

#include <fmt/core.h>

namespace ks {

namespace {

/// Stands for the work-item in an asynchronous copy's access to global memory, which races only with other work-groups.
constexpr std::uint32_t wholeGroup = ~0U;

/// A bit for each byte of the word that the access touches.
std::uint8_t bytesOfWord(const Access& access, std::uint64_t word) {
    const std::uint64_t from = std::max(access.address, word * 4) - word * 4;
    const std::uint64_t to = std::min<std::uint64_t>(access.address + access.bytes - word * 4, 4);
    return static_cast<std::uint8_t>((1U << to) - (1U << from));
}

} // namespace

void RaceCheck::groupBegins(std::size_t items) {
    ++m_group;
    m_hasOneItem = items == 1;
    m_local.words.clear();
}

bool RaceCheck::watches(const llvm::Instruction& instruction) const {
    return builtInCalledBy(instruction).starts_with("async_");
}

void RaceCheck::executed(const WorkItemView& /*by*/, const llvm::Instruction& instruction,
                         const oclgrind::TypedValue& /*result*/) {
    m_copy = &instruction;
    m_epochOfCopy = m_local.epoch;
}

void RaceCheck::barrierPassed(std::uint32_t fences) {
    m_global.epoch += (fences & CLK_GLOBAL_MEM_FENCE) != 0 ? 1 : 0;
    m_local.epoch += (fences & CLK_LOCAL_MEM_FENCE) != 0 ? 1 : 0;
}

RaceCheck::Kind RaceCheck::kindOf(const Access& access) {
    if (access.atomic)
        return *access.atomic == oclgrind::AtomicCmpXchg || *access.atomic == oclgrind::AtomicXchg ? Kind::Exchange
                                                                                                   : Kind::Atomic;
    if (!access.isStore)
        return Kind::Read;
    return access.keepsValue ? Kind::Rewrite : Kind::Write;
}

bool RaceCheck::conflict(Kind earlier, Kind later) {
    if (later == Kind::Rewrite)
        return false;
    if (earlier == Kind::Write || later == Kind::Write)
        return true;
    if (earlier == Kind::Rewrite)
        return later != Kind::Read;
    return (earlier == Kind::Read && later == Kind::Atomic) || (earlier == Kind::Atomic && later == Kind::Read);
}

void RaceCheck::accesses(const Access& access) {
    if (!access.isInside || !access.region->mayBeWritten || access.region->space == Region::Space::Private)
        return;
    Space& space = access.region->space == Region::Space::Local ? m_local : m_global;
    for (std::uint64_t word = access.address / 4; word * 4 < access.address + access.bytes; ++word) {
        if (!access.by.item && &space == &m_local) {
            copiesLocally(access, word);
            continue;
        }
        Record now{access.by.item ? &access.instruction : m_copy,
                   m_group,
                   access.by.item ? access.by.index : wholeGroup,
                   space.epoch,
                   kindOf(access),
                   bytesOfWord(access, word)};
        llvm::SmallVector<Record, 2>& records = space.words[word];
        Record* superseded = nullptr;
        int concurrentAlike = 0;
        for (Record& earlier : records) {
            const bool isOrdered = earlier.group == now.group
                                       ? earlier.item == now.item || earlier.epoch != now.epoch ||
                                             std::max(earlier.item, now.item) == wholeGroup
                                       : m_trustsFences;
            // Another work-group may have run while the word still held its earlier value.
            const bool meetsOtherValue =
                now.kind == Kind::Rewrite && earlier.followsOwnWrite && earlier.group != now.group;
            if (!isOrdered && (earlier.bytes & now.bytes) != 0 && (meetsOtherValue || conflict(earlier.kind, now.kind)))
                report(access, earlier, now);
            if (earlier.kind == now.kind && earlier.bytes == now.bytes && isOrdered)
                superseded = &earlier;
            else if (earlier.kind == now.kind && earlier.bytes == now.bytes)
                ++concurrentAlike;
        }
        now.followsOwnWrite = superseded && now.kind == Kind::Write && superseded->group == now.group;
        // Of two work-items' records, one is always another's than that of whoever comes next.
        if (superseded)
            *superseded = now;
        else if (concurrentAlike < 2)
            records.push_back(now);
    }
}

/// Oclgrind copies once all work-items wait for it. A device may start as soon as the first one asks.
void RaceCheck::copiesLocally(const Access& access, std::uint64_t word) {
    const auto found = m_local.words.find(word);
    if (m_hasOneItem || found == m_local.words.end())
        return;
    for (const Record& earlier : found->second) {
        if (earlier.epoch < m_epochOfCopy || (earlier.bytes & bytesOfWord(access, word)) == 0 ||
            !conflict(earlier.kind, kindOf(access)))
            continue;
        m_log.add(Defect::Kind::Race, *m_copy, access.region->name, false, [&] {
            return fmt::format("An asynchronous copy {} {} while a work-item may {} it on line {}. A copy needs a "
                               "barrier(CLK_LOCAL_MEM_FENCE) before it, and wait_group_events after it.",
                               access.isStore ? "writes" : "reads", access.region->elementAt(access.offset),
                               earlier.kind == Kind::Read ? "read" : "write", locationOf(*earlier.instruction).line);
        });
    }
}

void RaceCheck::report(const Access& access, const Record& earlier, const Record& later) {
    // It is marked where the value is read, if it is read at all, so that both orders of one race make one defect.
    const bool earlierReads = earlier.kind == Kind::Read;
    const Record& marked = earlierReads ? earlier : later;
    const Record& other = earlierReads ? later : earlier;
    m_log.add(
        Defect::Kind::Race, *marked.instruction, access.region->name, false,
        [&] {
            const auto verb = [](const Record& record) {
                return record.kind == Kind::Read ? "reads"
                                                 : (record.kind >= Kind::Atomic ? "atomically updates" : "writes");
            };
            const SourceLocation here = locationOf(*marked.instruction);
            const SourceLocation there = locationOf(*other.instruction);
            const bool isLocal = access.region->space == Region::Space::Local;
            return fmt::format(
                "One work-item {} {} on line {}, and another {} it on line {}{}{}.", verb(marked),
                access.region->elementAt(access.offset), here.line, verb(other), there.line,
                there.file == here.file ? "" : " of " + there.file,
                earlier.group != later.group
                    ? ". They are in different work-groups, which no barrier can order"
                    : fmt::format(", with no barrier(CLK_{}_MEM_FENCE) between them", isLocal ? "LOCAL" : "GLOBAL"));
        },
        other.instruction);
}

} // namespace ks
