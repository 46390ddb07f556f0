#pragma once

#include "core/language/tokens.h"
#include "core/model/device.h"
#include "core/model/launch_plan.h"

namespace ks {

struct Preprocessed {
    Tokens tokens;
    std::map<std::string, long long> constants; ///< The macros that stand for a whole number.
    std::vector<std::string> switches;          ///< Names that a condition asks for and nothing defines, in order.
    /// The define that would bring in what a skipped branch holds: a macro by its name, the first kernel as "kernel",
    /// and as "#error" and "#include" the alternative to such a line that is reached.
    std::map<std::string, std::pair<std::string, std::string>> enabledBy;
    std::vector<std::string> demanded; ///< Names whose absence leads to an #error.
    int errors = 0;                    ///< The #error lines that are reached.
    bool certain = true;               ///< False if a branch hung on something that only the driver knows.
};

/// The program with its defines, its -D options, its macros and its conditions carried out.
Preprocessed preprocess(const ProgramPlan& program, const DeviceInfo& device);

} // namespace ks
