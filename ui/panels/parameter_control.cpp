#include "ui/panels/parameter_control.h"

#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <QWheelEvent>

#include <algorithm>

namespace ks::ui {
namespace {

/// Scrolling the panel past a slider must not start a measurement.
class StopSlider : public QSlider {
public:
    explicit StopSlider(int stops) : QSlider(Qt::Horizontal) {
        constexpr int mostTicks = 32;
        setRange(0, stops - 1);
        setPageStep(std::max(stops / 10, 1));
        setTickInterval(1);
        setTickPosition(stops <= mostTicks ? TicksBelow : NoTicks);
        setFocusPolicy(Qt::StrongFocus);
        setEnabled(stops > 1);
    }

protected:
    void wheelEvent(QWheelEvent* event) override {
        if (hasFocus())
            QSlider::wheelEvent(event);
        else
            event->ignore();
    }
};

} // namespace

int columnsFor(const std::vector<std::string>& names, std::size_t paddingCharacters) {
    constexpr std::size_t charactersAcross = 34;
    const std::size_t longest = std::ranges::max(names, {}, &std::string::size).size();
    const std::size_t most = std::clamp<std::size_t>(charactersAcross / (longest + paddingCharacters), 1, names.size());
    const std::size_t rows = (names.size() + most - 1) / most;
    return static_cast<int>((names.size() + rows - 1) / rows);
}

ParameterControl::ParameterControl(ParameterInfo parameter, std::vector<Value> stops)
    : m_parameter(std::move(parameter)), m_stops(std::move(stops)), m_caption(new PlainLabel(labelOf(m_parameter))),
      m_value(new PlainLabel) {
    setToolTip(plainTip(toQt(m_parameter.help)));
    m_value->setEmphasis(1, true);
    m_value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto move = [this](int index) { Q_EMIT moved(m_parameter.name, m_stops.at(index)); };
    QWidget* input = nullptr;
    if (m_parameter.isChoice()) {
        input = m_toggle = new ToggleGroup({}, columnsFor(m_parameter.choices, 2));
        for (const Value& stop : m_stops)
            m_toggle->add(toQt(displayValue(m_parameter, stop)), toQt(m_parameter.help));
        connect(m_toggle, &ToggleGroup::chosen, this, move);
    } else {
        input = m_slider = new StopSlider(static_cast<int>(m_stops.size()));
        connect(m_slider, &QSlider::valueChanged, this, move);
    }
    input->setObjectName(toQt(m_parameter.name));
    input->setAccessibleName(labelOf(m_parameter));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_caption, 0, 0);
    grid->addWidget(m_value, 0, 1);
    grid->addWidget(input, 1, 0, 1, 2);
}

void ParameterControl::present(const Settings& settings, bool swept) {
    const Value& value = settings.at(m_parameter.name);
    const auto index = static_cast<int>(std::ranges::find(m_stops, value) - m_stops.begin());
    m_caption->setTone(swept ? Tone::Accent : Tone::Plain);
    if (m_toggle) {
        m_toggle->setCurrent(index);
        return;
    }
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(index);
    m_value->setText(toQt(displayValue(m_parameter, value)));
}

} // namespace ks::ui
