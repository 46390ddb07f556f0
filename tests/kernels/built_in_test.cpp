#include "core/scenario/library.h"
#include "core/scenario/parameters.h"
#include "core/scenario/planner.h"

#include <gmock/gmock.h>

namespace ks::test {
namespace {

constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t gibibyte = kibibyte * kibibyte * kibibyte;

DeviceInfo deviceLike(DeviceKind kind, unsigned computeUnits, std::uint64_t memory, std::uint64_t localMemory,
                      std::uint64_t group) {
    return {.kind = kind,
            .computeUnits = computeUnits,
            .memoryBytes = memory,
            .maxAllocationBytes = memory / 4,
            .localMemoryBytes = localMemory,
            .maxGroupSize = group,
            .maxGroupExtent = {group, group, group},
            .hasFp64 = true};
}

DeviceInfo largeGpu() {
    return deviceLike(DeviceKind::Gpu, 132, 79 * gibibyte, 48 * kibibyte, 1024);
}

TEST(Experiments, EveryPointOfADefaultSweepFitsLargeAndSmallDevices) {
    for (const DeviceInfo& device : {largeGpu(), deviceLike(DeviceKind::Gpu, 8, gibibyte, 32 * kibibyte, 256),
                                     deviceLike(DeviceKind::Cpu, 2, gibibyte, 32 * kibibyte, 4096),
                                     deviceLike(DeviceKind::Cpu, 96, 256 * gibibyte, 32 * kibibyte, 8192)}) {
        for (const ScenarioPtr& scenario : builtInExperiments()) {
            Settings settings = completeSettings(*scenario, device);
            for (const Value& stop : stopsOf(scenario->parameter(scenario->sweep), device)) {
                settings[scenario->sweep] = stop;
                for (const Variant& variant : scenario->variants) {
                    const PlannedPoint point = planPoint(*scenario, variant, settings, device);
                    if (const auto* refusal = std::get_if<Refusal>(&point)) {
                        ADD_FAILURE() << scenario->id << ' ' << variant.info.name << " at " << exactValue(stop)
                                      << " on " << device.computeUnits << " compute units: " << refusal->reason;
                    }
                }
            }
        }
    }
}

TEST(Experiments, EachExplainsItself) {
    for (const ScenarioPtr& scenario : builtInExperiments()) {
        SCOPED_TRACE(scenario->id);
        EXPECT_THAT(scenario->question, testing::EndsWith("?"));
        EXPECT_NE(scenario->lesson(), "");
        for (const Parameter& parameter : scenario->parameters)
            EXPECT_NE(parameter.info.help, "") << parameter.info.name;
        for (const Variant& variant : scenario->variants)
            EXPECT_NE(variant.info.help, "") << variant.info.name;
    }
}

TEST(Experiments, TheBlockedMatrixProductHasAThousandSettingsToTune) {
    const ScenarioPtr scenario = openScenario("matmul");
    std::vector<Settings> space{completeSettings(*scenario, largeGpu())};
    for (const Parameter& parameter : scenario->parameters) {
        if (parameter.info.name == scenario->sweep)
            continue;
        std::vector<Settings> wider;
        for (const Value& stop : stopsOf(parameter, largeGpu())) {
            for (const Settings& settings : space)
                wider.emplace_back(settings)[parameter.info.name] = stop;
        }
        space = std::move(wider);
    }
    const auto isValid = [&](const Settings& settings) {
        return std::holds_alternative<LaunchPlan>(
            planPoint(*scenario, scenario->variant("blocked"), settings, largeGpu()));
    };
    int valid = 0;
    for (auto settings = space.begin(); settings != space.end() && valid < 1000; ++settings)
        valid += isValid(*settings) ? 1 : 0;
    EXPECT_EQ(valid, 1000);
}

} // namespace
} // namespace ks::test
