#pragma once

#include "core/scenario/manifest_node.h"
#include "core/scenario/scenario_files.h"
#include "core/scenario/scope.h"

namespace ks {

/// What the parts of the loader share. Expressions and templates are tried as they are read, so that a mistake shows
/// when the manifest is opened and not in the middle of a sweep.
struct ManifestContext {
    const ManifestNode& root;
    ScenarioFiles& files;
    Scope names{DeviceInfo{}}; ///< Every name declared so far, with any value.

    [[nodiscard]] Expression expression(const ManifestNode& node) const;
    [[nodiscard]] std::optional<Expression> expression(const ManifestNode& table, std::string_view key) const;
    [[nodiscard]] std::vector<Expression> expressions(const ManifestNode& node, std::size_t most) const;
    [[nodiscard]] Template text(const ManifestNode& node) const;

    /// A template that names one of the manifest's buffers.
    [[nodiscard]] Template bufferName(const ManifestNode& node) const;
};

/// Fails unless the node's key can stand in an expression or in OpenCL C.
const std::string& identifierOf(const ManifestNode& node);

} // namespace ks
