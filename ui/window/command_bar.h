#pragma once

#include <QMenu>
#include <QToolBar>

#include <functional>

namespace ks::ui {

class MainWindow;

/// Gives the window its menus, toolbar and shortcuts. Each action's object name is its text without the mnemonic.
void addCommands(MainWindow& window);

QAction* addCommand(QMenu& menu, const QString& text, const QString& keys, const std::function<void()>& act,
                    const QString& help = {});

/// A button that Tab reaches, named by its text.
void addToolButton(QToolBar& tools, QAction* action);

} // namespace ks::ui
