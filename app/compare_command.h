#pragma once

#include "app/console.h"

namespace ks {

struct CompareOptions {
    std::string before;
    std::string after;
    std::optional<double> tolerance; ///< A share. With it, a regression fails the command.
};

ExitStatus compareCommand(const CompareOptions& options);

} // namespace ks
