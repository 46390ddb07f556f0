#pragma once

#include "ui/compare/field_panel.h"
#include "ui/compare/sweep_queue.h"
#include "ui/window/workbench.h"

namespace ks::ui {

class MainWindow;

/// What the window does with runs once they are measured: the history, saved runs and the Compare page.
class Sharing : public QObject {
public:
    explicit Sharing(MainWindow& window);

    /// One run opens on the Experiments page, several on the Compare page.
    void open(const std::vector<std::string>& paths);
    void askForRuns();

    /// Shows a run in place of measuring. Nothing in it is run.
    void show(const SavedRunPtr& saved);

    void pin();
    void compareWith(const Recording& recording);
    void runOnAllDevices();

    /// The ticked runs on the Compare page; elsewhere the one on screen, if it has points.
    [[nodiscard]] std::vector<SavedRunPtr> runsInView() const;
    [[nodiscard]] bool hasRunsInView() const;
    [[nodiscard]] SavedRun runOnScreen() const;

    [[nodiscard]] QWidget* page() const { return m_page; }
    [[nodiscard]] FieldPanel& fieldPanel() const { return *m_field; }
    [[nodiscard]] RunShelf& shelf() { return m_shelf; }

private:
    void keepSweep();
    void repeat(const SavedRunPtr& saved);
    void compare(const std::vector<SavedRunPtr>& runs);
    [[nodiscard]] SweepQueue::Job presentSweepOn(const DeviceInfo& device) const;

    MainWindow& m_window;
    ExperimentSession& m_session;
    DeviceSession& m_devices;
    RunShelf m_shelf;
    SweepQueue m_queue;
    FieldPanel* m_field;
    QWidget* m_page;
    SavedRunPtr m_latest; ///< The last sweep, which is ticked until the next one takes its place.
};

} // namespace ks::ui
