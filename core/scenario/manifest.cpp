#include "core/scenario/manifest.h"

#include "core/scenario/limits.h"
#include "core/scenario/manifest_buffers.h"
#include "core/scenario/manifest_metrics.h"
#include "core/scenario/manifest_parameters.h"
#include "core/scenario/manifest_steps.h"
#include "core/scenario/original.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ks {
namespace {

void requireKnownFormat(const ManifestNode& root) {
    const ManifestNode* format = root.find("format");
    if (format && format->number() != 1) {
        format->fail(fmt::format("This manifest has format {}, and this KernelScope reads format 1.", format->number()),
                     "Use a newer KernelScope.");
    }
    root.allowOnly({"format", "title", "question", "topic", "featured", "order", "sweep", "role", "budget_share",
                    "parameters", "values", "constraints", "buffers", "launches", "variants", "check", "finding",
                    "metrics", "origins"});
    if (!format)
        root.fail("The key 'format' is missing.", "Start the manifest with: format = 1");
}

/// Buffers and launches are shared, and may use a value that only some variants name.
void declareValues(ManifestContext& context) {
    context.names.define("repetition", 0);
    ManifestNode::Array owners = context.root.itemsOf("variants");
    owners.push_back(context.root);
    for (const ManifestNode& owner : owners) {
        for (const ManifestNode& value : owner.entriesOf("values")) {
            const ManifestNode* parameters = context.root.find("parameters");
            if ((parameters && parameters->find(value.key())) || isBuiltInName(value.key()))
                value.fail(fmt::format("'{}' is already a parameter or a built-in name.", value.key()),
                           "Give the value another name.");
            context.names.define(identifierOf(value), 1);
        }
    }
}

void readConstraints(const ManifestContext& context, const ManifestNode& owner, std::vector<Constraint>& constraints) {
    for (const ManifestNode& node : owner.itemsOf("constraints")) {
        node.allowOnly({"require", "message"});
        const Expression condition = context.expression(node.require("require"));
        const ManifestNode* message = node.find("message");
        constraints.push_back({condition, message ? context.text(*message)
                                                  : Template{fmt::format("Needs {}.", condition.text), node.where()}});
    }
}

std::optional<SequenceSpec> readOriginal(ManifestContext& context, const ManifestNode& node, const Variant& variant) {
    if (const ManifestNode* given = node.find("original")) {
        given->allowOnly(sequenceKeys());
        return readSequence(context, *given);
    }
    const auto* reference = variant.check ? std::get_if<SequenceSpec>(&variant.check->expected) : nullptr;
    return reference && isFromOriginalFolder(*reference) ? *reference : originalSteps(variant.sequence, context.files);
}

/// Names whatever gives a variant's right result: its reference's kernels and buffers, or its own kernels if it has no
/// check.
std::string jobOf(const Variant& variant) {
    const SequenceSpec* reference =
        variant.check ? std::get_if<SequenceSpec>(&variant.check->expected) : &variant.sequence;
    std::set<std::string> names;
    if (reference) {
        for (const StepSpec& step : reference->steps) {
            if (const auto* launch = std::get_if<KernelSpec>(&step.action))
                names.insert(launch->sources.front().file + ':' + launch->kernel.text);
        }
        for (const Template& buffer : variant.check ? variant.check->buffers : std::vector<Template>())
            names.insert(buffer.text);
    } else if (const auto* files = std::get_if<std::vector<FileSpec>>(&variant.check->expected)) {
        for (const FileSpec& file : *files)
            names.insert(file.name.text);
    } else {
        names.insert("a fill");
    }
    return joined(std::vector(names.begin(), names.end()));
}

Variant readVariant(ManifestContext& context, const ManifestNode& written) {
    written.allowOnly(sequenceKeys() + workKeys() +
                      KeyList{"name", "help", "flawed", "values", "constraints", "check", "original"});
    const ManifestNode node = withUsedLaunch(context, written);

    Variant variant{.info = {node.require("name").text(), node.textOr("help"), node.flagOr("flawed", false)},
                    .sequence = readSequence(context, node),
                    .divisor = context.expression(node, "divide_by"),
                    .bytes = context.expression(node, "bytes"),
                    .flops = context.expression(node, "flops"),
                    .workingSet = context.expression(node, "working_set")};
    if (const ManifestNode* peaks = node.find("peak")) {
        peaks->allowOnly({"bytes", "flops"});
        for (const ManifestNode& peak : peaks->entries())
            (peak.key() == "bytes" ? variant.bytesPeak : variant.flopsPeak) = context.text(peak);
    }
    if (const ManifestNode* timing = node.find("timing"))
        variant.timing = static_cast<Timing>(timing->oneOf({"launches", "span", "host"}));
    variant.mayBeIdle = node.flagOr("idle", variant.info.flawed);
    variant.mayRace = node.flagOr("racy", variant.info.flawed);
    variant.mayBeConstant = node.flagOr("constant", false);
    variant.pause = context.expression(node, "pause");
    if (!variant.info.flawed)
        variant.check = readCheck(context, node, variant.sequence);
    variant.original = readOriginal(context, node, variant);
    variant.info.job = jobOf(variant);

    for (const ManifestNode& value : node.over(context.root, {"values"}).entriesOf("values"))
        variant.values.push_back({value.key(), context.expression(value)});
    readConstraints(context, context.root, variant.constraints);
    readConstraints(context, node, variant.constraints);
    return variant;
}

std::vector<Variant> readVariants(ManifestContext& context) {
    for (const ManifestNode& launch : context.root.entriesOf("launches"))
        launch.allowOnly(launchKeys() + workKeys());

    std::vector<Variant> variants;
    for (const ManifestNode& node : context.root.itemsOf("variants")) {
        Variant variant = readVariant(context, node);
        const std::string& name = variant.info.name;
        if (name.empty() ||
            std::ranges::any_of(variants, [&](const Variant& other) { return other.info.name == name; }))
            node.require("name").fail(fmt::format("The name '{}' is empty or taken.", name),
                                      "Give each variant its own.");
        variants.push_back(std::move(variant));
    }
    if (variants.empty())
        context.root.fail("The manifest has no variant.", "Add a [[variants]] table.");
    return variants;
}

FindingRule readFinding(const ManifestNode& root, const std::vector<Variant>& variants) {
    const Variant& first = variants.front();
    FindingRule rule{.figure = first.bytes ? Figure::Bandwidth : (first.flops ? Figure::Flops : Figure::Time),
                     .variant = first.info.name};
    const ManifestNode* node = root.find("finding");
    if (!node)
        return rule;
    node->allowOnly({"about", "figure", "variant", "baseline"});

    KeyList names;
    for (const Variant& variant : variants)
        names.push_back(variant.info.name);
    if (const ManifestNode* about = node->find("about"))
        rule.subject = static_cast<FindingRule::Subject>(about->oneOf({"sweep", "variants", "growth"}));
    if (const ManifestNode* figure = node->find("figure"))
        rule.figure = static_cast<Figure>(figure->oneOf({"time", "bandwidth", "flops"}));
    if (const ManifestNode* variant = node->find("variant"))
        rule.variant = names[variant->oneOf(names)];
    if (const ManifestNode* baseline = node->find("baseline"))
        rule.baseline = names[baseline->oneOf(names)];
    return rule;
}

std::string readSweep(const ManifestNode& root, const std::vector<Parameter>& parameters) {
    KeyList names;
    for (const Parameter& parameter : parameters)
        names.push_back(parameter.info.name);
    if (const ManifestNode* sweep = root.find("sweep"))
        return sweep->isFlag() && !sweep->flag() ? std::string() : names[sweep->oneOf(names)];
    return names.empty() ? std::string() : names.front();
}

} // namespace

