#include "core/simulator/merged_accesses.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <algorithm>
#include <bit>

namespace ks {
namespace {

/// A load or a store at an offset that the compiler can reason about.
struct LocalAccess {
    const llvm::Instruction* instruction;
    const llvm::Value* array;
    const llvm::SCEV* offset;
    unsigned bytes;
};

class MergeSearch {
public:
    explicit MergeSearch(llvm::Function& kernel)
        : m_dominators(kernel), m_loops(m_dominators), m_library(m_noLibrary), m_assumptions(kernel),
          m_evolution(kernel, m_library, m_assumptions, m_dominators, m_loops) {
        for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
            llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
            if (!pointer || pointer->getType()->getPointerAddressSpace() != oclgrind::AddrSpaceLocal ||
                instruction.isVolatile())
                continue;
            // Where an array that is passed as an argument starts is not known until the launch.
            const llvm::SCEV* address = m_evolution.getSCEV(pointer);
            const auto* base = llvm::dyn_cast<llvm::SCEVUnknown>(m_evolution.getPointerBase(address));
            if (!base || !llvm::isa<llvm::GlobalVariable>(base->getValue()))
                continue;
            // Local addresses have 32 bits, so widening an index changes nothing.
            const llvm::SCEV* offset = m_evolution.getTruncateOrNoop(m_evolution.removePointerBase(address),
                                                                     llvm::Type::getInt32Ty(kernel.getContext()));
            m_accesses.push_back({&instruction, base->getValue(), offset,
                                  oclgrind::getTypeSize(pointer->getType()->getPointerElementType())});
        }
    }

    llvm::DenseMap<const llvm::Instruction*, unsigned> widths() {
        llvm::DenseMap<const llvm::Instruction*, unsigned> found;
        for (const unsigned width : {16, 8}) {
            for (const LocalAccess& first : m_accesses) {
                if (first.bytes < 4 || first.bytes >= width || found.count(first.instruction) > 0)
                    continue;
                for (const llvm::Instruction* member :
                     mergesAcrossRounds(first, width) ? std::vector{first.instruction} : neighboursFrom(first, width))
                    found.try_emplace(member, width);
            }
        }
        return found;
    }

private:
    bool isAligned(const llvm::SCEV* offset, unsigned width) {
        return m_evolution.GetMinTrailingZeros(offset) >= static_cast<unsigned>(std::countr_zero(width));
    }

    /// Whether an access cannot be moved past this instruction.
    static bool blocks(const llvm::Instruction& other, const LocalAccess& access) {
        if (builtInCalledBy(other).ends_with("barrier"))
            return true;
        const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&other);
        return pointer && other.getOpcode() != access.instruction->getOpcode() &&
               llvm::getUnderlyingObject(pointer, 0) == access.array;
    }

    /// The compiler unrolls an innermost loop, and so makes neighbours of what successive rounds access.
    bool mergesAcrossRounds(const LocalAccess& access, unsigned width) {
        const llvm::BasicBlock* block = access.instruction->getParent();
        const llvm::Loop* loop = m_loops.getLoopFor(block);
        const auto* walk = llvm::dyn_cast<llvm::SCEVAddRecExpr>(access.offset);
        if (!loop || !walk || walk->getLoop() != loop || !loop->isInnermost() || !loop->getLoopLatch() ||
            !m_dominators.dominates(block, loop->getLoopLatch()) || !loop->getExitingBlock() ||
            walk->getStepRecurrence(m_evolution) != m_evolution.getConstant(walk->getType(), access.bytes))
            return false;
        const auto* rounds = llvm::dyn_cast<llvm::SCEVConstant>(m_evolution.getBackedgeTakenCount(loop));
        return rounds && rounds->getAPInt().uge(width / access.bytes) && isAligned(walk->getStart(), width) &&
               std::ranges::none_of(loop->blocks(), [&](const llvm::BasicBlock* inside) {
                   return llvm::any_of(*inside, [&](const llvm::Instruction& other) { return blocks(other, access); });
               });
    }

    /// The accesses of one block that together fill `width` bytes from `first` on; none if some are missing.
    std::vector<const llvm::Instruction*> neighboursFrom(const LocalAccess& first, unsigned width) {
        if (!isAligned(first.offset, width))
            return {};
        std::vector<const llvm::Instruction*> members{first.instruction};
        for (unsigned distance = first.bytes; distance < width; distance += first.bytes) {
            const llvm::SCEV* wanted =
                m_evolution.getAddExpr(first.offset, m_evolution.getConstant(first.offset->getType(), distance));
            const auto next = std::ranges::find_if(m_accesses, [&](const LocalAccess& other) {
                return other.offset == wanted && other.array == first.array && other.bytes == first.bytes &&
                       other.instruction->getOpcode() == first.instruction->getOpcode() &&
                       canMeet(first, *other.instruction);
            });
            if (next == m_accesses.end())
                return {};
            members.push_back(next->instruction);
        }
        return members;
    }

    static bool canMeet(const LocalAccess& access, const llvm::Instruction& other) {
        if (other.getParent() != access.instruction->getParent())
            return false;
        const auto [from, to] = other.comesBefore(access.instruction) ? std::pair(&other, access.instruction)
                                                                      : std::pair(access.instruction, &other);
        return std::none_of(from->getIterator(), to->getIterator(),
                            [&](const llvm::Instruction& between) { return blocks(between, access); });
    }

    llvm::DominatorTree m_dominators;
    llvm::LoopInfo m_loops;
    llvm::TargetLibraryInfoImpl m_noLibrary;
    llvm::TargetLibraryInfo m_library;
    llvm::AssumptionCache m_assumptions;
    llvm::ScalarEvolution m_evolution;
    std::vector<LocalAccess> m_accesses;
};

} // namespace

llvm::DenseMap<const llvm::Instruction*, unsigned> mergedWidthsIn(const llvm::Function& kernel) {
    // LLVM's analyses change nothing, but take no const function.
    return MergeSearch(const_cast<llvm::Function&>(kernel)).widths();
}

} // namespace ks
