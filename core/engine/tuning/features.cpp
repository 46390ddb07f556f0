#include "core/engine/tuning/features.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Neighbouring values of a parameter mostly run alike, but a single value can have a speed of its own.
constexpr double relevanceOfIdentity = 0.1;

/// Sizes that are no power of two leave lanes idle and accesses unaligned.
constexpr double relevanceOfPowersOfTwo = 0.5;

bool isPowerOfTwo(const Value& value) {
    int exponent = 0;
    const auto* number = std::get_if<double>(&value);
    return !number || *number == 0 || std::frexp(*number, &exponent) == 0.5;
}

} // namespace

std::vector<Feature> featuresOf(std::span<const Axis> axes, std::span<const Settings> settings,
                                std::span<const LaunchSize> sizes) {
    std::vector<Feature> features;
    const auto add = [&](Feature feature, const auto& things, const auto& valueOf) {
        for (const auto& thing : things)
            feature.values.push_back(static_cast<float>(valueOf(thing)));
        const auto [least, most] = std::ranges::minmax(feature.values);
        if (least == most)
            return;
        for (float& value : feature.values)
            value = (value - least) / (most - least);
        features.push_back(std::move(feature));
    };
    for (const Axis& axis : axes) {
        std::vector<Value> sorted = axis.values;
        if (std::holds_alternative<double>(sorted.front()))
            std::ranges::sort(sorted);
        const auto rankOf = [&](const Settings& setting) {
            return std::ranges::find(sorted, setting.at(axis.parameter)) - sorted.begin();
        };
        add({}, settings, rankOf);
        if (sorted.size() > 2)
            add({.isOrdered = false, .relevance = relevanceOfIdentity}, settings, rankOf);
        if (sorted.size() > 3) {
            add({.relevance = relevanceOfPowersOfTwo}, settings,
                [&](const Settings& setting) { return isPowerOfTwo(setting.at(axis.parameter)); });
        }
    }
    add({}, sizes, [](const LaunchSize& size) { return std::log2(size.group); });
    add({}, sizes, [](const LaunchSize& size) { return std::log2(size.workItems); });

    // However many parameters there are, the far corners of the space are about equally unlike.
    for (Feature& feature : features)
        feature.relevance /= static_cast<double>(axes.size() + 1);
    return features;
}

std::vector<bool> favouritesOf(std::span<const LaunchSize> sizes) {
    std::vector<bool> favourites;
    for (const LaunchSize& size : sizes)
        favourites.push_back(isPowerOfTwo(size.group));
    return favourites;
}

} // namespace ks
