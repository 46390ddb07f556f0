#pragma once

#include "core/lesson/diagram.h"
#include "core/lesson/step.h"
#include "ui/models/experiment_session.h"

namespace ks::ui {

/// Where the reader stands in the open scenario's lesson. Turning to a page with a step sets the controls.
class LessonGuide : public QObject {
    Q_OBJECT

public:
    explicit LessonGuide(ExperimentSession& session);

    void turnTo(std::size_t index);

    /// Shows the result if a prediction is being asked for, and otherwise turns the page.
    void next();
    void previous();
    void guess(std::size_t index);

    /// Back to the first page and the default controls, with no predictions and no results.
    void restart();

    [[nodiscard]] ExperimentSession& session() const { return m_session; }
    [[nodiscard]] const Lesson& lesson() const { return m_lesson; }
    [[nodiscard]] std::size_t index() const { return m_index; }
    [[nodiscard]] const LessonPage& page() const { return m_lesson.pages.at(m_index); }
    [[nodiscard]] bool atEnd() const { return m_index + 1 == m_lesson.pages.size() && !m_asking; }

    /// While a prediction is being asked for, no view may show the result.
    [[nodiscard]] bool asking() const { return m_asking; }
    [[nodiscard]] std::optional<std::size_t> guessed() const;

    /// Null until the step's sweep has ended.
    [[nodiscard]] const Observation* observation() const { return m_observation ? &*m_observation : nullptr; }

    /// Whether the charts show the step's sweep.
    [[nodiscard]] bool atStep() const;

    /// Null without a diagram or a device.
    [[nodiscard]] const Diagram* diagram() const { return m_diagram ? &*m_diagram : nullptr; }

    /// What is wrong with lesson.md, if anything.
    [[nodiscard]] const std::optional<Problem>& mistake() const { return m_mistake; }

Q_SIGNALS:
    void changed();
    void diagramChanged();

    /// A step is due and there is no device. Whoever supplies one at once saves the step.
    void deviceWanted();

private:
    void followExperiment();
    void load();
    void plan();
    void arrange();
    void followResults();
    void followControls();

    ExperimentSession& m_session;
    ScenarioPtr m_scenario;
    DeviceInfo m_device;
    Lesson m_lesson;
    std::optional<Problem> m_mistake;
    std::size_t m_index = 0;
    bool m_asking = false;
    bool m_wasAtStep = false;
    std::map<std::size_t, std::optional<std::size_t>> m_answers; ///< By page; empty where the result was just shown.
    std::optional<StepPlan> m_plan;
    std::optional<Observation> m_observation;
    std::optional<Diagram> m_diagram;
    std::map<std::pair<std::string, Settings>, Run>
        m_sweeps; ///< Those of earlier steps, so that none is waited for twice.
};

} // namespace ks::ui
