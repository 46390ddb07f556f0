#pragma once

#include "core/report/finding.h"

// These need no display, and make their own QApplication. A path that ends in .svg gets SVG, any other PNG. They throw
// ProblemError.
namespace ks {

void writeRunChart(const std::string& path, const Run& run, const Focus& focus, const DeviceProfile* profile);
void writeProfileChart(const std::string& path, const DeviceProfile& profile);

} // namespace ks
