#include "core/engine/ceilings.h"

#include "core/engine/profile_peak.h"
#include "core/engine/yardstick.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// A busy machine lowers a ceiling, so each is measured twice before a point is doubted.
constexpr std::size_t confirmingRounds = 2;

/// No GPU whose driver gives the memory's limit has a larger cache.
constexpr double largestCacheBytes = 128 << 20;

std::optional<MetricProbe> probeOf(std::string_view metric) {
    const std::vector<MetricProbe> probes = probesIn(builtInScenarios());
    const auto probe = std::ranges::find_if(probes, [&](const MetricProbe& one) { return one.metric.name == metric; });
    return probe == probes.end() ? std::nullopt : std::optional(*probe);
}

class CeilingTest {
public:
    CeilingTest(const EngineContext& context, const std::optional<DeviceProfile>& profile, const LaunchPlan& plan,
                Figure figure, double claimed)
        : m_context(context), m_profile(profile), m_plan(plan), m_figure(figure), m_claimed(claimed),
          m_range(yardstickRange(context.device)) {}

    [[nodiscard]] RateVerdict verdict() const {
        const std::string& named = m_figure == Figure::Flops ? m_plan.work.flopsPeak : m_plan.work.bytesPeak;
        const std::optional<MetricProbe> probe = probeOf(named);
        // Where host and device share their memory, a small copy stays in the caches.
        if (isUsualPeak(named) || !probe || (copies() && m_context.device.hasUnifiedMemory))
            return m_figure == Figure::Flops ? againstArithmetic() : againstMemory();
        // An integer peak is of multiply-adds, and additions alone can be as fast as floating ones.
        if (probe->metric.kind == MetricSpec::Kind::Operations)
            return againstYardstick(std::max(m_context.device.limit.flops, profiled(named)), m_range.largestBytes,
                                    usualMargin());
        return againstProbe(*probe);
    }

private:
    /// How far a better kernel than ours may get. A CPU's cores are shared, and write beside their reads.
    [[nodiscard]] double usualMargin() const { return m_context.device.kind == DeviceKind::Cpu ? 2.5 : 1.4; }

    [[nodiscard]] bool copies() const {
        return std::ranges::any_of(m_plan.sequence.steps,
                                   [](const Step& step) { return std::holds_alternative<Transfer>(step.action); });
    }

    [[nodiscard]] double profiled(std::string_view metric) const {
        return m_profile ? m_profile->value(metric).value_or(0) : 0;
    }

    [[nodiscard]] double profiledPeak() const {
        return m_profile ? m_profile->peak(m_figure).value_or(Peak{}).rate : 0;
    }

    [[nodiscard]] RateVerdict againstArithmetic() const {
        // The simulator counts a negation, which the hardware does in passing.
        constexpr double marginOverLimit = 1.1;
        const bool mayUseHalf =
            m_context.device.hasFp16 && std::ranges::any_of(m_plan.kernelLaunches(), [](const KernelLaunch* launch) {
                return launch->program.source.find("cl_khr_fp16") != std::string::npos;
            });
        const double limit = m_context.device.limit.flops;
        return againstYardstick(std::max(limit, profiledPeak()), m_range.largestBytes,
                                (limit > 0 ? marginOverLimit : usualMargin()) * (mayUseHalf ? 4 : 1));
    }

    [[nodiscard]] RateVerdict againstMemory() const {
        const DeviceInfo& device = m_context.device;
        const double dataBytes = m_plan.workingSetBytes;
        if (device.limit.bytes > 0 && dataBytes >= 4 * largestCacheBytes)
            return againstMemoryLimit(1 / (1 - largestCacheBytes / dataBytes));

        // A quarter of the data gains at least as much from the caches as the point can have, whatever its pattern.
        const double quarter = std::exp2(std::floor(std::log2(std::max(dataBytes / 4, 1.0))));
        if (quarter < m_range.smallestBytes) {
            // In the first levels of cache only the wiring sets a limit, and no compute unit has a wider one.
            constexpr double bytesPerCycle = 1024;
            const double limit = bytesPerCycle * device.computeUnits * 1e6 * std::max(device.clockMegahertz, 1000U);
            return {.exceeded = m_claimed > limit ? std::optional(limit) : std::nullopt};
        }
        // The largest size clears most points, and serves them all.
        const double known = std::max(device.limit.bytes, profiledPeak());
        const double enough = m_claimed / usualMargin();
        if (known >= enough || raiseYardstick(m_context, m_figure, m_range.largestBytes, enough, 1) >= enough)
            return {};
        return againstYardstick(known, std::min(quarter, m_range.largestBytes), usualMargin());
    }

