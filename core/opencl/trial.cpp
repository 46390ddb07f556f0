#include "core/opencl/trial.h"

#include "core/model/units.h"

#include <fmt/core.h>

namespace ks {
namespace {

struct TurnLength {
    double seconds;
    std::size_t samples;
};

/// Short turns keep compared plans close in time. A live plan has no rival, and sends fewer messages.
constexpr TurnLength comparingTurn{0.002, 32};
constexpr TurnLength liveTurn{0.015, 512};

/// In a longer pass, what the caches held at its start no longer shows.
constexpr double cacheSensitiveSeconds = 0.01;

std::string_view remarkOn(CheckBasis basis) {
    constexpr std::array<std::string_view, 5> remarks{
        "", "The kernel is its own reference, so the check shows only that its output repeats.",
        "The output matches the original kernel's.",
        "Compared only with an identical copy of itself: its output repeats, and may still be wrong.",
        "With no reference, the output was compared only with that of the starting setting."};
    return remarks.at(static_cast<std::size_t>(basis));
}

} // namespace

Trial::Trial(Workbench& bench, const LaunchPlan& plan, const SamplingRule& rule)
    : m_bench(bench), m_plan(plan), m_rule(rule), m_buffers(bench.buffersFor(plan)),
      m_steps(bench.session(), plan.sequence, m_buffers), m_audit(bench.session().info().timerTickNanoseconds) {}

Verified Trial::verify(const PhaseReporter& report) {
    const double start = hostSeconds();
    const CheckBasis basis = m_plan.check ? m_plan.check->basis : CheckBasis::Independent;
    Verified verified = Verified::Unchecked;
    m_remark = remarkOn(basis);
    try {
        verified = m_bench.verify(m_plan, m_steps, report);
    } catch (const CheckFailure& failure) {
        if (basis != CheckBasis::UneditedOriginal)
            throw;
        m_remark =
            fmt::format("{}{}",
                        failure.status() == Status::Wrong ? "Two runs of this kernel differ, so it has a race or reads "
                                                            "past a buffer, and edits cannot be checked: "
                                                          : "",
                        failure.what());
    }
    m_passSeconds = hostSeconds() - start;
    return basis == CheckBasis::UneditedOriginal || basis == CheckBasis::OtherSetting ? Verified::Unchecked : verified;
}

Sample Trial::sample() {
    for (const auto& [name, buffer] : m_buffers) {
        if (buffer->plan().reset)
            m_bench.restore(buffer);
    }
    if (m_rule.evictBytes > 0)
        m_bench.evictCaches(m_rule.evictBytes);

    const PassTimes times = m_steps.runTimed();
    const ClockReading& clocks = times.clocks;
    m_passSeconds = clocks.hostAfter - clocks.hostBefore;
    if (!m_clockObjection && m_plan.timing != Timing::Host)
        m_clockObjection = m_audit.objection(clocks);

    const double longest = m_clockObjection ? m_passSeconds / static_cast<double>(m_plan.sequence.order.size())
                                            : std::min(times.longestLaunchSeconds, m_passSeconds);
    if (longest > m_rule.timeoutSeconds) {
        throw PlanFailure(Status::Timeout, fmt::format("A launch took {}, and the timeout is {}.", formatTime(longest),
                                                       formatTime(m_rule.timeoutSeconds)));
    }

    double seconds = times.launchSeconds;
    if (m_clockObjection || m_plan.timing == Timing::Host)
        seconds = m_passSeconds;
    else if (m_plan.timing == Timing::Span)
        seconds = 1e-9 * static_cast<double>(clocks.deviceEnd - clocks.deviceStart);
    return {seconds / m_plan.divisor, m_passSeconds / m_plan.divisor};
}

void Trial::warmUp(double seconds, const Cancellation& cancellation) {
    for (const double end = hostSeconds() + seconds; hostSeconds() < end && !cancellation.requested();)
        sample();
}

std::vector<Sample> Trial::takeTurn(bool displaced) {
    const double start = hostSeconds();
    std::vector<Sample> samples;
    if (displaced) {
        for (const auto& [name, buffer] : m_buffers) {
            if (!std::holds_alternative<NoFill>(buffer->plan().fill))
                m_bench.restore(buffer);
        }
        const Sample first = sample();
        if (m_passSeconds > cacheSensitiveSeconds || m_rule.evictBytes > 0 ||
            (m_passSeconds > comparingTurn.seconds && isHopeless({&first.deviceSeconds, 1}, m_rule)))
            samples.push_back(first);
    }
    const TurnLength length = m_rule.endless ? liveTurn : comparingTurn;
    while (samples.empty() || (samples.size() < length.samples && hostSeconds() - start < length.seconds))
        samples.push_back(sample());
    if (m_rule.endless)
        return samples;

    for (const Sample& taken : samples) {
        m_series.seconds.push_back(taken.deviceSeconds);
        m_wallSeconds.push_back(taken.wallSeconds);
    }
    if (m_clockObjection)
        m_series.seconds = m_wallSeconds;
    ++m_series.turns;
    m_series.spentSeconds += hostSeconds() - start;
    return samples;
}

double Trial::turnAllowanceSeconds() const {
    constexpr double passesAllowed = 4;
    return m_rule.timeoutSeconds + passesAllowed * m_passSeconds;
}

PlanEnded Trial::conclude(std::size_t index) const {
    PlanEnded ended{.plan = index,
                    .note = m_remark,
                    .ending = describeEnd(m_series, m_rule),
                    .hostTimed = m_clockObjection.has_value()};
    if (m_clockObjection)
        ended.note =
            fmt::format("Host time is used, because {}.{}{}", *m_clockObjection, m_remark.empty() ? "" : " ", m_remark);
    else
        ended.timeline = m_steps.timeline();
    return ended;
}

} // namespace ks
