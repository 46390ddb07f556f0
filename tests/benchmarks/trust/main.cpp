// Measures how far the figures can be trusted. Usage: kernelscope-trust-benchmark [DEVICE] [--quick]
// --quick leaves out the sweeps of all experiments.

#include "core/model/units.h"
#include "core/scenario/parameters.h"
#include "core/scenario/planner.h"
#include "tests/support/engine_driver.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

void repeatability(const DeviceInfo& device) {
    const SweepRequest request{{openScenario("gather"), device, {{"block_bytes", 256.0}}}, {"tuned"}};
    std::vector<double> medians;
    for (int process = 0; process < 5; ++process) {
        Engine fresh;
        medians.push_back(test::drive(fresh, request).point("tuned").time.value().median);
    }
    const auto [least, most] = std::ranges::minmax(medians);
    fmt::print("Five fresh processes, gather tuned: {} to {}, {:.2f}% apart (target: 1%)\n", formatTime(least),
               formatTime(most), 100 * (most / least - 1));
}

void selfComparison(Engine& engine, const DeviceInfo& device, std::string_view elements) {
    const ScenarioPtr twins = test::scenarioOf(fmt::format(R"toml(format = 1
parameters.trial.values = [1]
values.n = "{}"
buffers.in = {{ type = "uint", count = "n", fill = "iota" }}
buffers.out = {{ type = "uint", count = "n" }}
launches.copy = {{ source = "k.cl", kernel = "copy", args = ["out", "in"], global = ["n"], local = [64] }}
variants = [{{ name = "one", use = "copy" }}, {{ name = "other", use = "copy" }}]
check = {{ buffer = "out", expect = "iota" }})toml",
                                                           elements),
                                               "kernel void copy(global uint* out, global const uint* in) {\n"
                                               "    out[get_global_id(0)] = in[get_global_id(0)];\n}");
    Axis trials{"trial"};
    for (int trial = 1; trial <= 100; ++trial)
        trials.values.emplace_back(static_cast<double>(trial));
    const std::vector<PointResult> points = test::drive(engine, SweepRequest{{twins, device}, {}, {trials}}).run.points;
    int different = 0;
    for (std::size_t i = 0; i < 2 * trials.values.size(); i += 2)
        different += differs(points.at(i).time.value(), points.at(i + 1).time.value()) ? 1 : 0;
    fmt::print("A copy of {} against itself: called different {} times in 100 (target: 5)\n",
               formatTime(points.front().time.value().median), different);
}

/// The time that a point's samples took on the host's clock.
double samplingSeconds(const Scenario& scenario, const PointResult& point, const DeviceInfo& device) {
    const auto plan =
        std::get<LaunchPlan>(planPoint(scenario, scenario.variant(point.variant), point.settings, device));
    double seconds = 0;
    for (const Sample& sample : point.samples)
        seconds += sample.wallSeconds * plan.divisor;
    return seconds;
}

void allExperiments(Engine& engine, const DeviceInfo& device) {
    std::vector<double> sampling;
    std::size_t honest = 0;
    std::size_t accused = 0;
    for (const ScenarioPtr& scenario : builtInExperiments()) {
        const Axis axis{scenario->sweep, stopsOf(scenario->parameter(scenario->sweep), device)};
        std::map<std::string, std::string> flawed;
        for (const PointResult& point : test::drive(engine, SweepRequest{{scenario, device}, {}, {axis}}).run.points) {
            if (scenario->variant(point.variant).info.flawed) {
                flawed[point.variant] += point.status == Status::Suspect ? '!' : '.';
                continue;
            }
            ++honest;
            accused += point.status == Status::Suspect ? 1 : 0;
            if (point.status != Status::Ok && point.status != Status::Skipped)
                fmt::print("  {} {} is {}: {}\n", scenario->id, point.variant, toString(point.status), point.note);
            if (point.time && point.time->spread() <= MeasureOptions().targetSpread)
                sampling.push_back(samplingSeconds(*scenario, point, device));
        }
        for (const auto& [variant, marks] : flawed)
            fmt::print("  {} {}, flawed on purpose, suspect at each '!': {}\n", scenario->id, variant, marks);
    }
    std::ranges::sort(sampling);
    fmt::print("Honest points that are suspect: {} of {} (target: 0)\n", accused, honest);
    fmt::print("Sampling for the {} that reached 1%: median {}, nine in ten within {} (target: 100 ms)\n",
               sampling.size(), formatTime(median(sampling)), formatTime(sampling.at(sampling.size() * 9 / 10)));
}

} // namespace
} // namespace ks

int main(int argc, char** argv) {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool quick = std::erase(arguments, "--quick") > 0;
    ks::Engine engine;
    const std::vector<ks::DeviceInfo> devices = ks::test::drive(engine, ks::ListDevicesRequest{}).listing.devices;
    const ks::DeviceInfo& device = devices[ks::chooseDevice(devices, arguments.empty() ? "" : arguments.front())];
    fmt::print("{}, driver {}\n", device.name, device.driver);

    ks::repeatability(device);
    ks::selfComparison(engine, device, "2^16");
    ks::selfComparison(engine, device, "device.is_gpu ? 2^27 : 2^21");
    if (!quick)
        ks::allExperiments(engine, device);
}
