#pragma once

#include "ui/charts/sheet.h"

namespace ks::ui {

class MainWindow;

/// The charts of the page in view, for export and the clipboard; empty if it has none yet.
std::optional<Sheet> sheetInView(const MainWindow& window);
bool hasSheetInView(const MainWindow& window);

} // namespace ks::ui
