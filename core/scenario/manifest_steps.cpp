#include "core/scenario/manifest_steps.h"

#include "core/scenario/limits.h"

#include <QByteArray>
#include <fmt/core.h>

namespace ks {
namespace {

constexpr std::size_t mostDimensions = 3;
constexpr std::size_t mostLanes = 16;

const KeyList& copyKeys() {
    static const KeyList keys{"copy", "to", "offset", "count", "map"};
    return keys;
}

KeyList stepKeys() {
    return launchKeys() + copyKeys() + KeyList{"repeat", "queue", "wait", "timed"};
}

void refuseKeys(const ManifestNode& node, const KeyList& keys, std::string_view beside) {
    for (const std::string& key : keys) {
        if (const ManifestNode* stray = node.find(key)) {
            stray->fail(fmt::format("'{}' has no meaning beside '{}'.", key, beside),
                        "Remove it, or move it into a step of its own.");
        }
    }
}

SamplerArgument readSampler(const ManifestNode& node) {
    const KeyList filters{"nearest", "linear"};
    if (!node.isTable())
        return {node.oneOf(filters) == 1};
    node.allowOnly({"filter", "address", "normalised"});
    using Addressing = SamplerArgument::Addressing;
    SamplerArgument sampler{.normalised = node.flagOr("normalised", false)};
    if (const ManifestNode* filter = node.find("filter"))
        sampler.linear = filter->oneOf(filters) == 1;
    if (const ManifestNode* address = node.find("address")) {
        sampler.addressing =
            static_cast<Addressing>(address->oneOf({"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"}));
        if (sampler.addressing >= Addressing::Repeat && !sampler.normalised)
            address->fail("OpenCL repeats an image only with normalised coordinates.",
                          "Add normalised = true to the sampler.");
    }
    return sampler;
}

void readFieldValues(const ManifestContext& context, const ManifestNode& table, const std::string& prefix,
                     ValueSpec& spec) {
    for (const ManifestNode& field : table.entries()) {
        if (field.isTable()) {
            readFieldValues(context, field, prefix + field.key() + '.', spec);
        } else {
            spec.fieldNames.push_back({prefix + field.key(), field.where()});
            spec.values.push_back(context.expressions(field, limits::fieldValues));
        }
    }
}

RawArgument readHex(const ManifestNode& node) {
    const QByteArray digits = QByteArray::fromStdString(node.text()).toLower().replace(' ', "");
    const QByteArray bytes = QByteArray::fromHex(digits);
    if (bytes.isEmpty() || bytes.toHex() != digits)
        node.fail("'hex' needs two hexadecimal digits for each byte.",
                  R"(Write a float of 1 as { hex = "0000803f" }.)");
    return {{bytes.begin(), bytes.end()}};
}

ArgumentSpec readArgument(const ManifestContext& context, const ManifestNode& node) {
    if (node.isText())
        return context.bufferName(node);
    // A struct may have any of these names too.
    const auto plainKey = [&](std::string_view key) {
        const ManifestNode* value = node.isTable() ? node.find(key) : nullptr;
        return value && !value->isTable() ? value : nullptr;
    };
    if (const ManifestNode* buffer = plainKey("buffer")) {
        node.allowOnly({"buffer", "byte_offset"});
        return BufferPartSpec{context.bufferName(*buffer), context.expression(node.require("byte_offset"))};
    }
    if (const ManifestNode* hex = plainKey("hex"); hex && node.entries().size() == 1)
        return readHex(*hex);
    if (const ManifestNode* null = plainKey("null"); null && node.entries().size() == 1 && null->flag())
        return RawArgument{};
    if (!node.isTable() || node.entries().size() != 1) {
        node.fail("An argument must be a buffer's name or a value with its type.",
                  R"(Write "out", { float = 0.5 }, { uint = "n" } or { local = "4 * group" }.)");
    }
    const ManifestNode& value = node.entries().front();
    if (value.key() == "local")
        return LocalSpec{context.expression(value)};
    if (value.key() == "sampler")
        return readSampler(value);
    const Template type{value.key(), value.where()};
    if (value.isTable() && !value.entries().empty()) {
        ValueSpec structure{type};
        readFieldValues(context, value, {}, structure);
        return structure;
    }
    if (context.names.expand(type) == type.text && !parseElementType(type.text))
        node.allowOnly({"local", "sampler", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float",
                        "double"});
    return ValueSpec{type, {}, {context.expressions(value, mostLanes)}};
}

Define readDefine(const ManifestContext& context, const ManifestNode& node) {
    if (!node.isTable())
        return {identifierOf(node), context.expression(node)};
    node.allowOnly({"text"});
    return {identifierOf(node), context.text(node.require("text"))};
}

/// One number for each dimension. An empty list takes back those of a launch that is used.
std::vector<Expression> readBesideGlobal(const ManifestContext& context, const ManifestNode& launch,
                                         std::string_view key, std::size_t dimensions) {
    if (launch.itemsOf(key).empty())
        return {};
    std::vector<Expression> read = context.expressions(launch.require(key), mostDimensions);
    if (read.size() != dimensions) {
        launch.require(key).fail(fmt::format("'{}' has {} sizes and 'global' has {}.", key, read.size(), dimensions),
                                 "Give both the same number of dimensions.");
    }
    return read;
}

SourceSpec readSource(ManifestContext& context, const ManifestNode& node) {
    const ManifestNode& file = node.require("source");
    SourceSpec source{file.text()};
    if (const ManifestNode* options = node.find("options")) {
        source.options = context.text(*options);
        std::tie(source.options.text, source.includeFolders) = splitIncludeFolders(source.options.text);
        if (joined(source.includeFolders).find('{') != std::string::npos)
            options->fail("An -I folder cannot depend on a parameter.", "Give each folder a variant of its own.");
    }
    source.program = context.files.addProgram(source.file, source.includeFolders, file.where());
    return source;
}

TransferSpec readTransfer(const ManifestContext& context, const ManifestNode& node) {
    refuseKeys(node, launchKeys(), "copy");
    return {.from = context.bufferName(node.require("copy")),
            .to = context.bufferName(node.require("to")),
            .offset = context.expression(node, "offset"),
            .count = context.expression(node, "count"),
            .mapped = node.flagOr("map", false)};
}

StepSpec readStep(ManifestContext& context, const ManifestNode& node) {
    StepSpec step{.repeat = context.expression(node, "repeat"),
                  .queue = context.expression(node, "queue"),
                  .wait = node.flagOr("wait", false),
                  .timed = node.flagOr("timed", true)};
    if (node.find("copy")) {
        step.action = readTransfer(context, node);
    } else {
        step.action = readKernel(context, node);
        refuseKeys(node, copyKeys(), "kernel");
    }
    return step;
}

} // namespace

const KeyList& launchKeys() {
    static const KeyList keys{"use",   "source",        "kernel",  "args",    "global",
                              "local", "global_offset", "defines", "options", "link"};
    return keys;
}

KeyList sequenceKeys() {
    return stepKeys() + KeyList{"steps"};
}

const KeyList& workKeys() {
    static const KeyList keys{"bytes",     "flops", "working_set", "peak", "timing",
                              "divide_by", "pause", "idle",        "racy", "constant"};
    return keys;
}

ManifestNode withUsedLaunch(const ManifestContext& context, const ManifestNode& node) {
    const ManifestNode::Array launches = context.root.entriesOf("launches");
    KeyList names;
    for (const ManifestNode& launch : launches)
        names.push_back(launch.key());

    ManifestNode combined = node;
    for (std::size_t depth = 0; const ManifestNode* use = combined.find("use"); ++depth) {
        const ManifestNode& launch = launches[use->oneOf(names)];
        if (depth == launches.size())
            use->fail(fmt::format("The launch '{}' uses itself.", launch.key()), "Remove one 'use'.");
        combined = combined.without({"use"}).over(launch, {"defines"});
    }
    return combined;
}

KernelSpec readKernel(ManifestContext& context, const ManifestNode& node) {
    const ManifestNode launch = withUsedLaunch(context, node);
    KernelSpec kernel{.sources = {readSource(context, launch)},
                      .kernel = context.text(launch.require("kernel")),
                      .global = context.expressions(launch.require("global"), mostDimensions)};
    for (const ManifestNode& linked : launch.itemsOf("link")) {
        linked.allowOnly({"source", "options"});
        kernel.sources.push_back(readSource(context, linked));
    }
    for (const ManifestNode& define : launch.entriesOf("defines"))
        kernel.defines.push_back(readDefine(context, define));
    for (const ManifestNode& argument : launch.itemsOf("args"))
        kernel.arguments.push_back(readArgument(context, argument));

    kernel.local = readBesideGlobal(context, launch, "local", kernel.global.size());
    kernel.offset = readBesideGlobal(context, launch, "global_offset", kernel.global.size());
    return kernel;
}

SequenceSpec readSequence(ManifestContext& context, const ManifestNode& node) {
    SequenceSpec sequence{.repeat = context.expression(node, "repeat")};
    const ManifestNode* steps = node.find("steps");
    if (!steps) {
        sequence.steps.push_back(readStep(context, node.without({"repeat"})));
        return sequence;
    }
    refuseKeys(node.without({"repeat"}), stepKeys(), "steps");
    for (const ManifestNode& step : steps->items(limits::namedItems)) {
        step.allowOnly(stepKeys());
        sequence.steps.push_back(readStep(context, step));
    }
    if (sequence.steps.empty())
        steps->fail("'steps' is empty.", "Give at least one launch.");
    return sequence;
}

} // namespace ks
