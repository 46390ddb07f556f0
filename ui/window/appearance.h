#pragma once

namespace ks::ui {

enum class Theme { System, Light, Dark };

void applyStyle();
void applyTheme(Theme theme);

} // namespace ks::ui
