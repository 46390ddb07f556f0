#include "ui/models/run_queries.h"

#include <algorithm>

namespace ks::ui {

std::optional<std::size_t> indexOf(const Run& run, const Focus& focus) {
    const auto found = std::ranges::find_if(run.points, [&](const PointResult& point) {
        return point.variant == focus.variant && point.settings == focus.settings;
    });
    return found == run.points.end() ? std::nullopt : std::optional<std::size_t>(found - run.points.begin());
}

std::size_t styleOf(const ExperimentInfo& experiment, std::string_view variant) {
    return std::ranges::find(experiment.variants, variant, &VariantInfo::name) - experiment.variants.begin();
}

Figure rateFor(const Run& run) {
    const auto first =
        std::ranges::find_if(run.points, [](const PointResult& point) { return point.time.has_value(); });
    return rateFor(run.experiment, first == run.points.end() ? DeclaredWork{} : first->work);
}

DeclaredWork workAt(const Run& run, const Focus& focus) {
    return run.points.empty() ? DeclaredWork{} : run.points[indexOf(run, focus).value_or(run.points.size() - 1)].work;
}

} // namespace ks::ui
