#pragma once

#include "core/model/tune_state.h"
#include "core/report/finding.h"

// These need no display, and make their own QApplication. A path that ends in .svg gets SVG, any other PNG. They throw
// ProblemError.
namespace ks {

void writeRunChart(const std::string& path, const Run& run, const Focus& focus, const DeviceProfile* profile);
void writeTuneChart(const std::string& path, const Run& run, const TuneState& state);
void writeProfileChart(const std::string& path, const DeviceProfile& profile);

} // namespace ks