Scenario loadManifest(std::string id, ScenarioFiles files) {
    const std::string manifestName(manifestFileName);
    const ManifestNode root = ManifestNode::parse(files.text(manifestName), files.pathOf(manifestName));
    requireKnownFormat(root);
    ManifestContext context{root, files};

    Scenario scenario;
    scenario.title = root.textOr("title", id);
    scenario.id = std::move(id);
    scenario.question = root.textOr("question");
    scenario.topic = root.textOr("topic");
    scenario.featured = root.textOr("featured");
    if (const ManifestNode* order = root.find("order"))
        scenario.order = static_cast<int>(std::clamp(order->number(), -1e9, 1e9));
    if (const ManifestNode* role = root.find("role"))
        scenario.role = static_cast<Role>(role->oneOf({"experiment", "probe", "yardstick"}));

    scenario.budgetShare = context.expression(root, "budget_share");

    scenario.parameters = readParameters(context);
    scenario.sweep = readSweep(root, scenario.parameters);
    declareValues(context);
    scenario.buffers = readBuffers(context);
    scenario.variants = readVariants(context);
    requireKnownTypes(scenario.buffers, files.programs());
    scenario.finding = readFinding(root, scenario.variants);
    scenario.metrics = readMetrics(context, scenario);
    for (const ManifestNode& origin : root.entriesOf("origins"))
        scenario.origins[origin.key()] = origin.text();

    if (const std::string lesson(lessonFileName); files.contains(lesson))
        files.text(lesson);
    scenario.files = files.texts();
    scenario.programs = files.programs();
    return scenario;
}

} // namespace ks
