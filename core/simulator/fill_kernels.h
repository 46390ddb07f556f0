#pragma once

#include "core/model/trace.h"

namespace llvm {
class Function;
} // namespace llvm

namespace ks {

/// Sets `storesOneValue` and `onlyFills`. A choice between two literals counts as a result, as in a mask of the primes.
void noteFills(const llvm::Function& kernel, KernelFacts& facts);

} // namespace ks
