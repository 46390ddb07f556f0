#pragma once

#include "core/scenario/planner.h"
#include "core/scenario/scope.h"

#include <stdexcept>

namespace ks {

/// Carries a Refusal out of the depths of planning.
class Refused : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Works out the launches of one point, and with them the buffers that they touch. Throws Refused and ProblemError.
class StepPlanner {
public:
    StepPlanner(const Scenario& scenario, Scope& scope) : m_scenario(scenario), m_scope(scope) {}

    Sequence sequence(const SequenceSpec& spec);
    BufferPlan buffer(const Template& name);
    Fill fill(const FillSpec& spec, const BufferPlan& target);
    [[nodiscard]] DataFill data(const FileSpec& spec, const BufferPlan& target) const;

    /// A finite number that is not negative.
    [[nodiscard]] double amount(const Expression& expression) const;

    [[nodiscard]] const std::vector<BufferPlan>& buffers() const { return m_buffers; }

private:
    [[nodiscard]] std::uint64_t size(const Expression& expression, std::uint64_t least = 1) const;
    [[nodiscard]] Bytes scalar(ScalarType type, const Expression& expression) const;
    [[nodiscard]] ValueArgument value(const ValueSpec& spec) const;
    [[nodiscard]] ProgramPlan program(const KernelSpec& spec) const;
    KernelLaunch launch(const KernelSpec& spec, const BufferPlan* filled = nullptr);
    Transfer transfer(const TransferSpec& spec);
    Step step(const StepSpec& spec);

    const Scenario& m_scenario;
    Scope& m_scope;
    std::vector<BufferPlan> m_buffers;
};

} // namespace ks
