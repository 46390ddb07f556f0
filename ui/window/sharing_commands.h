#pragma once

class QMenu;
class QToolBar;

namespace ks::ui {

class ExportMenu;
class MainWindow;

/// Opening, saving, reports and the clipboard.
void addSavedRunCommands(MainWindow& window, QMenu& file, ExportMenu& exports);

/// These add their buttons to the end of `tools`.
void addCompareCommands(MainWindow& window, QMenu& menu, QToolBar& tools);
void addLessonCommands(MainWindow& window, QMenu& menu, QToolBar& tools);

} // namespace ks::ui
