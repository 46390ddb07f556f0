#include "core/engine/profile.h"

#include "core/engine/build_pool.h"
#include "core/engine/profile_caches.h"
#include "core/engine/profile_peak.h"
#include "core/opencl/support_program.h"

#include <algorithm>

namespace ks {
namespace {

bool findsCaches(const MetricProbe& probe) {
    return probe.metric.kind == MetricSpec::Kind::Caches;
}

/// In the order in which the probes need them.
std::vector<ProgramPlan> probePrograms(std::span<const MetricProbe> probes, const DeviceInfo& device) {
    std::vector<ProgramPlan> programs;
    const auto add = [&](const ProgramPlan& program) {
        if (std::ranges::count(programs, program) == 0)
            programs.push_back(program);
    };
    for (const MetricProbe& probe : probes) {
        for (const Settings& shape : shapesOf(probe, device)) {
            const std::optional<LaunchPlan> plan = planShape(probe, shape, device).plan;
            if (!plan)
                continue;
            std::ranges::for_each(programsOf(plan->sequence), add);
            for (const BufferPlan& buffer : plan->buffers)
                add(supportProgram(buffer.type.scalar, device));
            if (const auto* reference = plan->check ? std::get_if<Sequence>(&plan->check->expected) : nullptr)
                std::ranges::for_each(programsOf(*reference), add);
        }
    }
    return programs;
}

/// Compiling is a third of a GPU's profile, so a helper builds the later programs meanwhile. Several would delay the
/// runner's own start, and any would disturb a device that shares its memory and its power with the host.
std::unique_ptr<BuildPool> buildAhead(const EngineContext& context, std::span<const MetricProbe> probes) {
    if (context.device.hasUnifiedMemory || usualBuildHelpers(context.device) == 0)
        return nullptr;
    const std::vector<ProgramPlan> programs = probePrograms(probes, context.device);
    auto pool = std::make_unique<BuildPool>(context, 1);
    for (std::size_t index = 1; index < programs.size(); ++index)
        pool->order(index, {programs[index]});
    pool->finish();
    return pool;
}

} // namespace

void runProfile(const EngineContext& context, std::span<const ScenarioPtr> scenarios) {
    const std::vector<MetricProbe> probes = probesIn(scenarios);
    const std::unique_ptr<BuildPool> helper = buildAhead(context, probes);
    DeviceProfile profile{context.device, std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};

    std::vector<std::vector<Metric>> found;
    found.reserve(probes.size());
    for (const MetricProbe& probe : probes)
        found.push_back(findsCaches(probe) ? pendingCacheMetrics(probe) : std::vector{pendingMetric(probe)});
    const auto publish = [&](bool complete) {
        profile.metrics.clear();
        for (const std::vector<Metric>& metrics : found)
            profile.metrics.insert(profile.metrics.end(), metrics.begin(), metrics.end());
        context.sink(ProfileUpdated{profile, complete});
    };
    const auto extendCurve = [&](const LatencyReading& reading) {
        profile.latencyCurve.push_back(reading);
        publish(false);
    };

    for (std::size_t done = 0; done < probes.size(); ++done) {
        const MetricProbe& probe = probes[done];
        publish(false);
        context.sink(Progress{done, probes.size(), probe.metric.group + ": " + probe.metric.label});
        found[done] =
            findsCaches(probe) ? measureCaches(context, probe, extendCurve) : std::vector{measurePeak(context, probe)};
        if (context.cancellation.requested())
            return;
        if (findsCaches(probe) && found[done].front().value)
            context.knowledge.lastLevelCacheBytes = found[done].front().value;
    }
    context.sink(Progress{probes.size(), probes.size(), "Done"});
    publish(true);
}

std::optional<double> measureLastLevelCache(const EngineContext& context, std::span<const ScenarioPtr> scenarios) {
    const std::vector<MetricProbe> probes = probesIn(scenarios);
    const auto probe = std::ranges::find_if(probes, findsCaches);
    if (probe == probes.end())
        return std::nullopt;
    context.sink(Progress{0, 0, "Measuring the last-level cache"});
    return measureCaches(context, *probe, [](const LatencyReading&) {}).front().value;
}

} // namespace ks