    /// `cacheGain` is the most by which a cache can raise the rate.
    [[nodiscard]] RateVerdict againstMemoryLimit(double cacheGain) const {
        // A memory spends some of its time on refreshing, and on opening rows.
        constexpr double reachableShare = 0.97;
        constexpr double marginOverMeasured = 1.02;
        const double limit = m_context.device.limit.bytes;
        if (m_claimed <= limit * std::max(reachableShare * cacheGain, 1.0))
            return {};
        RateVerdict verdict = againstYardstick(profiledPeak(), m_range.largestBytes, marginOverMeasured * cacheGain);
        if (verdict.exceeded)
            verdict.exceeded = std::max(*verdict.exceeded, limit);
        return verdict;
    }

    /// It runs even against the hardware's limit, which a card that is overclocked can pass.
    [[nodiscard]] RateVerdict againstYardstick(double known, double dataBytes, double margin) const {
        const double enough = m_claimed / margin;
        if (known >= enough)
            return {};
        const double limit = m_figure == Figure::Flops ? m_context.device.limit.flops : m_context.device.limit.bytes;
        const bool isLimited = limit > 0 && dataBytes == m_range.largestBytes;
        constexpr double beyondAnyClock = 4;
        if (isLimited && enough > beyondAnyClock * limit)
            return {.exceeded = known};
        const double measured =
            raiseYardstick(m_context, m_figure, dataBytes, enough, isLimited ? 1 : confirmingRounds);
        if (measured == 0)
            return {.judged = false};
        return {.exceeded = measured < enough ? std::optional(std::max(known, measured)) : std::nullopt};
    }

    [[nodiscard]] RateVerdict againstProbe(const MetricProbe& probe) const {
        // Local memory can hand one word to many lanes at once.
        const double margin = usualMargin() * (m_figure == Figure::Bandwidth && !copies() ? 2 : 1);
        Ceiling& ceiling = m_context.knowledge.ceilings[{probe.metric.name, 0}];
        ceiling.rate = std::max(ceiling.rate, profiled(probe.metric.name));
        for (; margin * ceiling.rate < m_claimed && ceiling.tries < confirmingRounds; ++ceiling.tries) {
            const Metric metric = measurePeak(m_context, probe);
            // The device lacks that type, so the kernel cannot be using it.
            if (metric.status == Status::Skipped)
                return m_figure == Figure::Flops ? againstArithmetic() : againstMemory();
            if (metric.status != Status::Ok)
                return {.judged = false};
            ceiling.rate = std::max(ceiling.rate, metric.value.value_or(0));
        }
        if (margin * ceiling.rate >= m_claimed)
            return {};
        return {.exceeded = ceiling.rate, .peak = probe.metric.label};
    }

    const EngineContext& m_context;
    const std::optional<DeviceProfile>& m_profile;
    const LaunchPlan& m_plan;
    Figure m_figure;
    double m_claimed;
    YardstickRange m_range;
};

} // namespace

std::optional<double> probedPeak(const EngineContext& context, const std::string& metric) {
    Ceiling& ceiling = context.knowledge.ceilings[{metric, 0}];
    if (ceiling.rate == 0 && ceiling.tries < confirmingRounds) {
        const Metric measured = measurePeak(context, probeOf(metric).value());
        ceiling.rate = measured.status == Status::Ok ? measured.value.value_or(0) : 0;
        ceiling.tries += context.cancellation.requested() ? 0 : 1;
    }
    return ceiling.rate > 0 ? std::optional(ceiling.rate) : std::nullopt;
}

RateVerdict exceededCeiling(const EngineContext& context, const std::optional<DeviceProfile>& profile,
                            const LaunchPlan& plan, Figure figure, double claimed) {
    // Every device manages this much, so slower points cost no yardstick.
    constexpr double trivialRate = 5e9;
    return claimed < trivialRate ? RateVerdict{} : CeilingTest(context, profile, plan, figure, claimed).verdict();
}

} // namespace ks
