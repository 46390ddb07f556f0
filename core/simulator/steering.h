#pragma once

#include <vector>

namespace llvm {
class Function;
}

namespace ks {

/// For each argument of a lowered kernel, whether its value, or what it points to, may decide an address or a branch,
/// or be an integer divisor.
std::vector<bool> steeringArguments(const llvm::Function& kernel);

} // namespace ks
