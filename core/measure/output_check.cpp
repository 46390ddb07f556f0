#include "core/measure/output_check.h"

#include "core/measure/check_strength.h"
#include "core/measure/guards.h"
#include "core/model/text.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ks {
namespace {

std::string_view remarkOn(CheckBasis basis) {
    constexpr std::array<std::string_view, 5> remarks{
        "", "The kernel is its own reference, so the check shows only that its output repeats.",
        "The output matches the original kernel's.",
        "Compared only with an identical copy of itself: its output repeats, and may still be wrong.",
        "With no reference, the output was compared only with that of the starting setting."};
    return remarks.at(static_cast<std::size_t>(basis));
}

/// Whether the manifest's author has chosen what to compare with, and so can be asked to mend a useless check.
bool isManifestsOwn(CheckBasis basis) {
    return basis == CheckBasis::Independent || basis == CheckBasis::Itself;
}

class OutputCheck {
public:
    OutputCheck(DeviceState& state, const LaunchPlan& plan, Steps& steps, const PhaseReporter& report)
        : m_state(state), m_plan(plan), m_steps(steps), m_report(report), m_buffers(state.buffersFor(plan)) {}

    CheckOutcome run() {
        if (!runTwice())
            runTwice();
        if (m_outcome.changed.empty() && !m_plan.mayBeIdle) {
            m_outcome.doubts.emplace_back("The launch changes no buffer, so its time says nothing about real work. "
                                          "Check its sizes and values, or set idle = true if this is meant.");
        }
        if (m_plan.check)
            conclude(*m_plan.check);
        for (const auto& [name, buffer] : m_steps.writable()) {
            if (!buffer->isGuarded())
                m_outcome.remarks.push_back(
                    fmt::format("'{}' is too large for the device to allocate guard zones around "
                                "it, so a write outside it could go unseen.",
                                name));
        }
        return std::move(m_outcome);
    }

private:
    using Checksums = std::map<std::string, std::uint64_t>;

    /// An original that is still the same in every way would only repeat the plan's own two runs.
    [[nodiscard]] bool hasReference() const {
        const auto* steps = m_plan.check ? std::get_if<Sequence>(&m_plan.check->expected) : nullptr;
        return m_plan.check &&
               (m_plan.check->basis != CheckBasis::UneditedOriginal || !steps || *steps != m_plan.sequence);
    }

    /// A buffer that is sorted to be compared must keep its poison, which sorts apart from the results.
    [[nodiscard]] bool startsAsZeros(const BufferPlan& buffer) const {
        return !buffer.hasFill() && (!m_plan.check || std::ranges::count(m_plan.check->anyOrder, buffer.name) == 0);
    }

    void launch(bool asSampled) {
        if (asSampled) {
            m_report(Phase::Checking);
            m_outcome.lastPass = m_steps.runTimed();
        } else {
            m_steps.runStepwise([&] { m_report(Phase::Checking); });
        }
        m_report(Phase::Filling);
        requireGuardsIntact(m_steps.writable(), "The kernel");
    }

    [[nodiscard]] std::optional<std::string> mismatchWith(const ExpectedBuffers& expected, bool fromZeros) const {
        for (const auto& [name, wanted] : expected) {
            const BufferPtr& actual = m_buffers.at(name);
            if (auto mismatch = wanted.mismatchIn(actual, fromZeros && startsAsZeros(actual->plan())))
                return mismatch;
        }
        return std::nullopt;
    }

    /// False if it must start afresh, which happens at most once.
    bool runTwice() {
        const std::optional<std::string> mismatch = firstRun();
        if ((mismatch || m_hasStartedAfresh || hasChangedInput()) && mustStartAfresh())
            return false;
        if (mismatch)
            reject(*mismatch);
        else if (m_expected)
            noteExcusedValues();
        return mismatch || m_plan.mayRace || m_outcome.changed.empty() || secondRun();
    }

    std::optional<std::string> firstRun() {
        m_outcome = {};
        m_expected = hasReference() ? &m_state.expectedFor(m_plan, *m_plan.check, m_report) : nullptr;
        m_report(Phase::Filling);
        if (m_hasStartedAfresh && m_expected)
            mustStartAfresh(m_plan.check->basis == CheckBasis::Independent ? "The reference" : "The original kernel");
        m_state.restore(m_buffers, m_report);
        if (m_expected) {
            m_strength = assessCheck(m_plan, *m_plan.check, *m_expected, m_buffers,
                                     [this](const std::string& name) { return followsInput(name); });
            m_state.restore(m_buffers, m_report);
        }
        launch(false);
        noteChanges();
        if (!m_expected)
            return std::nullopt;
        const auto isWritable = [&](const std::string& name) { return m_steps.writable().contains(name); };
        if (isManifestsOwn(m_plan.check->basis) && std::ranges::none_of(m_plan.check->buffers, isWritable)) {
            throw PlanFailure(Status::Failed, fmt::format("No step can write to '{}', so checking it proves nothing.",
                                                          joined(m_plan.check->buffers, "', '")));
        }
        return mismatchWith(*m_expected, false);
    }

