#pragma once

#include "ui/panels/banner.h"
#include "ui/panels/device_page.h"
#include "ui/panels/status_line.h"
#include "ui/window/experiment_page.h"
#include "ui/window/sharing.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace ks::ui {

class Authoring;
class CapturePage;
class ManualWindow;
class StartPage;

/// The pages, with banners over them. menus.h adds the menus and the toolbar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum class Page { Start, Experiments, Kernel, Device, Compare, Capture };

    explicit MainWindow(WindowState& state);

    /// Opens a built-in id or a path; if that is empty or cannot be opened, the last experiment that was used, or the
    /// Start page if there was none.
    void open(const std::string& target);
    void showPage(Page page);

    /// Shows the window, and maximises it if it would not fit on the screen with its title bar.
    void showWithinScreen();

    /// The Experiments page, unless the Kernel page already shows the experiment.
    void showExperiment();

    /// Takes a link as the README would write it.
    void showManual(const QString& page);
    void report(const Problem& problem);

    /// About the open experiment or run. One with no text takes the last one away.
    void notify(const Notice& notice);

    [[nodiscard]] WindowState& state() const { return m_state; }
    [[nodiscard]] ExperimentPage& experimentPage() const { return *m_experiments; }
    [[nodiscard]] Sharing& sharing() const { return *m_sharing; }
    [[nodiscard]] StatusLine& statusLine() const { return *m_status; }
    [[nodiscard]] Page page() const { return m_page; }
    [[nodiscard]] bool showsExperiment() const { return m_page == Page::Experiments || m_page == Page::Kernel; }

Q_SIGNALS:
    void pageChanged();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void connectStartPage();
    void connectBanners();
    void askConsent();
    void restoreLayout();

    WindowState& m_state;
    Banner* m_problems;   ///< Stays until it is dismissed.
    Banner* m_runNotices; ///< About the open experiment; goes when measuring starts.
    QStackedWidget* m_pages;
    Page m_page = Page::Start;
    StartPage* m_start;
    ExperimentPage* m_experiments;
    DevicePage* m_device;
    CapturePage* m_capture;
    StatusLine* m_status;
    Sharing* m_sharing = nullptr;
    Authoring* m_authoring = nullptr;
    ManualWindow* m_manual = nullptr;
};

} // namespace ks::ui
