#include "core/scenario/manifest_buffers.h"

#include "core/scenario/limits.h"
#include "core/scenario/manifest_steps.h"

#include <fmt/core.h>

namespace ks {
namespace {

FillSpec readFill(ManifestContext& context, const ManifestNode& node) {
    if (!node.isTable()) {
        const std::array<FillSpec, 3> named{RandomSpec{}, IotaFill{}, Expression{"0", node.where()}};
        return named.at(node.oneOf({"random", "iota", "zero"}));
    }
    node.allowOnly(launchKeys() + KeyList{"value", "low", "high"});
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

} // namespace

std::vector<BufferSpec> readBuffers(ManifestContext& context) {
    std::vector<BufferSpec> buffers;
    for (const ManifestNode& node : context.root.entriesOf("buffers")) {
        node.allowOnly({"type", "count", "fill", "reset", "memory"});
        BufferSpec& buffer = buffers.emplace_back(BufferSpec{.name = identifierOf(node),
                                                             .type = context.text(node.require("type")),
                                                             .count = context.expression(node.require("count")),
                                                             .reset = node.flagOr("reset", false)});
        if (buffer.type.text.find('{') == std::string::npos)
            elementTypeOf(context.names, buffer.type);
        if (const ManifestNode* fill = node.find("fill"))
            buffer.fill = readFill(context, *fill);
        else if (buffer.reset)
            node.require("reset").fail("'reset' needs a 'fill' to go back to.", "Add one, such as fill = \"zero\".");
        if (const ManifestNode* memory = node.find("memory"))
            buffer.memory = static_cast<Memory>(memory->oneOf({"device", "pageable", "pinned"}));
    }
    return buffers;
}

std::optional<CheckSpec> readCheck(ManifestContext& context, const ManifestNode& variant) {
    const ManifestNode* shared = context.root.find("check");
    const ManifestNode* own = variant.find("check");
    if (!shared && !own)
        return std::nullopt;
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
        const bool isFill = expect->isTable() || (expect->isText() && expect->text() == "iota");
        check.expected = isFill ? readFill(context, *expect) : FillSpec{context.expression(*expect)};
    } else {
        const ManifestNode& reference = node.require("reference");
        reference.allowOnly(sequenceKeys());
        check.expected = readSequence(context, reference);
    }
    return check;
}

} // namespace ks