    /// One value throughout is a real result if it is, say, the same sum of random data in every work-group.
    bool followsInput(const std::string& name) {
        const LaunchPlan reseeded = withOtherRandomValues(m_plan);
        return reseeded.buffers != m_plan.buffers && m_state.computeExpected(reseeded, *m_plan.check, m_report)
                                                         .at(name)
                                                         .mismatchIn(m_expected->at(name).values());
    }

    /// An earlier kernel may have written far from its own buffers. So the first time that a buffer is found damaged,
    /// all are filled again, and only damage after that is blamed on `suspect`.
    bool mustStartAfresh(std::string_view suspect = "The kernel") {
        const std::optional<std::string> name = m_state.damagedBuffer();
        if (name && std::exchange(m_hasStartedAfresh, true)) {
            throw StrayWrite(fmt::format("{} changes '{}', which it was not given to write to. If that is meant, pass "
                                         "the buffer to a parameter that is not const.",
                                         suspect, *name));
        }
        if (name)
            m_state.forgetContents();
        return name.has_value();
    }

    /// A cast can take `const` away, and such a buffer would not be restored between samples.
    [[nodiscard]] bool hasChangedInput() const {
        return std::ranges::any_of(m_buffers, [&](const auto& entry) {
            Buffer& buffer = *entry.second;
            return buffer.isPristine && m_state.device().fingerprint(buffer) != buffer.whenPristine;
        });
    }

    void noteChanges() {
        double written = 0;
        double all = 0;
        m_checksums.clear();
        for (const auto& [name, buffer] : m_steps.writable()) {
            const Fingerprint now = m_state.device().fingerprint(*buffer);
            if (!m_plan.check || std::ranges::count(m_plan.check->buffers, name) > 0)
                m_checksums[name] = now.checksum;
            if (now == buffer->whenPristine)
                continue;
            m_outcome.changed[name] = buffer;
            if (const auto before = static_cast<double>(buffer->whenPristine->unwritten);
                startsAsZeros(buffer->plan())) {
                written += before - static_cast<double>(now.unwritten);
                all += before;
            }
        }
        m_outcome.writtenShare = all > 0 ? written / all : 1;
    }

    /// A few sums that cancel need the absolute tolerance. If many values do, they may be a quantity of another scale,
    /// such as the fourth lane of each vector, and simply wrong.
    void noteExcusedValues() {
        constexpr double fewValues = 0.05;
        for (const auto& [name, wanted] : *m_expected) {
            const double share = wanted.shareExcusedAsSmall(m_buffers.at(name));
            if (share <= fewValues)
                continue;
            const std::string seen = fmt::format(
                "{} of the values in '{}' differ, and pass only because they are small", formatPercent(share), name);
            if (m_plan.check->absoluteTolerance)
                m_outcome.remarks.push_back(seen + " beside 'absolute_tolerance'.");
            else
                m_outcome.doubts.push_back(seen + " beside the others. If they are mere rounding noise, say how much "
                                                  "to allow with 'absolute_tolerance'.");
        }
    }

    /// An edit is not to blame for differing from an original that differs from itself.
    void reject(const std::string& mismatch) {
        const CheckPlan& check = *m_plan.check;
        if (check.basis == CheckBasis::Original) {
            for (const auto& [name, again] : m_state.computeExpected(m_plan, check, m_report)) {
                if (const auto unsteady = m_expected->at(name).mismatchIn(again.values())) {
                    m_outcome.doubts.push_back(
                        "Two runs of the original kernel differ, so the edit cannot be checked against it: " +
                        *unsteady);
                    return;
                }
            }
        }
        throw PlanFailure(Status::Wrong, mismatch);
    }

