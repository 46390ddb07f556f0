#pragma once

#include "core/lesson/lesson.h"
#include "core/report/finding.h"

namespace ks {

/// A lesson's diagram at one setting of the controls.
struct Diagram {
    struct Source {
        std::size_t first = 0; ///< The first target that it touches.
        std::size_t span = 0;  ///< How many it touches; 0 for an idle source.
        std::size_t colour = 0;

        bool operator==(const Source&) const = default;
    };

    std::string sourceLabel;
    std::string targetLabel;
    std::string caption;
    std::vector<Source> sources;
    std::size_t targets = 0;
    std::size_t sourcesPerBox = 0; ///< Neighbours that stand together, such as a work-group; 0 for none.
    std::size_t targetsPerBox = 0;

    /// How many sources touch each target.
    [[nodiscard]] std::vector<std::size_t> touches() const;

    bool operator==(const Diagram&) const = default;
};

/// Throws a ProblemError with the line of the expression at fault.
Diagram diagramAt(const DiagramSpec& spec, const Scenario& scenario, const DeviceInfo& device, const Focus& focus);

} // namespace ks
