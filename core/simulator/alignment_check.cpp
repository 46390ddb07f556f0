#include "core/simulator/alignment_check.h"

#include <fmt/core.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ks {
namespace {

/// The number of bytes that the address must be a multiple of.
std::uint64_t requiredAlignment(const Access& access) {
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&access.instruction))
        return load->getAlign().value();
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&access.instruction))
        return store->getAlign().value();
    if (const auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&access.instruction))
        return (access.isStore ? copy->getDestAlign() : copy->getSourceAlign()).valueOrOne().value();
    if (access.atomic)
        return access.bytes;
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&access.instruction);
    const llvm::StringRef name = call ? call->getCalledFunction()->getName() : "";
    if (!name.contains("vload") && !name.contains("vstore"))
        return 1;
    // These take a pointer to one element as their last argument.
    return oclgrind::getTypeSize(call->getArgOperand(call->arg_size() - 1)->getType()->getPointerElementType());
}

} // namespace

void AlignmentCheck::accesses(const Access& access) {
    // Every buffer and array is taken to start at an address that suits any type.
    const std::uint64_t alignment = access.isInside ? requiredAlignment(access) : 1;
    if (static_cast<std::uint64_t>(access.offset) % alignment == 0)
        return;
    m_log.add(Defect::Kind::Misaligned, access.instruction, access.region->name, false, [&] {
        return fmt::format("Work-item {} {} '{}' at byte {}, through a pointer that must be aligned to {} bytes.",
                           access.by.name(), access.isStore || access.atomic ? "writes" : "reads", access.region->name,
                           access.offset, alignment);
    });
}

} // namespace ks
