#include "ui/window/main_window.h"

#include "ui/capture/capture_page.h"
#include "ui/help/manual_window.h"
#include "ui/models/qt_text.h"
#include "ui/window/authoring.h"
#include "ui/window/menus.h"
#include "ui/window/start_page.h"

#include <QBoxLayout>
#include <QScreen>
#include <QSettings>
#include <QStyle>

#include <algorithm>

namespace ks::ui {

MainWindow::MainWindow(WindowState& state)
    : m_state(state), m_problems(new Banner("Problem")), m_runNotices(new Banner("Notice")),
      m_pages(new QStackedWidget), m_start(new StartPage(state.devices)),
      m_experiments(new ExperimentPage(state.session, state.devices)),
      m_device(new DevicePage(state.session, state.devices)), m_capture(new CapturePage),
      m_status(new StatusLine(state.engine, state.session)) {
    setWindowTitle("KernelScope");
    setWindowIcon(QIcon(":/kernelscope.svg"));
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_experiments);
    m_pages->addWidget(m_device);
    m_sharing = new Sharing(*this);
    m_pages->addWidget(m_sharing->page());
    m_pages->addWidget(m_capture);
    auto* central = new QWidget;
    (new QVBoxLayout(central))->setContentsMargins({});
    central->layout()->addWidget(m_pages);
    setCentralWidget(central);
    setStatusBar(m_status);
    addCommands(*this);
    connectStartPage();
    connectBanners();
    m_authoring = new Authoring(*this);
    auto* banners = new BannerStack(*central);
    for (QWidget* banner : std::initializer_list<QWidget*>{m_problems, m_runNotices, m_authoring->banner()})
        banners->add(banner);
    restoreLayout();

    connect(m_capture, &CapturePage::experimentWanted, this,
            [this](const QString& target) { open(target.toStdString()); });
    connect(&state.engine, &EngineClient::logged, &m_experiments->log(), &LogPane::add);
    connect(&state.session, &ExperimentSession::experimentChanged, this, [this] {
        if (const ScenarioPtr& scenario = m_state.session.scenario())
            setWindowTitle(toQt(scenario->title) + " – KernelScope");
    });
}

void MainWindow::connectStartPage() {
    connect(m_start, &StartPage::experimentWanted, this, [this](const ScenarioPtr& scenario) {
        DeviceSession& devices = m_state.devices;
        if (!devices.chosen() && !devices.listing() && !builtInRecordings().empty())
            devices.replay(builtInRecordings().front());
        m_state.session.open(scenario);
        m_state.session.setMode(Mode::Live);
        showPage(Page::Experiments);
    });
    connect(m_start, &StartPage::kernelWanted, this, [this] { m_authoring->chooseKernel(); });
    connect(m_start, &StartPage::captureWanted, this, [this] { showPage(Page::Capture); });
    connect(m_start, &StartPage::profileWanted, this, [this] { showPage(Page::Device); });
    connect(m_start, &StartPage::tutorialWanted, this, [this] { showManual("docs/tutorial.md"); });
}

void MainWindow::connectBanners() {
    ExperimentSession* session = &m_state.session;
    connect(&m_state.devices, &DeviceSession::failed, this, &MainWindow::report);
    connect(session, &ExperimentSession::measuringStarted, m_runNotices, &QWidget::hide);
    connect(session, &ExperimentSession::experimentChanged, this, &MainWindow::askConsent);
    connect(session, &ExperimentSession::failed, this, [this](const Problem& problem) {
        m_runNotices->post(noticeOf(problem));
        m_experiments->log().add(m_runNotices->text());
    });
}

void MainWindow::askConsent() {
    ExperimentSession& session = m_state.session;
    m_runNotices->hide();
    if (session.awaitsConsent()) {
        m_runNotices->post({"This experiment comes from a file. On a CPU device its kernels run as native code with "
                            "your rights, so read them on the Kernel page first.",
                            Tone::Warning, "Run it", [this] {
                                m_state.session.measure();
                                showExperiment();
                            }});
    }
}

