#include "core/simulator/value_tracking.h"

#include "core/simulator/lowering.h"

#include <fmt/core.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <span>

namespace ks {
namespace {

/// The widest vector needs no allocation.
using ByteTaints = llvm::SmallVector<Taint, 128>;

Taint worstOf(std::span<const Taint> taints) {
    return taints.empty() ? taint::clean : std::ranges::max(taints);
}

bool isUninitialised(Taint value) {
    return value >= taint::firstQuotient && value != taint::unknown;
}

/// Correct code may divide first, and test later whether the quotient is needed.
Taint asCondition(Taint value) {
    return value >= taint::firstQuotient && value < taint::firstUninitialised ? taint::clean : value;
}

/// A copy of a struct takes its padding along, which is no use of it.
bool copiesBytes(const Access& access) {
    return !access.by.item || llvm::isa<llvm::MemTransferInst>(access.instruction);
}

} // namespace

void ValueTracking::groupBegins(std::size_t items) {
    m_items = std::vector<Item>(items);
    m_local = Shadow();
}

/// A work-group at the edge may read a tile's unwritten border and drop the result, but not with all of its work-items.
void ValueTracking::groupEnded(double scale) {
    if (!std::exchange(m_isFirstGroup, false) || scale > 0 || !m_log.defects().empty())
        return;
    const auto readsUnwritten = [](const Item& item) { return item.unwrittenLocal != taint::clean; };
    const auto readers = std::ranges::count_if(m_items, &Item::readsLocal);
    if (2 * readers <= std::ssize(m_items) || std::ranges::count_if(m_items, readsUnwritten) < readers)
        return;
    const Origin& origin = m_origins.at(std::ranges::find_if(m_items, readsUnwritten)->unwrittenLocal);
    m_log.add(Defect::Kind::Uninitialised, *origin.reader, origin.name, false, [&] {
        return origin.description + ". Most work-items read such a value, and they are too long for the simulator to "
                                    "see whether they use it.";
    });
}

ValueTracking::Lanes ValueTracking::lanesOf(const Item& item, const llvm::Value* value) {
    const auto found = item.values.find(value);
    return found == item.values.end() ? Lanes{} : found->second;
}

Taint ValueTracking::anyOperand(const Item& item, const llvm::Instruction& instruction) {
    Taint worst = taint::clean;
    for (const llvm::Value* operand : instruction.operand_values()) {
        if (const auto found = item.values.find(operand); found != item.values.end())
            worst = std::max(worst, worstOf(found->second));
    }
    return worst;
}

void ValueTracking::assign(Item& item, const llvm::Value* value, const Lanes& lanes) {
    if (lanes == Lanes{})
        item.values.erase(value);
    else
        item.values[value] = lanes;
}

Taint ValueTracking::originAt(const llvm::Instruction& source, const Access* access) {
    const auto [first, end] = source.isIntDivRem() ? std::pair(taint::firstQuotient, taint::firstUninitialised)
                                                   : std::pair(taint::firstUninitialised, taint::unknown);
    Taint next = first;
    for (auto known = m_origins.find(first); known != m_origins.end() && next != end && known->first == next;
         ++known, ++next) {
        if (known->second.source == &source)
            return next;
    }
    if (next == end)
        return taint::clean;
    if (access) {
        const Region& region = *access->region;
        m_origins[next] = {
            &source, &source, region.name,
            fmt::format("{} is read before anything has written it{}", region.elementAt(access->offset),
                        region.buffer && !region.buffer->plan().hasFill() ? " (the manifest gives it no fill)" : "")};
    } else if (source.isIntDivRem()) {
        m_origins[next] = {&source, &source, "", "An integer is divided by zero, which may give anything"};
    } else {
        const std::string name = variableNameIn(builtInCalledBy(source).substr(unsetVariablePrefix.size()), false);
        m_origins[next] = {&source, nullptr, name, fmt::format("'{}' is used before it is set", name)};
    }
    return next;
}

void ValueTracking::decides(Taint value, const llvm::Instruction& at, std::string_view what) {
    m_usedUnknown |= value == taint::unknown;
    if (!isUninitialised(value))
        return;
    const Origin& origin = m_origins.at(value);
    m_log.add(Defect::Kind::Uninitialised, origin.reader ? *origin.reader : at, origin.name, false, [&] {
        return fmt::format("{}, and the value {} on line {}.", origin.description, what, locationOf(at).line);
    });
}

std::pair<Shadow&, std::uint64_t> ValueTracking::shadowOf(const Access& access) {
    if (SimulatedBuffer* buffer = access.region->buffer)
        return {buffer->shadow, access.offset};
    return {access.region->space == Region::Space::Local ? m_local : m_items[access.by.index].memory, access.address};
}

bool ValueTracking::isKnown(const WorkItemView& by, const llvm::Value* value) const {
    return !m_usedUnknown && worstOf(lanesOf(m_items[by.index], value)) != taint::unknown;
}

bool ValueTracking::isWritten(const Access& access) {
    const auto [shadow, start] = shadowOf(access);
    return access.region->startsSet || shadow.at(start) != taint::unwritten;
}

void ValueTracking::accesses(const Access& access) {
    if (const Item& item = m_items[access.by.index]; access.by.item && !item.values.empty()) {
        // A built-in function takes an index or coordinates beside its pointer, and may take a value too.
        const std::string_view called = builtInCalledBy(access.instruction);
        for (const llvm::Use& operand : access.instruction.operands()) {
            const bool isIndex = operand.getOperandNo() == (called.starts_with("vload") ? 0 : 1) &&
                                 (called.starts_with("vload") || called.starts_with("vstore"));
            if (!operand->getType()->isPointerTy() && !isIndex)
                continue;
            const Taint address = worstOf(lanesOf(item, operand.get()));
            decides(address, access.instruction, "decides an address");
            if (address == taint::atomicResult && access.isStore && !access.atomic && access.region &&
                access.region->argument)
                m_placedByAtomics.insert(*access.region->argument);
        }
    }
    if (!access.isInside || access.region->startsSet)
        return;
    const auto [shadow, start] = shadowOf(access);
    if (access.isStore)
        store(access, shadow, start);
    else
        load(access, shadow, start);
}

void ValueTracking::load(const Access& access, Shadow& shadow, std::uint64_t start) {
    const Taint least = access.atomic ? taint::atomicResult : taint::clean;
    Item& item = m_items[access.by.index];
    const bool isLocal = access.region->space == Region::Space::Local;
    item.readsLocal |= isLocal;
    if (!access.atomic && shadow.isAllClean())
        return;
    ByteTaints taints(access.bytes);
    shadow.read(start, taints);
    for (std::uint64_t byte = 0; byte < access.bytes; ++byte) {
        const Taint found = std::max(taints[byte], least);
        if (found == taint::clean)
            continue;
        m_loaded.resize(std::max<std::size_t>(m_loaded.size(), access.bytes));
        m_loaded[byte] = found == taint::unwritten ? originAt(access.instruction, &access) : found;
        // The end of a struct or a vector may be padding.
        if (isLocal && byte == 0 && found == taint::unwritten && item.unwrittenLocal == taint::clean)
            item.unwrittenLocal = m_loaded[byte];
    }
}

void ValueTracking::store(const Access& access, Shadow& shadow, std::uint64_t start) {
    const Item& item = m_items[access.by.index];
    if (item.values.empty() && m_loaded.empty() && shadow.isAllClean())
        return;
    const bool copies = copiesBytes(access);
    const auto* plain = llvm::dyn_cast<llvm::StoreInst>(&access.instruction);
    Lanes lanes{};
    std::uint64_t laneBytes = access.bytes;
    if (plain) {
        lanes = lanesOf(item, plain->getValueOperand());
        laneBytes = oclgrind::getValueSize(plain->getValueOperand()).first;
    } else if (builtInCalledBy(access.instruction).starts_with("write_image")) {
        // The lanes for which the image has no channel go nowhere.
        const Lanes colour = lanesOf(item, access.instruction.getOperand(2));
        lanes[0] = worstOf(std::span(colour).first(access.region->buffer->plan().type.width));
    } else if (!copies) {
        const bool replaces = access.atomic == oclgrind::AtomicXchg;
        lanes[0] = std::max(anyOperand(item, access.instruction), replaces ? taint::clean : worstOf(m_loaded));
    }
    const bool isOutput = access.region->space == Region::Space::Global;
    ByteTaints taints(access.bytes);
    for (std::uint64_t byte = 0; byte < access.bytes; ++byte) {
        Taint value = copies ? (byte < m_loaded.size() ? m_loaded[byte] : taint::clean) : lanes.at(byte / laneBytes);
        if (isOutput && isUninitialised(value)) {
            if (!copies)
                decides(value, access.instruction, fmt::format("reaches '{}'", access.region->name));
            value = copies ? taint::unwritten : taint::clean;
        }
        // A count does not depend on the order in which it was raised.
        taints[byte] = access.atomic && value == taint::atomicResult ? taint::clean : value;
    }
    shadow.write(start, taints);
    if (!access.by.item)
        m_loaded.clear();
}

void ValueTracking::executed(const WorkItemView& by, const llvm::Instruction& instruction,
                             const oclgrind::TypedValue& result) {
    Item& item = m_items[by.index];
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
        if (item.values.empty())
            return;
        item.phis.emplace_back(phi, lanesOf(item, phi->getIncomingValueForBlock(by.item->getPreviousBlock())));
        if (!llvm::isa<llvm::PHINode>(phi->getNextNode())) {
            for (const auto& [value, lanes] : std::exchange(item.phis, {}))
                assign(item, value, lanes);
        }
    } else if (instruction.getNumOperands() == 1 && builtInCalledBy(instruction).starts_with(unsetVariablePrefix)) {
        Lanes unset{};
        std::fill_n(unset.begin(), result.num, originAt(instruction, nullptr));
        assign(item, &instruction, unset);
    } else if (!item.values.empty() || !m_loaded.empty()) {
        const Taint operands = anyOperand(item, instruction);
        if (isUninitialised(operands) && !m_origins.at(operands).reader)
            m_origins.at(operands).reader = &instruction;
        if (instruction.isTerminator())
            decides(asCondition(operands), instruction, "decides a branch");
        else if (operands == taint::clean && m_loaded.empty())
            item.values.erase(&instruction);
        else if (result.size > 0)
            assign(item, &instruction, propagate(by, instruction, result));
        m_loaded.clear();
    }
    if (instruction.isIntDivRem())
        markQuotients(by, instruction);
}

