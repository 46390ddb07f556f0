#include "core/scenario/manifest_context.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

Expression ManifestContext::expression(const ManifestNode& node) const {
    Expression read{node.isText() ? node.text() : exactValue(node.number()), node.where()};
    static_cast<void>(names.evaluate(read));
    return read;
}

std::optional<Expression> ManifestContext::expression(const ManifestNode& table, std::string_view key) const {
    const ManifestNode* node = table.find(key);
    return node ? std::optional(expression(*node)) : std::nullopt;
}

std::vector<Expression> ManifestContext::expressions(const ManifestNode& node, std::size_t most) const {
    std::vector<Expression> read;
    for (const ManifestNode& item : node.items(most))
        read.push_back(expression(item));
    if (read.empty())
        node.fail(fmt::format("'{}' is empty.", node.key()), "Give at least one value.");
    return read;
}

Template ManifestContext::text(const ManifestNode& node) const {
    Template read{node.text(), node.where()};
    static_cast<void>(names.expand(read));
    return read;
}

Template ManifestContext::bufferName(const ManifestNode& node) const {
    KeyList buffers;
    for (const ManifestNode& buffer : root.entriesOf("buffers"))
        buffers.push_back(buffer.key());
    if (node.text().find('{') == std::string::npos && std::ranges::count(buffers, node.text()) == 0) {
        node.fail(fmt::format("There is no buffer '{}'.", node.text()),
                  suggestion(node.text(), buffers) + " A value needs its type, as in { uint = \"n\" }.");
    }
    return text(node);
}

const std::string& identifierOf(const ManifestNode& node) {
    if (!isIdentifier(node.key())) {
        node.fail(fmt::format("'{}' cannot be a name.", node.key()),
                  "Use up to 48 letters, digits and underscores, and start with a letter.");
    }
    return node.key();
}

} // namespace ks
