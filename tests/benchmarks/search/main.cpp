// Replays the search of `kernelscope tune` on spaces that Kernel Tuner has measured exhaustively.
#include "core/engine/tuning/search_space.h"
#include "core/engine/tuning/search_strategy.h"
#include "core/model/parallel.h"
#include "core/report/csv_writer.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <random>

namespace ks {
namespace {

constexpr unsigned seeds = 40;
constexpr std::array<std::size_t, 3> reportedTries{50, 100, 200};
using Shares = std::array<double, reportedTries.size()>;

struct MeasuredSetting {
    Settings setting;
    LaunchSize size;
    std::optional<double> time; ///< Empty if it failed to build or to run, which uses up a try too.
};

struct MeasuredSpace {
    std::vector<Axis> axes;
    std::vector<MeasuredSetting> settings;
    double bestTime = HUGE_VAL;
};

Value valueOf(const nlohmann::json& value) {
    return value.is_number() ? Value(value.get<double>()) : Value(value.dump());
}

/// Throws std::exception.
MeasuredSpace readCacheFile(const std::string& path) {
    // Older versions of Kernel Tuner mark a failure with this time, and newer ones with a word.
    constexpr double failureTime = 1e20;
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error("it cannot be opened");
    const nlohmann::json stored = nlohmann::json::parse(file);
    MeasuredSpace space;
    for (const auto& [name, values] : stored.at("tune_params").items()) {
        Axis axis{name, std::vector<Value>(values.size())};
        std::transform(values.begin(), values.end(), axis.values.begin(), valueOf);
        if (axis.values.size() > 1)
            space.axes.push_back(std::move(axis));
    }
    for (const nlohmann::json& entry : stored.at("cache")) {
        MeasuredSetting& measured = space.settings.emplace_back();
        for (const Axis& axis : space.axes)
            measured.setting[axis.parameter] = valueOf(entry.at(axis.parameter));
        for (const char* side : {"block_size_x", "block_size_y", "block_size_z"})
            measured.size.group *= entry.value(side, 1.0);
        if (const nlohmann::json time = entry.value("time", nlohmann::json());
            time.is_number() && time > 0 && time < failureTime) {
            measured.time = time.get<double>();
            space.bestTime = std::min(space.bestTime, time.get<double>());
        }
    }
    if (space.bestTime == HUGE_VAL)
        throw std::runtime_error("no setting has a time");
    return space;
}

/// The seed decides the start and the order of the first tries.
Shares replay(MeasuredSpace space, std::size_t seed) {
    std::ranges::shuffle(space.settings, std::mt19937_64(seed));
    space.settings.resize(std::min(space.settings.size(), mostSearchedSettings));
    std::vector<Settings> settings;
    std::vector<LaunchSize> sizes;
    for (MeasuredSetting& measured : space.settings) {
        settings.push_back(std::move(measured.setting));
        sizes.push_back(measured.size);
    }
    SearchStrategy strategy(favouritesOf(sizes), featuresOf(space.axes, settings, sizes));
    Shares shares{};
    for (std::size_t tried = 0; tried < std::min(reportedTries.back(), settings.size()) && shares.back() < 1; ++tried) {
        const std::size_t next = strategy.propose().value();
        const std::optional<double> time = space.settings[next].time;
        strategy.record(next, time);
        for (std::size_t i = 0; i < shares.size(); ++i) {
            if (tried < reportedTries[i])
                shares[i] = std::max(shares[i], space.bestTime / time.value_or(HUGE_VAL));
        }
    }
    return shares;
}

Shares meanShares(const MeasuredSpace& space) {
    std::array<Shares, seeds> each{};
    forEachInParallel(seeds, seeds,
                      [&](bool) { return [&](std::size_t seed) { each.at(seed) = replay(space, seed); }; });
    Shares mean{};
    for (const Shares& shares : each) {
        for (std::size_t i = 0; i < mean.size(); ++i)
            mean[i] += shares[i] / seeds;
    }
    return mean;
}

} // namespace
} // namespace ks

int main(int argc, char** argv) {
    const std::vector<std::string> paths(argv + 1, argv + argc);
    if (paths.empty() || paths.front().starts_with("-")) {
        fmt::print(stderr, "Usage: kernelscope-search-benchmark FILE.json...\n");
        return 2;
    }
    ks::CsvWriter csv;
    csv.texts({"space", "tries", "share_of_best"});
    csv.endRow();
    for (const std::string& path : paths) {
        try {
            const ks::Shares shares = ks::meanShares(ks::readCacheFile(path));
            for (std::size_t i = 0; i < shares.size(); ++i) {
                csv.text(path);
                csv.figure(static_cast<double>(ks::reportedTries[i]));
                csv.figure(shares[i]);
                csv.endRow();
            }
        } catch (const std::exception& error) {
            fmt::print(stderr, "{} is not an unpacked cache file of Kernel Tuner: {}.\n", path, error.what());
            return 2;
        }
    }
    fmt::print("{}", csv.finish());
}
