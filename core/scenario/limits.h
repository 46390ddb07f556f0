#pragma once

#include <cstddef>

// Far above real use. docs/manifest.md lists them.
namespace ks::limits {

inline constexpr std::size_t fileBytes = 1 << 20;
inline constexpr std::size_t programBytes = 4 << 20;
inline constexpr std::size_t dataFileBytes = std::size_t{64} << 30;
inline constexpr std::size_t dataBytesHeld = 64 << 20; ///< A larger file stays on disk.
inline constexpr std::size_t dataBytesKept = 1 << 30;
inline constexpr std::size_t includeDepth = 64;
inline constexpr std::size_t selfInclusions = 1;
inline constexpr std::size_t expressionLength = 1000;
inline constexpr std::size_t namedItems = 256;
inline constexpr std::size_t fieldValues = 4096;
inline constexpr std::size_t stops = 10'000;
inline constexpr std::size_t launchesPerSample = 10'000;
inline constexpr std::size_t queues = 8;
inline constexpr std::size_t sweepPoints = 100'000;
inline constexpr double pauseSeconds = 1;

/// Above this a double no longer holds every whole number.
inline constexpr double exactWhole = 0x1p53;

} // namespace ks::limits
