#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace ks {

/// A call of a function with this prefix gives the value of a variable that has not been set. Its name follows.
inline constexpr std::string_view unsetVariablePrefix = "kernelscope.unset.";

/// Tidying turns a short branch into a choice between two results, both of which then seem to have been reached. So a
/// run that asks which statements are reached does without it.
enum class Lowering { Tidied, AsWritten };

/// Inlines every call, keeps scalar variables in registers, and removes repeated and dead work. It goes no further,
/// because a full optimiser merges the lines of accesses, exploits undefined behaviour, and emits instructions that
/// Oclgrind cannot run.
void lowerForSimulation(llvm::Module& module, Lowering lowering, std::string_view source);

/// The source's name in that of an LLVM value: "tile" for "blur.tile", "sum" for "sum.i".
std::string variableNameIn(std::string_view llvmName, bool isGlobal);

/// The alignment that a load or a store had in the source.
std::uint64_t declaredAlignmentOf(const llvm::Instruction& access);

} // namespace ks
