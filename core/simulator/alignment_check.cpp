#include "core/simulator/alignment_check.h"

#include "core/simulator/lowering.h"

#include <fmt/core.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ks {
namespace {

/// The number of bytes that the address must be a multiple of.
std::uint64_t requiredAlignment(const Access& access) {
    if (llvm::getLoadStorePointerOperand(&access.instruction))
        return declaredAlignmentOf(access.instruction);
    if (const auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&access.instruction))
        return (access.isStore ? copy->getDestAlign() : copy->getSourceAlign()).valueOrOne().value();
    if (access.atomic)
        return access.bytes;
    const std::string_view name = builtInCalledBy(access.instruction);
    if (!name.starts_with("vload") && !name.starts_with("vstore"))
        return 1;
    // These take a pointer to one element as their last argument.
    const auto& call = llvm::cast<llvm::CallInst>(access.instruction);
    return oclgrind::getTypeSize(call.getArgOperand(call.arg_size() - 1)->getType()->getPointerElementType());
}

} // namespace

void AlignmentCheck::accesses(const Access& access) {
    if (!access.isInside)
        return;
    std::uint64_t& alignment = m_alignments[{&access.instruction, access.isStore}];
    if (alignment == 0)
        alignment = requiredAlignment(access);
    // Every buffer and array is taken to start at an address that suits any type.
    if (static_cast<std::uint64_t>(access.offset) % alignment == 0)
        return;
    m_log.add(Defect::Kind::Misaligned, access.instruction, access.region->name, false, [&] {
        return fmt::format("Work-item {} {} '{}' at byte {}, through a pointer that must be aligned to {} bytes.",
                           access.by.name(), access.isStore || access.atomic ? "writes" : "reads", access.region->name,
                           access.offset, alignment);
    });
}

} // namespace ks
