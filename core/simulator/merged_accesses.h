#pragma once

#include "core/simulator/oclgrind.h"

#include <llvm/ADT/DenseMap.h>

namespace ks {

/// A GPU's compiler turns loads or stores of neighbouring words in a local array into one of 8 or 16 bytes, where it
/// can prove that they are aligned for that. Gives that width for each instruction that it would merge.
llvm::DenseMap<const llvm::Instruction*, unsigned> mergedWidthsIn(const llvm::Function& kernel);

} // namespace ks
