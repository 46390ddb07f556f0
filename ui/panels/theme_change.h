#pragma once

#include <functional>

class QWidget;

namespace ks::ui {

/// Calls `recolour` whenever the widget and its children have a new palette. Items, icons and text formats need this,
/// since they keep the colours that they were given.
void onThemeChange(QWidget& widget, std::function<void()> recolour);

} // namespace ks::ui
