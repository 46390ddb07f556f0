#include "core/simulator/used_bytes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace ks {
namespace {

bool isInBuffer(const Access& access) {
    return access.isInside && access.region->space == Region::Space::Global && access.region->argument;
}

/// Whether the access is the whole of a vector, of which only some lanes may be used.
bool loadsLanes(const Access& access) {
    const llvm::Type& type = *access.instruction.getType();
    return access.by.item && type.isVectorTy() && 8 * access.bytes == type.getPrimitiveSizeInBits();
}

/// A vector of three is loaded as one of four, and its padding counts as it does when it is stored.
bool loadsPadding(const llvm::Instruction& load) {
    const auto* cast = llvm::dyn_cast_or_null<llvm::BitCastOperator>(llvm::getLoadStorePointerOperand(&load));
    const auto* vector =
        cast ? llvm::dyn_cast<llvm::FixedVectorType>(cast->getSrcTy()->getPointerElementType()) : nullptr;
    return vector && vector->getNumElements() == 3;
}

bool isInPrivateMemory(const Access& access) {
    return access.isInside && access.region->space == Region::Space::Private;
}

} // namespace

UsedBytes::Copies UsedBytes::partsIn(const Copies& copies, std::uint64_t start, std::uint64_t bytes) {
    Copies parts;
    auto copy = copies.upper_bound(start);
    for (copy = copy == copies.begin() ? copy : std::prev(copy); copy != copies.end() && copy->first < start + bytes;
         ++copy) {
        const auto& [at, source] = *copy;
        const std::uint64_t begin = std::max(at, start);
        if (const std::uint64_t end = std::min(at + source.bytes, start + bytes); begin < end)
            parts[begin - start] = {source.argument, source.offset + begin - at, end - begin};
    }
    return parts;
}

void UsedBytes::forget(Copies& copies, std::uint64_t start, std::uint64_t bytes) {
    for (const std::uint64_t cut : {start, start + bytes}) {
        const auto next = copies.lower_bound(cut);
        if (next == copies.begin())
            continue;
        auto& [at, source] = *std::prev(next);
        if (const std::uint64_t kept = cut - at; kept < source.bytes)
            copies[cut] = {source.argument, source.offset + kept, std::exchange(source.bytes, kept) - kept};
    }
    copies.erase(copies.lower_bound(start), copies.lower_bound(start + bytes));
}

const std::vector<UsedBytes::Range>& UsedBytes::by(const Access& access) {
    m_used.clear();
    const bool isCopy = access.by.item && llvm::isa<llvm::MemTransferInst>(access.instruction);
    const Copies carried = std::exchange(m_carried, {});
    if (access.isStore)
        store(access, isCopy ? carried : Copies{});
    else
        load(access, isCopy);
    return m_used;
}

void UsedBytes::load(const Access& access, bool isCopy) {
    const unsigned lanes = m_lanes.of(access.instruction);
    if (access.by.item && lanes == 0)
        return;
    if (isInPrivateMemory(access)) {
        m_carried = partsIn(m_copies[access.by.index], access.address, access.bytes);
        for (const auto& [at, source] : isCopy ? Copies{} : m_carried)
            m_used.push_back(source);
    }
    if (!isInBuffer(access))
        return;
    const Range whole{*access.region->argument, static_cast<std::uint64_t>(access.offset), access.bytes};
    const unsigned width = laneCountOf(access.instruction);
    if (isCopy) {
        m_carried[0] = whole;
    } else if (!loadsLanes(access) || lanes == (1U << width) - 1 ||
               (lanes == 0b0111 && loadsPadding(access.instruction))) {
        m_used.push_back(whole);
    } else {
        const std::uint64_t laneBytes = access.bytes / width;
        for (unsigned left = lanes; left != 0; left &= left - 1)
            m_used.push_back({whole.argument, whole.offset + std::countr_zero(left) * laneBytes, laneBytes});
    }
}

void UsedBytes::store(const Access& access, const Copies& carried) {
    if (isInPrivateMemory(access)) {
        Copies& copies = m_copies[access.by.index];
        forget(copies, access.address, access.bytes);
        for (const auto& [at, source] : carried)
            copies[access.address + at] = source;
        return;
    }
    const auto offset = static_cast<std::uint64_t>(access.offset);
    std::uint64_t done = 0;
    const auto writeUpTo = [&](std::uint64_t end) {
        if (isInBuffer(access) && end > done)
            m_used.push_back({*access.region->argument, offset + done, end - done, true});
    };
    for (const auto& [at, source] : carried) {
        if (isInBuffer(access) && source.argument == access.region->argument && source.offset == offset + at) {
            writeUpTo(at);
            done = at + source.bytes;
        } else {
            m_used.push_back(source);
        }
    }
    writeUpTo(access.bytes);
}

} // namespace ks
