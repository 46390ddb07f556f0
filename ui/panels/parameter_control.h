#pragma once

#include "core/model/settings.h"
#include "ui/panels/plain_label.h"
#include "ui/panels/toggle_group.h"

#include <QSlider>

namespace ks::ui {

/// A slider over a number's stops, or a toggle for a choice.
class ParameterControl : public QWidget {
    Q_OBJECT

public:
    ParameterControl(ParameterInfo parameter, std::vector<Value> stops);

    /// Does not emit `moved`.
    void present(const Settings& settings, bool swept);

Q_SIGNALS:
    void moved(const std::string& parameter, const ks::Value& value);

private:
    ParameterInfo m_parameter;
    std::vector<Value> m_stops;
    PlainLabel* m_caption;
    PlainLabel* m_value;
    QSlider* m_slider = nullptr;
    ToggleGroup* m_toggle = nullptr;
};

/// How many buttons with these names fit side by side in the control panel.
int columnsFor(const std::vector<std::string>& names, std::size_t paddingCharacters);

} // namespace ks::ui
