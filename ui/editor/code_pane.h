#pragma once

#include "ui/models/experiment_session.h"
#include "ui/panels/plain_label.h"

#include <QComboBox>

namespace ks::ui {

class ListingModel;

/// The generated code of the variant at the controls, alone or beside another's.
class CodePane : public QWidget {
public:
    /// `compiler` is not the session's engine, so that measuring goes on.
    CodePane(ExperimentSession& session, const DeviceSession& devices, EngineClient& compiler);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listVariants();
    void request();
    void present(CodeListed listed);

    ExperimentSession& m_session;
    const DeviceSession& m_devices;
    EngineClient& m_compiler;
    QComboBox* m_rival = new QComboBox;
    PlainLabel* m_origin = new PlainLabel({}, Tone::Muted);
    std::array<PlainLabel*, 2> m_facts{new PlainLabel, new PlainLabel};
    ListingModel* m_model;
    QTimer m_due;
    std::string m_experiment;
    std::optional<CodeRequest> m_asked;
};

} // namespace ks::ui