void MainWindow::report(const Problem& problem) {
    Notice notice = noticeOf(problem);
    if (problem.kind == Problem::Kind::NoDevice && !builtInRecordings().empty()) {
        notice.actionName = "Use a recording";
        notice.action = [this] { m_state.devices.replay(builtInRecordings().front()); };
        connect(&m_state.devices, &DeviceSession::deviceChanged, m_problems, [this, text = notice.text] {
            if (m_state.devices.chosen() && m_problems->text() == text)
                m_problems->hide();
        });
    }
    m_problems->post(notice);
    m_experiments->log().add(m_problems->text());
}

void MainWindow::notify(const Notice& notice) {
    m_runNotices->post(notice);
    m_runNotices->setHidden(notice.text.isEmpty());
}

void MainWindow::open(const std::string& target) {
    bool showsForm = false;
    try {
        if (m_capture->open(toQt(target))) {
            showPage(Page::Capture);
        } else if (namesSavedRun(target)) {
            m_sharing->open({target});
        } else if (showsForm = m_authoring->openKernel(target); !showsForm && !target.empty()) {
            const ScenarioPtr scenario = openScenario(target);
            m_state.session.open(scenario);
            m_problems->hide();
            showPage(scenario->lesson().empty() ? Page::Kernel : Page::Experiments);
        }
    } catch (const ProblemError& error) {
        report(error.problem());
    }
    const std::vector<ScenarioPtr> experiments = builtInExperiments();
    if (m_state.session.scenario() || experiments.empty())
        return;
    const QString remembered = QSettings().value("window/experiment").toString();
    const auto last = std::ranges::find(experiments, remembered.toStdString(), &Scenario::id);
    m_state.session.open(last == experiments.end() ? experiments.front() : *last);
    if (m_page == Page::Start && last != experiments.end() && !showsForm)
        showPage(Page::Experiments);
}

void MainWindow::showPage(Page page) {
    const bool showedExperiment = showsExperiment();
    m_page = page;
    if (showedExperiment && !showsExperiment() && !m_runNotices->offersAction())
        m_runNotices->hide();
    if (showsExperiment())
        m_experiments->setKernelLayout(page == Page::Kernel);
    // In the order of Page.
    const std::array<QWidget*, 6> widgets{m_start,  m_experiments,     m_experiments,
                                          m_device, m_sharing->page(), m_capture};
    QWidget* widget = widgets.at(static_cast<std::size_t>(page));
    const bool isNew = m_pages->currentWidget() != widget;
    m_pages->setCurrentWidget(widget);
    if (page == Page::Device)
        m_device->ensureProfile();
    if (page == Page::Capture)
        m_capture->setFocus();
    if (showsExperiment() && isNew)
        m_experiments->list().setFocus();
    Q_EMIT pageChanged();
}

void MainWindow::showExperiment() {
    if (!showsExperiment())
        showPage(Page::Experiments);
}

void MainWindow::showManual(const QString& page) {
    if (!m_manual)
        m_manual = new ManualWindow(this);
    m_manual->showPage(page);
}

void MainWindow::showWithinScreen() {
    const QSize room = screen()->availableSize();
    if (width() > room.width() || height() + style()->pixelMetric(QStyle::PM_TitleBarHeight) > room.height())
        showMaximized();
    else
        show();
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(1280, 720);
    m_experiments->restoreLayout(settings);
    m_state.session.setMode(settings.value("window/sweep").toBool() ? Mode::Sweep : Mode::Live);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    m_experiments->saveLayout(settings);
    settings.setValue("window/sweep", m_state.session.mode() == Mode::Sweep);
    if (const ScenarioPtr& scenario = m_state.session.scenario(); scenario && m_page != Page::Start)
        settings.setValue("window/experiment", toQt(scenario->id));
    m_state.session.stop();
    QMainWindow::closeEvent(event);
}

} // namespace ks::ui
