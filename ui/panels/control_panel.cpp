#include "ui/panels/control_panel.h"

#include "ui/charts/marks.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/models/run_queries.h"
#include "ui/panels/theme_change.h"

namespace ks::ui {

ControlPanel::ControlPanel(ExperimentSession& session) : m_session(session) {
    setAccessibleName("Controls");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &ExperimentSession::experimentChanged, this, &ControlPanel::rebuild);
    connect(&session, &ExperimentSession::choicesChanged, this, &ControlPanel::follow);
    onThemeChange(*this, [this] { paintMarkers(); });
    rebuild();
}

void ControlPanel::rebuild() {
    m_variants = nullptr;
    m_parameters.clear();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(10, 8, 10, 8);
    column->setSpacing(7);
    if (m_session.ready()) {
        addVariants(*column);
        const Choices& choices = m_session.choices();
        for (const ParameterInfo& parameter : choices.experiment.parameters) {
            auto* control = new ParameterControl(parameter, choices.stops.at(parameter.name));
            connect(control, &ParameterControl::moved, &m_session, &ExperimentSession::setValue);
            column->addWidget(control);
            m_parameters[parameter.name] = control;
        }
        addOptions(*column);
    }
    column->addStretch();
    setWidget(page);
    paintMarkers();
    follow();
}

void ControlPanel::addVariants(QBoxLayout& column) {
    const std::vector<VariantInfo>& variants = m_session.choices().experiment.variants;
    std::vector<std::string> names;
    std::ranges::transform(variants, std::back_inserter(names), &VariantInfo::name);
    m_variants = new ToggleGroup("Variant", columnsFor(names, 5));
    for (const VariantInfo& variant : variants)
        m_variants->add(toQt(variant.name), toQt(variant.help));
    connect(m_variants, &ToggleGroup::chosen, this,
            [this, names](int index) { m_session.setVariant(names.at(index)); });
    column.addWidget(m_variants);
}

void ControlPanel::addOptions(QBoxLayout& column) {
    m_swept = new QComboBox;
    m_swept->setObjectName("Swept parameter");
    m_swept->setAccessibleName("Swept parameter");
    m_swept->setToolTip("The parameter on the x axis of a sweep");
    m_swept->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const ParameterInfo& parameter : m_session.choices().experiment.parameters)
        m_swept->addItem(labelOf(parameter), toQt(parameter.name));
    m_swept->setPlaceholderText("nothing");
    m_swept->setEnabled(m_swept->count() > (m_session.choices().swept.empty() ? 0 : 1));
    connect(m_swept, &QComboBox::activated, this,
            [this] { m_session.setSwept(m_swept->currentData().toString().toStdString()); });

    m_cold = new QCheckBox("Cold cache");
    m_cold->setObjectName("Cold cache");
    m_cold->setToolTip("Evict the last-level cache before each sample, outside the timing");
    connect(m_cold, &QCheckBox::clicked, this, [this](bool cold) {
        MeasureOptions options = m_session.choices().options;
        options.cache = cold ? CacheState::Cold : CacheState::Warm;
        m_session.setOptions(options);
    });

    auto* row = new QHBoxLayout;
    row->addWidget(new PlainLabel("Sweep over"));
    row->addWidget(m_swept, 1);
    column.addLayout(row);
    column.addWidget(m_cold);
}

void ControlPanel::follow() {
    if (!m_variants)
        return;
    const Choices& choices = m_session.choices();
    m_variants->setCurrent(static_cast<int>(styleOf(choices.experiment, choices.focus.variant)));
    for (const auto& [name, control] : m_parameters)
        control->present(choices.focus.settings, m_session.mode() == Mode::Sweep && name == choices.swept);
    m_swept->setCurrentIndex(m_swept->findData(toQt(choices.swept)));
    m_cold->setChecked(choices.options.cache == CacheState::Cold);
}

void ControlPanel::paintMarkers() {
    if (!m_variants)
        return;
    std::size_t style = 0;
    for (QAbstractButton* button : m_variants->buttons())
        button->setIcon(markerIcon(style++, palette()));
}

} // namespace ks::ui
