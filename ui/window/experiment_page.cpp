#include "ui/window/experiment_page.h"

#include "ui/panels/chart_pair.h"
#include "ui/panels/control_panel.h"
#include "ui/panels/detail_panes.h"
#include "ui/panels/headline.h"
#include "ui/panels/results_table.h"

#include <QSettings>

namespace ks::ui {
namespace {

struct Pane {
    QWidget* widget = nullptr;
    int size = 0; ///< In a window of 1280 by 720.
    int stretch = 0;
};

/// A splitter with a name has its sizes remembered.
QSplitter* arrange(QSplitter* splitter, const QString& name, std::initializer_list<Pane> panes) {
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes << pane.size;
    }
    splitter->setSizes(sizes);
    return splitter;
}

/// Gives the list the height of a whole number of rows, so that no name is cut in half.
class WholeRows : public QWidget {
public:
    explicit WholeRows(ExperimentList& list) : m_list(list) {
        list.setParent(this);
        setBackgroundRole(QPalette::Base);
        setAutoFillBackground(true);
        setMinimumHeight(3 * list.rowPixels());
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        m_list.resize(width(), height() - height() % m_list.rowPixels());
    }

private:
    ExperimentList& m_list;
};

/// The stored number of the Log tab. Those between it and the first four were tabs of the kernel layout.
constexpr int storedLogTab = 7;

} // namespace

ExperimentPage::ExperimentPage(ExperimentSession& session, DeviceSession& devices)
    : m_session(session), m_list(new ExperimentList(session)), m_details(new QTabWidget),
      m_lesson(new LessonPane(session)), m_notes(new QTabWidget), m_log(new LogPane) {
    // The stored setting that hides this pane goes by its name.
    m_notes->setObjectName("Lesson");
    m_notes->setAccessibleName("Lesson and diagnosis");
    m_notes->setDocumentMode(true);
    m_notes->addTab(m_lesson, "Lesson");
    arrange(this, "columns", {{makeSidebar(), 250, 0}, {makeCentre(devices), 710, 1}, {m_notes, 320, 1}});
}

QWidget* ExperimentPage::makeSidebar() {
    return arrange(new QSplitter(Qt::Vertical), "sidebar",
                   {{new WholeRows(*m_list), 190, 1}, {new ControlPanel(m_session), 440, 1}});
}

QWidget* ExperimentPage::makeCentre(DeviceSession& devices) {
    for (QWidget* pane : {m_results, m_chartsTab}) {
        pane->setBackgroundRole(QPalette::Base);
        pane->setAutoFillBackground(true);
        (new QVBoxLayout(pane))->setContentsMargins({});
        pane->layout()->setSpacing(0);
    }
    auto* headline = new Headline(m_session, devices);
    headline->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_results->layout()->addWidget(headline);
    m_results->layout()->addWidget(m_charts = new ChartPair(m_session));
    hideWhileAsking(*m_results, m_lesson->guide(), "Choose a prediction to see the result.");
    hideWhileAsking(*m_details, m_lesson->guide(), "The measured figures will then appear here.");

    m_details->setObjectName("details");
    m_details->setAccessibleName("Details");
    m_details->setDocumentMode(true);
    m_details->addTab(m_chartsTab, "Charts");
    m_details->addTab(new ResultsTable(m_session), "Results");
    m_details->addTab(new SamplesPane(m_session), "Samples");
    m_details->addTab(new TimelinePane(m_session), "Timeline");
    m_details->addTab(new RooflinePane(m_session), "Roofline");
    m_details->addTab(m_log, "Log");
    m_details->setCurrentIndex(firstCommonTab());
    m_details->setTabVisible(0, false);
    return arrange(m_centre, "stage", {{m_results, 470, 3}, {m_details, 160, 1}});
}

void ExperimentPage::addKernelTab(QWidget* tab, const QString& title) {
    m_details->setTabVisible(m_details->insertTab(m_details->indexOf(m_chartsTab), tab, title), m_isKernelLayout);
}

void ExperimentPage::setKernelLayout(bool isKernelLayout) {
    if (std::exchange(m_isKernelLayout, isKernelLayout) == isKernelLayout)
        return;
    QWidget* wanted = std::exchange(m_otherLayoutsTab, m_details->currentWidget());
    for (int index = 0; index < m_details->indexOf(m_chartsTab); ++index)
        m_details->setTabVisible(index, isKernelLayout);
    if (isKernelLayout)
        m_experimentSizes = m_centre->saveState();
    placeCharts();
    const int index = m_details->indexOf(wanted);
    m_details->setCurrentIndex(m_details->isTabVisible(index) ? index : 0);
    if (isKernelLayout) {
        m_details->show();
        giveTabsRoom();
    } else {
        m_centre->restoreState(m_experimentSizes);
    }
}

void ExperimentPage::placeCharts() {
    const bool isTab = m_isKernelLayout && height() < 52 * fontMetrics().height();
    QWidget* home = isTab ? m_chartsTab : m_results;
    if (m_charts->parentWidget() == home)
        return;
    home->layout()->addWidget(m_charts);
    m_charts->show();
    m_charts->lower();
    m_results->layout()->activate();
    m_results->setMaximumHeight(isTab ? m_results->minimumSizeHint().height() : QWIDGETSIZE_MAX);
    m_details->setTabVisible(m_details->indexOf(m_chartsTab), isTab);
    if (m_isKernelLayout)
        giveTabsRoom();
}

void ExperimentPage::giveTabsRoom() {
    const int upper = std::min(m_results->maximumHeight(), 2 * height() / 5);
    m_centre->setSizes({upper, height() - upper});
}

void ExperimentPage::restoreLayout(const QSettings& settings) {
    for (QSplitter* splitter : findChildren<QSplitter*>() + QList<QSplitter*>{this}) {
        if (!splitter->objectName().isEmpty())
            splitter->restoreState(settings.value("splitters/" + splitter->objectName()).toByteArray());
    }
    const int stored = settings.value("window/tab").toInt();
    const int log = m_details->indexOf(m_log);
    const bool isCommon = stored >= 0 && firstCommonTab() + stored < log;
    m_details->setCurrentIndex(stored == storedLogTab ? log : firstCommonTab() + (isCommon ? stored : 0));
}

void ExperimentPage::saveLayout(QSettings& settings) {
    setKernelLayout(false);
    for (const QSplitter* splitter : findChildren<QSplitter*>() + QList<QSplitter*>{this}) {
        if (!splitter->objectName().isEmpty())
            settings.setValue("splitters/" + splitter->objectName(), splitter->saveState());
    }
    settings.setValue("window/tab", m_details->currentWidget() == m_log ? storedLogTab
                                                                        : m_details->currentIndex() - firstCommonTab());
}

void ExperimentPage::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    placeCharts();
}

void ExperimentPage::showEvent(QShowEvent* event) {
    QSplitter::showEvent(event);
    m_session.setWatched(true);
}

void ExperimentPage::hideEvent(QHideEvent* event) {
    QSplitter::hideEvent(event);
    m_session.setWatched(false);
}

} // namespace ks::ui
