#include "core/simulator/steering.h"

#include "core/simulator/oclgrind.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

namespace ks {
namespace {

using MemoryObjects = llvm::SmallVector<const llvm::Value*>;

/// The arguments and variables that an instruction's pointers lead into.
MemoryObjects objectsOf(const llvm::Instruction& instruction) {
    MemoryObjects objects;
    for (const llvm::Value* operand : instruction.operand_values()) {
        if (operand->getType()->isPointerTy() && !llvm::isa<llvm::Function>(operand))
            llvm::getUnderlyingObjects(operand, objects, nullptr, 0);
    }
    return objects;
}

/// The operands that choose where an instruction goes, which memory it touches, or whether a division is defined.
llvm::iterator_range<const llvm::Use*> choicesOf(const llvm::Instruction& instruction) {
    const std::string_view called = builtInCalledBy(instruction);
    const llvm::Use* first = instruction.op_begin();
    if (instruction.isTerminator())
        return instruction.operands();
    if (llvm::isa<llvm::GetElementPtrInst>(instruction) || instruction.isIntDivRem())
        return {first + 1, instruction.op_end()};
    if (called.starts_with("vload"))
        return {first, first + 1};
    if (called.starts_with("vstore") || called.starts_with("write_image"))
        return {first + 1, first + 2};
    if (called.starts_with("async_") || called.starts_with("read_image"))
        return {first + (called.starts_with("async_") ? 2 : 1), instruction.op_end()};
    return {first, first};
}

} // namespace

std::vector<bool> steeringArguments(const llvm::Function& kernel) {
    // An argument or a variable in this set stands for its contents, which depend on all that is stored there.
    llvm::SetVector<const llvm::Value*> steering;
    llvm::DenseMap<const llvm::Value*, llvm::SmallVector<const llvm::Instruction*>> writers;
    for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
        for (const llvm::Use& choice : choicesOf(instruction))
            steering.insert(choice.get());
        if (llvm::isa<llvm::IntToPtrInst>(instruction))
            steering.insert(&instruction);
        for (const llvm::Value* object : instruction.mayWriteToMemory() ? objectsOf(instruction) : MemoryObjects())
            writers[object].push_back(&instruction);
    }
    for (std::size_t next = 0; next < steering.size(); ++next) {
        const llvm::Value* value = steering[next];
        for (const llvm::Instruction* writer : writers.lookup(value))
            steering.insert(writer);
        if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value)) {
            const MemoryObjects objects = objectsOf(*instruction);
            steering.insert(objects.begin(), objects.end());
            steering.insert(instruction->value_op_begin(), instruction->value_op_end());
        }
    }
    std::vector<bool> steers;
    for (const llvm::Argument& argument : kernel.args())
        steers.push_back(steering.contains(&argument));
    return steers;
}

} // namespace ks
