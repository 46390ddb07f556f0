#pragma once

#include "core/lesson/lesson.h"
#include "core/report/finding.h"

// A lesson's step on one device: what to measure, and what the measurement then says.
namespace ks {

struct StepPlan {
    Focus focus; ///< With every parameter. Numbers stand at stops of the device.
    std::string swept;
};

/// Throws ProblemError if the scenario cannot be set up for the device.
StepPlan planStep(const LessonStep& step, const Scenario& scenario, const DeviceInfo& device);

/// The settings of a step's whole sweep.
std::vector<Settings> sweepOf(const StepPlan& plan, const Scenario& scenario, const DeviceInfo& device);

struct Observation {
    std::string sentence;                    ///< What was measured, or why there is no figure.
    std::string remark;                      ///< The lesson's words for this outcome; may be empty.
    Focus focus;                             ///< The point that the sentence is about.
    Focus against{};                         ///< The point that it is compared with.
    std::optional<double> speedUp{};         ///< Exactly 1 for no difference; empty if the noise leaves it open.
    std::optional<std::size_t> rightGuess{}; ///< Among the step's guesses.
    bool hasFigures = false;
};

/// `run` is the finished sweep of `plan`.
Observation observe(const LessonStep& step, const StepPlan& plan, const Run& run);

} // namespace ks