    /// Whether the checked buffers come out with the same bits as `earlier`, which is then brought up to date.
    bool runsAlike(bool fromZeros, Checksums& earlier) {
        for (const auto& [name, buffer] : m_buffers) {
            if (fromZeros && startsAsZeros(buffer->plan())) {
                m_state.device().fill(buffer, ConstantFill{}, m_report);
                buffer->isPristine = false;
            } else {
                m_state.restore(buffer, m_report);
            }
        }
        // One at a time, steps in different queues cannot race. They can as they are timed.
        const Sequence& steps = m_plan.sequence;
        launch(overlaps(steps) || steps.untimed.size() + steps.order.size() == 1);
        bool alike = true;
        for (auto& [name, checksum] : earlier) {
            const std::uint64_t now = m_state.device().fingerprint(*m_buffers.at(name)).checksum;
            alike &= std::exchange(checksum, now) == now;
        }
        return alike;
    }

    /// Buffers with no fill start as zeros this time, so a kernel that reads one gives itself away too. False if
    /// the check must start afresh.
    bool secondRun() {
        if (runsAlike(true, m_checksums))
            return true;
        std::vector<std::string> outputs;
        for (const auto& [name, checksum] : m_checksums)
            outputs.push_back(name);
        const ExpectedBuffers& expected =
            m_expected ? *m_expected
                       : m_state.expectedFor(m_plan, m_plan.check.value_or(selfCheckOf(m_plan, outputs)), m_report);
        const std::optional<std::string> mismatch = mismatchWith(expected, true);
        if (!mismatch)
            return true;
        if (mustStartAfresh())
            return false;
        if (const std::vector<std::string> unfilled = unfilledInputs(expected); !unfilled.empty()) {
            m_outcome.doubts.push_back(fmt::format("The output depends on what '{}' holds before the launch, and the "
                                                   "manifest gives it no fill. Add one, such as fill = \"random\".",
                                                   joined(unfilled, "' or '")));
        } else if (m_expected && m_plan.check->basis == CheckBasis::Independent) {
            throw PlanFailure(Status::Wrong, "Two runs differ, and the second is wrong: " + *mismatch);
        } else {
            m_outcome.doubts.push_back(fmt::format("Two runs of this kernel differ, so it has a race or reads memory "
                                                   "that is not its own: {} If only the order differs, set any_order "
                                                   "in its check; if the race is meant, set racy = true.",
                                                   *mismatch));
        }
        return true;
    }

    /// The buffers with no fill, if the output follows what they start as. Those that no step changes are named alone.
    std::vector<std::string> unfilledInputs(const ExpectedBuffers& expected) {
        std::vector<std::string> all;
        std::vector<std::string> unchanged;
        for (const auto& [name, buffer] : m_buffers) {
            if (startsAsZeros(buffer->plan()))
                all.push_back(name);
            if (startsAsZeros(buffer->plan()) && !m_outcome.changed.contains(name))
                unchanged.push_back(name);
        }
        if (all.empty() || !runsAlike(true, m_checksums))
            return {};
        runsAlike(false, m_checksums);
        return mismatchWith(expected, false) ? std::vector<std::string>{} : (unchanged.empty() ? all : unchanged);
    }

    void conclude(const CheckPlan& check) {
        const bool canVerify = check.basis == CheckBasis::Independent || check.basis == CheckBasis::Original;
        if (const std::optional<Weakness>& weakness = m_strength.weakness) {
            if (weakness->liesInManifest && isManifestsOwn(check.basis))
                throw PlanFailure(Status::Failed, "The check cannot tell right from wrong. " + weakness->reason);
            (canVerify && !m_plan.mayBeIdle ? m_outcome.doubts : m_outcome.remarks)
                .push_back("The check proves nothing. " + weakness->reason);
            return;
        }
        if (!m_outcome.doubts.empty() || (m_plan.mayRace && !m_expected))
            return;
        if (canVerify && m_expected)
            m_outcome.verified = Verified::Yes;
        if (check.basis != CheckBasis::Independent)
            m_outcome.remarks.emplace_back(remarkOn(check.basis));
        if (m_strength.isPartial)
            m_outcome.remarks.push_back(m_strength.coverage);
        else
            m_outcome.coverage = m_strength.coverage;
    }

    DeviceState& m_state;
    const LaunchPlan& m_plan;
    Steps& m_steps;
    const PhaseReporter& m_report;
    BufferSet m_buffers;
    const ExpectedBuffers* m_expected = nullptr;
    CheckStrength m_strength;
    Checksums m_checksums; ///< Of the outputs, after the latest run.
    CheckOutcome m_outcome;
    bool m_hasStartedAfresh = false;
};

} // namespace

CheckOutcome checkOutput(DeviceState& state, const LaunchPlan& plan, Steps& steps, const PhaseReporter& report) {
    return OutputCheck(state, plan, steps, report).run();
}

} // namespace ks
