#include "core/scenario/manifest_metrics.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

std::vector<ShapeSpec> readShapes(const ManifestContext& context, const Scenario& scenario, const ManifestNode& metric,
                                  std::string_view key) {
    KeyList names;
    for (const Parameter& parameter : scenario.parameters)
        names.push_back(parameter.info.name);
    const ManifestContext deviceOnly{context.root, context.files};

    std::vector<ShapeSpec> shapes;
    for (const ManifestNode& node : metric.itemsOf(key)) {
        node.allowOnly(names);
        ShapeSpec& shape = shapes.emplace_back();
        for (const ManifestNode& setting : node.entries()) {
            if (const ParameterInfo& info = scenario.parameter(setting.key()).info; info.isChoice())
                shape[info.name] = info.choices[setting.oneOf(info.choices)];
            else
                shape[info.name] = deviceOnly.expression(setting);
        }
    }
    return shapes.empty() ? std::vector<ShapeSpec>(1) : shapes;
}

void requireMeasurable(const Scenario& scenario, const MetricSpec& metric, const ManifestNode& figure) {
    using Kind = MetricSpec::Kind;
    const Variant& variant = scenario.variant(metric.variant);
    const auto require = [&](bool present, std::string_view key) {
        if (!present) {
            figure.fail(
                fmt::format("The metric '{}' needs '{}' in the variant '{}'.", metric.name, key, metric.variant),
                "Add it, or choose another variant.");
        }
    };
    require(variant.check.has_value(), "check");
    require(metric.kind != Kind::Bandwidth || variant.bytes, "bytes");
    require((metric.kind != Kind::Flops && metric.kind != Kind::Operations) || variant.flops, "flops");
    if (metric.kind == Kind::Caches && (scenario.sweep.empty() || !scenario.parameter(scenario.sweep).info.isSize()))
        figure.fail("'caches' needs a sweep over sizes.", "Sweep a parameter whose unit is \"bytes\".");
}

} // namespace

std::vector<MetricSpec> readMetrics(const ManifestContext& context, const Scenario& scenario) {
    KeyList variants;
    for (const Variant& variant : scenario.variants)
        variants.push_back(variant.info.name);

    std::vector<MetricSpec> metrics;
    for (const ManifestNode& node : context.root.itemsOf("metrics")) {
        node.allowOnly({"name", "label", "figure", "variant", "gpu_shapes", "cpu_shapes"});
        const ManifestNode& name = node.require("name");
        if (std::ranges::count(metrics, name.text(), &MetricSpec::name) > 0)
            name.fail(fmt::format("The name '{}' is taken.", name.text()), "Give each metric its own.");
        const ManifestNode& figure = node.require("figure");
        const ManifestNode* variant = node.find("variant");
        metrics.push_back({.name = name.text(),
                           .label = node.textOr("label", name.text()),
                           .group = scenario.topic,
                           .kind = static_cast<MetricSpec::Kind>(
                               figure.oneOf({"time", "bandwidth", "flops", "operations", "caches"})),
                           .variant = variants[(variant ? *variant : name).oneOf(variants)],
                           .gpuShapes = readShapes(context, scenario, node, "gpu_shapes"),
                           .cpuShapes = readShapes(context, scenario, node, "cpu_shapes")});
        requireMeasurable(scenario, metrics.back(), figure);
    }
    return metrics;
}

} // namespace ks
