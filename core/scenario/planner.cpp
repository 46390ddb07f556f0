#include "core/scenario/planner.h"

#include "core/scenario/device_fit.h"
#include "core/scenario/original.h"
#include "core/scenario/step_planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::optional<CheckPlan> planCheck(const Scope& scope, StepPlanner& planner, const CheckSpec& spec,
                                   const Sequence& steps) {
    BufferPlanner& buffers = planner.buffers();
    CheckPlan check{.relativeTolerance = spec.relativeTolerance ? amountOf(scope, *spec.relativeTolerance) : 0};
    if (spec.absoluteTolerance)
        check.absoluteTolerance = amountOf(scope, *spec.absoluteTolerance);
    if (spec.integerTolerance)
        check.integerTolerance = amountOf(scope, *spec.integerTolerance);
    for (const Template& name : spec.anyOrder)
        check.anyOrder.push_back(scope.expand(name));
    std::vector<BufferPlan> checked = spec.buffers.empty() ? buffers.planned() : std::vector<BufferPlan>{};
    for (const Template& name : spec.buffers) {
        const BufferPlan& buffer = checked.emplace_back(buffers.buffer(name));
        if (std::holds_alternative<FillSpec>(spec.expected) &&
            (buffer.type.scalar != checked.front().type.scalar || buffer.structure != checked.front().structure)) {
            throw ProblemError({fmt::format("'{}' and '{}' differ in type, and share one 'expect'.",
                                            checked.front().name, buffer.name),
                                "Check them against a reference.", name.where});
        }
    }
    if (checked.empty())
        return std::nullopt;
    for (const BufferPlan& buffer : checked) {
        if (std::ranges::count(check.buffers, buffer.name) == 0)
            check.buffers.push_back(buffer.name);
    }

    if (const auto* reference = std::get_if<SequenceSpec>(&spec.expected)) {
        check.expected = planner.sequence(*reference);
    } else if (const auto* fill = std::get_if<FillSpec>(&spec.expected)) {
        check.expected = buffers.fill(*fill, checked.front());
    } else {
        auto& files = check.expected.emplace<ExpectedFiles>();
        for (std::size_t i = 0; i < checked.size(); ++i)
            files[checked[i].name] = buffers.data(std::get<std::vector<FileSpec>>(spec.expected)[i], checked[i]);
    }
    describeBasis(check, steps);
    // Only beside an earlier form of the kernel does a missing absolute tolerance follow the data.
    if (check.basis == CheckBasis::Independent && !check.absoluteTolerance)
        check.absoluteTolerance = 0;
    return check;
}

LaunchPlan planLaunches(const Scope& scope, StepPlanner& planner, const Variant& variant) {
    LaunchPlan plan{.sequence = planner.sequence(variant.sequence),
                    .timing = variant.timing,
                    .countsRereads = variant.workingSet.has_value(),
                    .mayBeIdle = variant.mayBeIdle,
                    .mayRace = variant.mayRace,
                    .mayBeConstant = variant.mayBeConstant,
                    .pauseSeconds = variant.pause ? amountOf(scope, *variant.pause) : 0};
    if (plan.pauseSeconds > limits::pauseSeconds)
        throw Refused(
            fmt::format("'pause' comes to {} seconds, and the most is {}.", plan.pauseSeconds, limits::pauseSeconds));
    plan.divisor =
        variant.divisor ? amountOf(scope, *variant.divisor) : static_cast<double>(plan.sequence.order.size());
    if (plan.divisor == 0)
        throw Refused("'divide_by' comes to 0.");
    if (variant.bytes)
        plan.work.bytes = amountOf(scope, *variant.bytes);
    if (variant.flops)
        plan.work.flops = amountOf(scope, *variant.flops);

    // Taken before the check adds buffers that the timed steps never touch.
    for (const BufferPlan& buffer : planner.buffers().planned())
        plan.workingSetBytes += static_cast<double>(buffer.bytes());
    if (variant.workingSet)
        plan.workingSetBytes = amountOf(scope, *variant.workingSet);
    else if (plan.work.bytes)
        plan.workingSetBytes = std::min(plan.workingSetBytes, *plan.work.bytes * plan.divisor);

    if (variant.check)
        plan.check = planCheck(scope, planner, *variant.check, plan.sequence);
    plan.buffers = planner.buffers().planned();
    return plan;
}

} // namespace

PlannedPoint planPoint(const Scenario& scenario, const Variant& variant, const Settings& settings,
                       const DeviceInfo& device) {
    Scope scope(device);
    for (const Parameter& parameter : scenario.parameters)
        scope.define(parameter, settings.at(parameter.info.name));
    for (const NamedExpression& value : variant.values)
        scope.define(value);
    for (const Constraint& constraint : variant.constraints) {
        if (std::abs(scope.evaluate(constraint.condition)) > 0)
            continue;
        return Refusal{scope.expand(constraint.message),
                       scope.dependsOnDevice(constraint.condition) ? Refusal::Limit::Constraint : Refusal::Limit::None};
    }
    try {
        StepPlanner planner(scenario, scope);
        LaunchPlan plan = planLaunches(scope, planner, variant);
        plan.work.bytesPeak = scope.expand(variant.bytesPeak);
        plan.work.flopsPeak = scope.expand(variant.flopsPeak);
        if (std::optional<Refusal> refusal = exceededLimit(plan, device))
            return std::move(*refusal);
        return plan;
    } catch (const Refused& refused) {
        return Refusal{refused.what()};
    }
}

} // namespace ks
