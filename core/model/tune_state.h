#pragma once

#include "core/model/settings.h"

#include <cstdint>

namespace ks {

/// Where a search stands. The indices are those of its run's points, of which the first is the starting setting.
struct TuneState {
    std::vector<Axis> axes;
    std::size_t settings = 0; ///< The valid ones.
    bool sampled = false;     ///< They are only a sample of the space.
    bool guided = false;      ///< A model chooses which to try.
    std::optional<std::size_t> best;
    std::vector<std::size_t> finalists; ///< The fastest first.
    bool confirmed = false;             ///< The best has won the final.
    std::string options;                ///< The best's defines and build options.
    std::vector<std::uint64_t> local;   ///< Its work-group.
    double seconds = 0;
};

} // namespace ks
