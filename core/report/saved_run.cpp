#include "core/report/saved_run.h"

#include "core/json/model_json.h"

namespace ks {

NLOHMANN_JSON_SERIALIZE_ENUM(Figure,
                             {{Figure::Time, "time"}, {Figure::Bandwidth, "bandwidth"}, {Figure::Flops, "flops"}})
NLOHMANN_JSON_SERIALIZE_ENUM(FindingRule::Subject, {{FindingRule::Subject::Sweep, "sweep"},
                                                    {FindingRule::Subject::Variants, "variants"},
                                                    {FindingRule::Subject::Growth, "growth"}})
NLOHMANN_JSON_SERIALIZE_ENUM(CacheState, {{CacheState::Warm, "warm"}, {CacheState::Cold, "cold"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Landmark, label, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParameterInfo, name, label, help, unit, phrase, choices, landmark)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantInfo, name, help, flawed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FindingRule, subject, figure, variant, baseline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExperimentInfo, id, title, question, parameters, variants, finding)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureOptions, timeoutSeconds, targetSpread, budgetSeconds, cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, median, low, high)

namespace {

constexpr int savedRunVersion = 1;

Json pointJson(const PointResult& point) {
    Json settings = Json::object();
    for (const auto& [name, value] : point.settings)
        settings[name] = std::visit([](const auto& held) { return Json(held); }, value);
    return {{"variant", point.variant}, {"settings", std::move(settings)},
            {"status", point.status},   {"verified", point.verified},
            {"note", point.note},       {"work", point.work},
            {"time", point.time},       {"wallSeconds", point.wallSeconds},
            {"samples", point.samples}, {"timeline", point.timeline}};
}

} // namespace

std::string runJson(const Run& run) {
    Json points = Json::array();
    for (const PointResult& point : run.points)
        points.push_back(pointJson(point));
    return toText({{"format", "kernelscope-run"},
                   {"version", savedRunVersion},
                   {"programVersion", run.programVersion},
                   {"started", run.started.time_since_epoch().count()},
                   {"experiment", run.experiment},
                   {"files", run.files},
                   {"device", run.device},
                   {"options", run.options},
                   {"swept", run.swept},
                   {"notes", run.notes},
                   {"points", std::move(points)}}) +
           '\n';
}

} // namespace ks
