#pragma once

#include "core/model/profile.h"
#include "core/model/run.h"

#include <string>
#include <vector>

namespace ks {

/// The variant and settings that the user is looking at.
struct Focus {
    std::string variant;
    Settings settings;
};

/// What a run shows, in plain text.
struct Finding {
    std::string headline;             ///< Empty until there is something to compare.
    std::vector<std::string> details; ///< Further sentences, the most telling first.
};

/// Works on whatever points there are, so it serves a finished sweep, one under way and the points of a live session.
Finding findingOf(const Run& run, const Focus& focus, const DeviceProfile* profile = nullptr);

/// The focus for a reader who has chosen nothing: the experiment's own variant, at `defaults` where they were measured.
Focus defaultFocus(const Run& run, const Settings& defaults = {});

} // namespace ks
