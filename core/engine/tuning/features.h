#pragma once

#include "core/model/settings.h"

#include <span>

namespace ks {

/// One way in which settings differ, with a value from 0 to 1 for each setting.
struct Feature {
    std::vector<float> values;
    bool isOrdered = true; ///< Otherwise two values are only the same or different.
    double relevance = 1;  ///< How much it is expected to matter, before anything has been measured.
};

/// The size of a setting's launch, which often says more than any one parameter. 1 stands for unknown.
struct LaunchSize {
    double group = 1;
    double workItems = 1;
};

/// Describes the settings for the model of their speed. What is the same in all of them is left out.
std::vector<Feature> featuresOf(std::span<const Axis> axes, std::span<const Settings> settings,
                                std::span<const LaunchSize> sizes);

/// For each setting, whether its work-group's size is a power of two. The fastest setting mostly is such a one.
std::vector<bool> favouritesOf(std::span<const LaunchSize> sizes);

} // namespace ks
