#pragma once

#include "core/report/recording.h"

namespace ks::test {

/// A run of format version 1, as the first release wrote it: tests/cases/saxpy on a CPU.
std::string versionOnePath();
std::string versionOneText();
/// The JSON patch of what this text lacks or changes of that run. It may add keys.
std::string lostFromVersionOne(const std::string& text);

/// The times of one variant at widths 1, 2, 4 and so on. Each is known to ±`spread`.
struct MadeCurve {
    std::string variant;
    std::vector<double> seconds;
    double spread = 0.001;
};

/// A made-up run, each of whose points moves `bytes`, the value of its parameter "size". Its device is a GPU
/// unless it is named "CPU".
SavedRun madeRun(const std::string& device, const std::vector<MadeCurve>& curves, double bytes = 1000);

} // namespace ks::test
