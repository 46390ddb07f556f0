#include "core/measure/trial.h"

#include "core/measure/guards.h"
#include "core/measure/power_meter.h"
#include "core/model/text.h"
#include "core/model/units.h"

#include <fmt/core.h>

#include <thread>
#include <utility>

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

} // namespace

Trial::Trial(DeviceState& state, const LaunchPlan& plan, const SamplingRule& rule)
    : m_state(state), m_plan(plan), m_rule(rule), m_buffers(state.buffersFor(plan)),
      m_steps(state.device().bind(plan.sequence, m_buffers)), m_audit(state.device().info().timerTickNanoseconds) {}

Verified Trial::verify(const PhaseReporter& report) {
    const double start = hostSeconds();
    m_checked = checkOutput(m_state, m_plan, *m_steps, report);
    m_passSeconds = hostSeconds() - start;
    for (const auto& [name, buffer] : m_buffers) {
        const bool isChangedInput = buffer->plan().hasFill() && m_checked.changed.contains(name);
        if (buffer->plan().reset.value_or(isChangedInput))
            m_reset[name] = buffer;
        else
            m_carriesOver |= isChangedInput;
    }
    return m_checked.verified;
}

Sample Trial::sample(double pauseSeconds) {
    m_checked.lastPass.reset();
    m_state.restore(m_reset);
    if (m_rule.evictBytes > 0)
        m_state.evictCaches(m_rule.evictBytes);
    if (pauseSeconds > 0) {
        m_state.device().finish();
        std::this_thread::sleep_for(std::chrono::duration<double>(pauseSeconds));
    }
    return sampleOf(m_steps->runTimed());
}

Sample Trial::sampleOf(const PassTimes& times) {
    const ClockReading& clocks = times.clocks;
    m_passSeconds = clocks.hostAfter - clocks.hostBefore;
    m_clockStandsStill = std::exchange(m_lastDeviceEnd, clocks.deviceEnd) == clocks.deviceEnd;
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

void Trial::completeTurn(std::vector<Sample>& samples, double start) {
    const TurnLength length = m_rule.endless ? liveTurn : comparingTurn;
    while (samples.empty() || (samples.size() < length.samples && hostSeconds() - start < length.seconds))
        samples.push_back(sample(m_plan.pauseSeconds));
    // Such samples are not the launch that was checked: a counter that keeps rising can leave its buffer.
    if (m_carriesOver)
        requireGuardsIntact(m_steps->writable(), "With reset = false, a later sample");
}

std::vector<Sample> Trial::warmUp() {
    std::vector<Sample> samples;
    completeTurn(samples, hostSeconds());
    return samples;
}

std::optional<Sample> Trial::sampleFromCheck() {
    // In so long a pass, neither a cold cache nor a clock that is still rising shows.
    constexpr double longSeconds = 0.25;
    const std::optional<PassTimes> pass = std::exchange(m_checked.lastPass, std::nullopt);
    if (!pass || pass->clocks.hostAfter - pass->clocks.hostBefore < longSeconds)
        return std::nullopt;
    const Sample taken = sampleOf(*pass);
    return isHopeless({&taken.deviceSeconds, 1}, m_rule) ? std::optional(taken) : std::nullopt;
}

std::vector<Sample> Trial::sampleForATurn(bool displaced, double start) {
    if (const std::optional<Sample> known = sampleFromCheck())
        return {*known};
    std::vector<Sample> samples;
    if (displaced) {
        for (const auto& [name, buffer] : m_buffers) {
            if (buffer->plan().hasFill())
                m_state.restore(buffer);
        }
        const Sample first = sample(m_plan.pauseSeconds);
        if (m_passSeconds > cacheSensitiveSeconds || m_rule.evictBytes > 0 ||
            (m_passSeconds > comparingTurn.seconds && isHopeless({&first.deviceSeconds, 1}, m_rule)))
            samples.push_back(first);
    }
    completeTurn(samples, start);
    return samples;
}

std::vector<Sample> Trial::takeTurn(bool displaced) {
    const double start = hostSeconds();
    std::vector<Sample> samples = sampleForATurn(displaced, start);
    if (m_rule.endless)
        return samples;

    for (const Sample& taken : samples) {
        m_series.seconds.push_back(taken.deviceSeconds);
        m_wallSeconds.push_back(taken.wallSeconds);
    }
    if (m_clockObjection)
        m_series.seconds = m_wallSeconds;
    ++m_series.turns;
    m_series.turnSeconds.push_back(median({m_series.seconds.end() - std::ssize(samples), m_series.seconds.end()}));
    m_series.spentSeconds += hostSeconds() - start;
    return samples;
}

void Trial::measureEnergy(Sensors& sensors, const std::function<void()>& goOn) {
    const auto meanWallSecondsOver = [&](double seconds) {
        double sum = 0;
        double passes = 0;
        for (const double end = hostSeconds() + seconds; passes == 0 || hostSeconds() < end; ++passes) {
            goOn();
            sum += sample(0).wallSeconds;
        }
        return sum / passes;
    };
    // The sensors lag, and the clock takes a while to settle at what this kernel's power allows.
    meanWallSecondsOver(m_rule.energySeconds / 3);
    PowerMeter meter(sensors);
    const double wallSeconds = meanWallSecondsOver(m_rule.energySeconds);
    if (const std::optional<double> watts = meter.finish())
        m_joules = *watts * wallSeconds;
}

void Trial::noteState(const SensorReading& reading) {
    const bool wasShared = m_worstState.isShared;
    if (m_worstState.throttledBy.empty())
        m_worstState = reading;
    m_worstState.isShared = wasShared || reading.isShared;
}

double Trial::turnAllowanceSeconds() const {
    constexpr double passesAllowed = 4;
    return m_rule.timeoutSeconds + passesAllowed * (m_passSeconds + m_plan.pauseSeconds);
}

PlanEnded Trial::conclude(std::size_t index) const {
    std::vector<std::string> notes = m_checked.doubts;
    if (m_clockObjection)
        notes.push_back(fmt::format("Host time is used, because {}.", *m_clockObjection));
    notes.insert(notes.end(), m_checked.remarks.begin(), m_checked.remarks.end());
    if (std::string warning = m_worstState.warning(); !warning.empty())
        notes.push_back(std::move(warning));
    if (m_rule.energySeconds > 0 && !m_joules)
        notes.emplace_back("The device's sensor gave no energy.");
    return {.plan = index,
            .status = m_checked.doubts.empty() ? Status::Ok : Status::Suspect,
            .note = joined(notes, " "),
            .ending = std::string(trimmed(describeEnd(m_series, m_rule) + ' ' + m_checked.coverage)),
            .timeline = m_clockObjection || m_clockStandsStill ? std::vector<LaunchTimes>{} : m_steps->timeline(),
            .hostTimed = m_clockObjection.has_value(),
            .writtenShare = m_checked.writtenShare,
            .joules = m_joules};
}

} // namespace ks
