#pragma once

#include "core/measure/expected_buffer.h"

namespace ks {

/// Why passing a check would not show that a kernel is right.
struct Weakness {
    std::string reason;
    bool liesInManifest =
        false; ///< Its tolerance or its buffers are at fault, and not the data that it happens to get.
};

struct CheckStrength {
    std::optional<Weakness> weakness;
    std::string coverage;   ///< "All of 'out' was compared."
    bool isPartial = false; ///< The coverage is worth a warning.
};

/// Whether the expected contents of the named buffer come out otherwise for other random inputs.
using InputTest = std::function<bool(const std::string&)>;

LaunchPlan withOtherRandomValues(LaunchPlan plan);

/// Asks whether an untouched, a zero or a constant output would pass as well. `untouched` holds the plan's buffers as
/// they are before its steps run.
CheckStrength assessCheck(const LaunchPlan& plan, const CheckPlan& check, const ExpectedBuffers& expected,
                          const BufferSet& untouched, const InputTest& followsInput);

} // namespace ks
