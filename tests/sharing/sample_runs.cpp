#include "tests/sharing/sample_runs.h"

#include "core/scenario/scenario_files.h"

#include <nlohmann/json.hpp>

namespace ks::test {

std::string versionOnePath() {
    return KERNELSCOPE_SOURCE_DIR "/tests/sharing/fixtures/version-1.json";
}

std::string versionOneText() {
    return readTextFile(versionOnePath());
}

std::string lostFromVersionOne(const std::string& text) {
    std::string lost;
    for (const auto& change :
         nlohmann::json::diff(nlohmann::json::parse(versionOneText()), nlohmann::json::parse(text))) {
        if (change.at("op") != "add")
            lost += change.dump();
    }
    return lost;
}

SavedRun madeRun(const std::string& device, const std::vector<MadeCurve>& curves, double bytes) {
    Run run{.experiment = {.id = "made",
                           .title = "Made up",
                           .parameters = {{.name = "width", .phrase = "width {}"}, {.name = "size"}}},
            .device = {.name = device, .kind = device == "CPU" ? DeviceKind::Cpu : DeviceKind::Gpu},
            .swept = {"width"}};
    for (const MadeCurve& curve : curves) {
        run.experiment.variants.push_back({curve.variant});
        double width = 1;
        for (const double seconds : curve.seconds) {
            run.points.push_back(
                {.variant = curve.variant,
                 .settings = {{"width", width}, {"size", bytes}},
                 .status = Status::Ok,
                 .verified = Verified::Yes,
                 .work = {.bytes = bytes},
                 .samples = {{seconds, seconds}},
                 .time = Estimate{seconds, seconds * (1 - curve.spread), seconds * (1 + curve.spread)}});
            width *= 2;
        }
    }
    return savedRunOf(run, defaultFocus(run), nullptr);
}

} // namespace ks::test
