#pragma once

#include "core/model/trace.h"

namespace llvm {
class Function;
} // namespace llvm

namespace ks {

/// Sets `storesOneValue` and `onlyFills`. Only a literal counts: with an argument that happens to be zero, or a choice
/// that always goes one way, a constant output would hide a wrong edit.
void noteFills(const llvm::Function& kernel, KernelFacts& facts);

} // namespace ks
