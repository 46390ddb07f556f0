#pragma once

namespace ks::ui {

class MainWindow;

/// Gives the window its menus, toolbar and shortcuts. Each action's object name is its text without the mnemonic.
void addCommands(MainWindow& window);

} // namespace ks::ui
