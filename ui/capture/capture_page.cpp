#include "ui/capture/capture_page.h"

#include "core/capture/capture_output.h"
#include "core/model/problem.h"
#include "core/model/text.h"
#include "ui/capture/capture_form.h"
#include "ui/capture/capture_introduction.h"
#include "ui/capture/capture_plot.h"
#include "ui/models/qt_text.h"
#include "ui/panels/theme_change.h"

#include <QBoxLayout>
#include <QFontDatabase>

namespace ks::ui {
namespace {

QString hintsText(const CaptureReport& report, const QString& folder) {
    QString text;
    for (const Hint& hint : report.hints)
        text += "<p>" + toQt(hint.text).toHtmlEscaped() + " <a href=\"" + toQt(hint.lesson).toHtmlEscaped() +
                "\">See what that gains</a>.</p>";
    for (const std::string& note : report.notes)
        text += "<p>" + toQt(note).toHtmlEscaped() + "</p>";
    return text + "<p>The folder " + folder.toHtmlEscaped() +
           " holds the program's sources and data, and only you can read it.</p>";
}

} // namespace

CapturePage::CapturePage()
    : m_title(new PlainLabel), m_open(new QPushButton("Open as an experiment")),
      m_kernels(new FigureTable("Captured kernels", capturedKernelColumns, 4)),
      m_account(new FigureTable("Program's time", timeSpentColumns, 3)), m_hints(new QLabel), m_details(new QTabWidget),
      m_chart(new ChartView("Program's timeline")), m_legend(new Legend({m_chart})), m_output(new QPlainTextEdit) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* form = new CaptureForm;
    setFocusProxy(form);
    m_title->setEmphasis(1.3, true);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // The button opens the folder, and the note needs its room.
    m_kernels->hideColumn(capturedKernelColumns.size() - 2);
    m_open->setObjectName("Open kernel");
    m_open->setEnabled(false);
    m_hints->setObjectName("Hints");
    m_hints->setTextFormat(Qt::RichText);
    m_hints->setTextInteractionFlags(Qt::TextBrowserInteraction);
    m_hints->setWordWrap(true);
    m_hints->setAlignment(Qt::AlignTop);
    m_hintsPane->setFrameShape(QFrame::NoFrame);
    m_hintsPane->setWidgetResizable(true);
    m_hintsPane->setWidget(m_hints);
    m_hintsPane->setAccessibleName("Hints");
    constexpr int mostOutputLines = 5000;
    m_output->setObjectName("Program's output");
    m_output->setAccessibleName("Program's output");
    m_output->setReadOnly(true);
    m_output->setMaximumBlockCount(mostOutputLines);
    m_output->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_details->setAccessibleName("Timeline and output");
    m_details->setDocumentMode(true);
    m_details->addTab(makeTimeline(), "Timeline");
    m_details->addTab(m_output, "Output");

    m_body->addWidget(new CaptureIntroduction);
    m_body->addWidget(makeResults());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 0);
    column->addWidget(form);
    column->addWidget(m_body, 1);

    connect(form, &CaptureForm::started, this, [this] {
        present({});
        m_title->setText("The program is running…");
        m_output->clear();
        m_details->setCurrentWidget(m_output);
    });
    connect(form, &CaptureForm::printed, this, [this](const QString& text) {
        m_output->moveCursor(QTextCursor::End);
        m_output->insertPlainText(text);
    });
    connect(form, &CaptureForm::finished, this, &CapturePage::takeResult);
    connect(m_kernels, &QTreeWidget::currentItemChanged, this,
            [this] { m_open->setEnabled(!selectedFolder().isEmpty()); });
    connect(m_kernels, &QTreeWidget::itemActivated, this, &CapturePage::openKernel);
    connect(m_open, &QPushButton::clicked, this, &CapturePage::openKernel);
    connect(m_hints, &QLabel::linkActivated, this, &CapturePage::experimentWanted);
    // A link keeps the colour that it had when its text was set.
    onThemeChange(*this, [this] {
        const QString text = m_hints->text();
        m_hints->clear();
        m_hints->setText(text);
    });
}

QWidget* CapturePage::makeResults() {
    const auto sideBySide = [](QWidget* wide, QWidget* narrow) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins({});
        row->setSpacing(16);
        row->addWidget(wide, 2);
        row->addWidget(narrow, 1);
        return row;
    };
    m_tables->setLayout(sideBySide(m_kernels, m_account));
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_open);
    auto* pane = new QWidget;
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(m_tables, 1);
    column->addLayout(sideBySide(m_details, m_hintsPane), 1);
    return pane;
}

QWidget* CapturePage::makeTimeline() {
    auto* pane = new QWidget;
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->addWidget(m_chart, 1);
    column->addWidget(m_legend);
    return pane;
}

bool CapturePage::open(const QString& path) {
    const QFileInfo file = QFileInfo(path).isDir() ? QFileInfo(QDir(path), captureReportFileName) : QFileInfo(path);
    // A saved run may have that name too, and an experiment's folder may hold one.
    if (file.fileName() != captureReportFileName || !isCaptureReport(file.filePath().toStdString()))
        return false;
    CaptureReport report = readCaptureReport(file.filePath().toStdString());
    m_folder = file.absoluteDir();
    present(std::move(report));
    return true;
}

void CapturePage::takeResult(const QString& folder) {
    m_title->setText("Nothing was captured. The output below says why.");
    try {
        open(folder);
    } catch (const ProblemError& error) {
        m_output->appendPlainText(toQt(error.problem().located()));
    }
}

void CapturePage::present(CaptureReport report) {
    m_report = std::move(report);
    m_title->setText(toQt(joined(m_report.command, " ") + (m_report.device.empty() ? "" : " on " + m_report.device)));
    m_kernels->setRows(kernelRows(m_report));
    m_kernels->setCurrentItem(m_kernels->topLevelItem(0));
    m_account->setRows(accountRows(m_report));
    m_hints->setText(m_report.kernels.empty() ? QString() : hintsText(m_report, m_folder.path()));
    Plot plot = capturePlot(m_report);
    plot.whyEmpty = "No command has been timed.";
    m_legend->setEntries(plot.legend);
    m_chart->setPlot(std::move(plot));
    m_chart->resetZoom();
    m_details->setCurrentIndex(0);
    // While the program runs, and after a capture has failed, its output gets all the room.
    m_tables->setHidden(m_report.command.empty());
    m_hintsPane->setHidden(m_hints->text().isEmpty());
    m_body->setCurrentIndex(1);
}

QString CapturePage::selectedFolder() const {
    const std::size_t row = m_kernels->currentRow().value_or(m_report.kernels.size());
    return row < m_report.kernels.size() ? toQt(m_report.kernels[row].folder) : QString();
}

void CapturePage::openKernel() {
    if (!selectedFolder().isEmpty())
        Q_EMIT experimentWanted(m_folder.filePath(selectedFolder()));
}

} // namespace ks::ui
