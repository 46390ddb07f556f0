#pragma once

#include "core/scenario/library.h"

namespace ks::ui {

/// An experiment's files under the editor.
struct Document {
    std::string key; ///< What opens it again: its folder, or a built-in id. Empty for a saved run's.
    std::string id;
    std::string folder; ///< Empty for a built-in experiment, which is never written.
    TextFiles saved;
    TextFiles edits;     ///< The files that differ from `saved`.
    TextFiles firstSeen; ///< The kernels as they were opened, for variants with no check.
    ScenarioPtr loaded;  ///< The last scenario that was made of these files.

    /// With the edits, and with the originals that they are to be checked against.
    [[nodiscard]] TextFiles files() const;

    /// Writes what differs from the folder, with each file's own line ends. Throws ProblemError.
    void save();

    /// Reads the folder again, and returns the names of the files that have changed there.
    std::vector<std::string> reread();

    /// The edits outlive the program in its settings, until there are none.
    void keepEdits() const;
    void recallEdits();
};

/// The id or folder of each experiment with edits kept.
std::vector<std::string> experimentsWithKeptEdits();

} // namespace ks::ui
