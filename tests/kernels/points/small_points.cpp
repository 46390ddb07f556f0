#include "tests/kernels/points/small_points.h"

#include "core/model/text.h"
#include "core/scenario/parameters.h"
#include "core/scenario/planner.h"

#include <algorithm>
#include <stdexcept>

namespace ks::test {

DeviceInfo testDevice(OpenClExecutor& executor) {
    const std::vector<DeviceInfo> devices = executor.listDevices({}).devices;
    const auto cpu = std::ranges::find_if(devices, [](const DeviceInfo& device) {
        return device.kind == DeviceKind::Cpu || device.platform == "Oclgrind";
    });
    if (cpu == devices.end())
        throw std::runtime_error("The tests need an OpenCL CPU device, such as PoCL's.");
    return *cpu;
}

std::vector<SmallPoint> smallPoints(const Scenario& scenario, DeviceInfo device, const std::string& assignments) {
    Settings chosen;
    std::string onlyVariant;
    for (const std::string& assignment : split(assignments, ' ')) {
        const std::vector<std::string> sides = split(assignment, '=');
        if (sides.at(0) == "variant")
            onlyVariant = sides.at(1);
        else
            chosen[sides.at(0)] = parseValue(scenario.parameter(sides.at(0)), sides.at(1));
    }
    std::vector<SmallPoint> points;
    for (const DeviceKind kind : {DeviceKind::Cpu, DeviceKind::Gpu}) {
        device.kind = kind;
        const Settings settings = completeSettings(scenario, device, chosen);
        for (const Variant& variant : scenario.variants) {
            if (!onlyVariant.empty() && &variant != &scenario.variant(onlyVariant))
                continue;
            PlannedPoint planned = planPoint(scenario, variant, settings, device);
            if (const auto* refusal = std::get_if<Refusal>(&planned))
                throw std::runtime_error(variant.info.name + ": " + refusal->reason);
            auto& plan = std::get<LaunchPlan>(planned);
            const auto isSame = [&](const SmallPoint& known) {
                return known.variant == variant.info.name && known.plan.sequence == plan.sequence &&
                       known.plan.buffers == plan.buffers;
            };
            if (std::ranges::none_of(points, isSame))
                points.push_back({variant.info.name, settings, kind, std::move(plan)});
        }
    }
    return points;
}

} // namespace ks::test