void ValueTracking::markQuotients(const WorkItemView& by, const llvm::Instruction& division) {
    const oclgrind::TypedValue divisor = by.item->getOperand(division.getOperand(1));
    Item& item = m_items[by.index];
    for (unsigned lane = 0; lane < divisor.num; ++lane) {
        // A zero that only stands in for an unknown or an unset value keeps that mark.
        if (divisor.getUInt(lane) == 0 && lanesOf(item, division.getOperand(1))[lane] < taint::firstQuotient)
            item.values[&division][lane] = originAt(division, nullptr);
    }
}

ValueTracking::Lanes ValueTracking::propagate(const WorkItemView& by, const llvm::Instruction& instruction,
                                              const oclgrind::TypedValue& result) {
    const Item& item = m_items[by.index];
    const auto taintOf = [&](unsigned operand) { return lanesOf(item, instruction.getOperand(operand)); };
    const auto valueOf = [&](unsigned operand, unsigned lane = 0) {
        const oclgrind::TypedValue value = by.item->getOperand(instruction.getOperand(operand));
        return value.getUInt(std::min(lane, value.num - 1));
    };
    const auto laneTaint = [&](unsigned lane) -> Taint {
        switch (instruction.getOpcode()) {
        case llvm::Instruction::ExtractElement:
            return std::max(taintOf(0)[valueOf(1) % Lanes().size()], taintOf(1)[0]);
        case llvm::Instruction::InsertElement:
            return std::max(valueOf(2) == lane ? taintOf(1)[0] : taintOf(0)[lane], taintOf(2)[0]);
        case llvm::Instruction::ShuffleVector: {
            const int from = llvm::cast<llvm::ShuffleVectorInst>(instruction).getMaskValue(lane);
            const int width = static_cast<int>(oclgrind::getValueSize(instruction.getOperand(0)).second);
            return from < 0 ? taint::clean : taintOf(from / width)[from % width];
        }
        case llvm::Instruction::Select: {
            const unsigned own = instruction.getOperand(0)->getType()->isVectorTy() ? lane : 0;
            return std::max(asCondition(taintOf(0)[own]), taintOf(valueOf(0, lane) != 0 ? 1 : 2)[lane]);
        }
        case llvm::Instruction::And:
            // `valid && x > 0` may have become this.
            for (const unsigned operand : {0U, 1U}) {
                if (taintOf(operand)[lane] == taint::clean && valueOf(operand, lane) == 0)
                    return taint::clean;
            }
            break;
        default:
            break;
        }
        Taint worst = m_loaded.size() == result.size * result.num
                          ? worstOf(std::span(m_loaded).subspan(lane * result.size, result.size))
                          : worstOf(m_loaded);
        for (const llvm::Value* operand : instruction.operand_values()) {
            const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(operand->getType());
            const Lanes lanes = lanesOf(item, operand);
            worst = std::max(worst, vector && vector->getNumElements() == result.num ? lanes[lane] : worstOf(lanes));
        }
        return worst;
    };
    Lanes lanes{};
    for (unsigned lane = 0; lane < std::min<std::size_t>(result.num, lanes.size()); ++lane)
        lanes[lane] = laneTaint(lane);
    return lanes;
}

} // namespace ks
