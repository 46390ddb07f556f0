#pragma once

#include "ui/models/experiment_session.h"
#include "ui/panels/parameter_control.h"

#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>

namespace ks::ui {

/// The controls that the open experiment's manifest asks for.
class ControlPanel : public QScrollArea {
public:
    explicit ControlPanel(ExperimentSession& session);

private:
    void rebuild();
    void addVariants(QBoxLayout& column);
    void addOptions(QBoxLayout& column);
    void paintMarkers();
    void follow();

    ExperimentSession& m_session;
    ToggleGroup* m_variants = nullptr;
    std::map<std::string, ParameterControl*> m_parameters;
    QComboBox* m_swept = nullptr;
    QCheckBox* m_cold = nullptr;
};

} // namespace ks::ui
