#include "core/scenario/library.h"
#include "core/scenario/parameters.h"
#include "core/scenario/planner.h"

#include <cstdint>

// The input is a manifest, and after a form feed the text of each kernel file that it names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string input(data, data + size);
    const std::size_t end = std::min(input.find('\f'), input.size());
    ks::TextFiles files{{"scenario.toml", input.substr(0, end)}};
    for (std::size_t dot = input.find(".cl\""); dot < end; dot = input.find(".cl\"", dot + 1)) {
        const std::size_t start = input.rfind('"', dot) + 1;
        files.emplace(input.substr(start, dot + 3 - start), input.substr(end));
    }
    const ks::DeviceInfo device{.kind = ks::DeviceKind::Gpu,
                                .computeUnits = 32,
                                .memoryBytes = 1ULL << 33,
                                .maxAllocationBytes = 1ULL << 31,
                                .localMemoryBytes = 1 << 16,
                                .maxGroupSize = 256,
                                .maxGroupExtent = {256, 256, 64}};
    try {
        const ks::ScenarioPtr scenario = ks::scenarioFromFiles("fuzz", files);
        ks::describeExperiment(*scenario, device);
        const ks::Settings settings = ks::completeSettings(*scenario, device);
        for (const ks::Parameter& parameter : scenario->parameters)
            ks::stopsOf(parameter, device);
        for (const ks::Variant& variant : scenario->variants)
            ks::planPoint(*scenario, variant, settings, device);
    } catch (const ks::ProblemError& error) {
        if (error.problem().where.file.empty())
            std::abort();
    }
    return 0;
}
