#include "core/scenario/manifest_buffers.h"

#include "core/scenario/limits.h"
#include "core/scenario/manifest_steps.h"
#include "core/scenario/original.h"

#include <fmt/core.h>

namespace ks {
namespace {

FillSpec readFill(ManifestContext& context, const ManifestNode& node) {
    if (!node.isTable()) {
        const std::array<FillSpec, 3> named{RandomSpec{}, IotaFill{}, Expression{"0", node.where()}};
        return named.at(node.oneOf({"random", "iota", "zero"}));
    }
    node.allowOnly(launchKeys() + KeyList{"value", "low", "high", "file"});
    if (node.find("file")) {
        node.allowOnly({"file"});
        return FileSpec{context.text(node.require("file"))};
    }
    if (node.find("value")) {
        node.allowOnly({"value"});
        return context.expression(node.require("value"));
    }
    if (node.find("low") || node.find("high")) {
        node.allowOnly({"low", "high"});
        return RandomSpec{context.expression(node, "low"), context.expression(node.require("high"))};
    }
    return readKernel(context, node);
}

std::vector<Expression> readSides(const ManifestContext& context, const ManifestNode& node, const FillSpec& fill) {
    const ManifestNode* image = node.find("image");
    if (!image) {
        if (const ManifestNode* stray = node.find("normalised"))
            stray->fail("'normalised' has no meaning without 'image'.", "Remove it.");
        if (!node.find("count") && std::holds_alternative<FileSpec>(fill))
            return {};
        return {context.expression(node.require("count"))};
    }
    std::vector<Expression> sides = context.expressions(*image, 3);
    if (sides.size() < 2 || node.find("count") || node.find("memory") || std::holds_alternative<KernelSpec>(fill)) {
        image->fail("An image has two or three sides, no 'count' or 'memory', and no kernel that fills it.",
                    "Write image = [WIDTH, HEIGHT].");
    }
    return sides;
}

std::vector<FileSpec> readExpectedFiles(const ManifestContext& context, const ManifestNode& expect,
                                        std::size_t buffers) {
    expect.allowOnly({"file"});
    std::vector<FileSpec> files;
    for (const ManifestNode& name : expect.require("file").items(limits::namedItems))
        files.push_back({context.text(name)});
    if (files.size() != buffers) {
        expect.fail(fmt::format("The check has {} files for {} buffers.", files.size(), buffers),
                    "Name one file for each buffer, in the same order.");
    }
    return files;
}

std::optional<CheckSpec> checkAgainstOriginal(ManifestContext& context, const SequenceSpec& steps, CheckSpec check) {
    std::optional<SequenceSpec> original = originalSteps(steps, context.files);
    if (!original)
        return std::nullopt;
    check.expected = std::move(*original);
    if (!check.relativeTolerance && !check.absoluteTolerance) {
        check.relativeTolerance = {exactValue(editTolerance)};
        check.absoluteTolerance = {exactValue(editAbsoluteTolerance)};
    }
    return check;
}

} // namespace

std::vector<BufferSpec> readBuffers(ManifestContext& context) {
    std::vector<BufferSpec> buffers;
    for (const ManifestNode& node : context.root.entriesOf("buffers")) {
        node.allowOnly({"type", "count", "fill", "reset", "memory", "image", "normalised"});
        BufferSpec& buffer = buffers.emplace_back(BufferSpec{.name = identifierOf(node),
                                                             .type = context.text(node.require("type")),
                                                             .reset = node.flagOr("reset", false),
                                                             .normalised = node.flagOr("normalised", false)});
        if (buffer.type.text.find('{') == std::string::npos)
            elementTypeOf(context.names, buffer.type);
        if (const ManifestNode* fill = node.find("fill"))
            buffer.fill = readFill(context, *fill);
        else if (buffer.reset)
            node.require("reset").fail("'reset' needs a 'fill' to go back to.", "Add one, such as fill = \"zero\".");
        buffer.sides = readSides(context, node, buffer.fill);
        if (const ManifestNode* memory = node.find("memory"))
            buffer.memory = static_cast<Memory>(memory->oneOf({"device", "pageable", "pinned"}));
    }
    return buffers;
}

std::optional<CheckSpec> readCheck(ManifestContext& context, const ManifestNode& variant, const SequenceSpec& steps) {
    const ManifestNode* shared = context.root.find("check");
    const ManifestNode* own = variant.find("check");
    if (!shared && !own)
        return checkAgainstOriginal(context, steps, {});
    ManifestNode node = own ? *own : *shared;
    if (own && shared) {
        const KeyList expectations{"reference", "expect"};
        const bool ownExpectation = own->find("reference") || own->find("expect");
        node = own->over(ownExpectation ? shared->without(expectations) : *shared);
    }
    node.allowOnly({"buffer", "reference", "expect", "tolerance", "absolute_tolerance"});

    CheckSpec check{.relativeTolerance = context.expression(node, "tolerance"),
                    .absoluteTolerance = context.expression(node, "absolute_tolerance")};
    for (const ManifestNode& buffer : node.require("buffer").items(limits::namedItems))
        check.buffers.push_back(context.bufferName(buffer));
    if (check.buffers.empty())
        node.require("buffer").fail("'buffer' is empty.", "Name the buffer to check.");

    if (const ManifestNode* expect = node.find("expect")) {
        if (node.find("reference"))
            expect->fail("A check has both 'expect' and 'reference'.", "Keep one of them.");
        if (expect->isTable() && expect->find("file")) {
            check.expected = readExpectedFiles(context, *expect, check.buffers.size());
            return check;
        }
        const bool isFill = expect->isTable() || (expect->isText() && expect->text() == "iota");
        check.expected = isFill ? readFill(context, *expect) : FillSpec{context.expression(*expect)};
    } else if (auto original = node.find("reference") ? std::nullopt : checkAgainstOriginal(context, steps, check)) {
        return original;
    } else {
        const ManifestNode& reference = node.require("reference");
        reference.allowOnly(sequenceKeys());
        check.expected = readSequence(context, reference);
    }
    return check;
}

} // namespace ks
