#pragma once

#include "core/measure/device_state.h"

namespace ks {

/// What two runs on fresh buffers have shown of a plan whose output is not wrong.
struct CheckOutcome {
    Verified verified = Verified::Unchecked;
    std::vector<std::string> doubts;  ///< Each makes the point suspect.
    std::vector<std::string> remarks; ///< On what the check could show.
    std::string coverage;             ///< How much was compared, unless that is among the remarks.
    BufferSet changed;
    double writtenShare = 1;           ///< Of the changed buffers that have no fill.
    std::optional<PassTimes> lastPass; ///< The latest run, if it was not the first and ran as a sample does.
};

/// Runs the steps twice and examines their buffers. Throws PlanFailure and StrayWrite.
CheckOutcome checkOutput(DeviceState& state, const LaunchPlan& plan, Steps& steps, const PhaseReporter& report);

} // namespace ks
