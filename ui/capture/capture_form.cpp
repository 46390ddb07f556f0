#include "ui/capture/capture_form.h"

#include "core/capture/capture_report.h"
#include "ui/panels/browse_action.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QRegularExpression>

namespace ks::ui {
namespace {

QString freeFolderName(const QDir& parent) {
    QString name = "capture";
    for (int number = 2; parent.exists(name); ++number)
        name = "capture-" + QString::number(number);
    return name;
}

void offerBrowsing(QLineEdit* field, QFileDialog::FileMode mode) {
    const bool isFile = mode == QFileDialog::ExistingFile;
    addBrowseAction(field, isFile ? "Choose a program" : "Choose a folder", mode,
                    [field, isFile](const QString& path) { field->setText(isFile ? '"' + path + '"' : path); });
}

} // namespace

CaptureForm::CaptureForm()
    : m_command(new QLineEdit), m_workingFolder(new QLineEdit(QDir::currentPath())), m_folder(new QLineEdit),
      m_kernels(new QLineEdit), m_launch(new QSpinBox), m_fromSource(new QCheckBox("Refuse cached binaries")),
      m_button(new QPushButton) {
    m_command->setPlaceholderText("./app input.png");
    m_command->setToolTip(
        "Split at spaces outside double quotes, and started without a shell. Set variables with: env NAME=VALUE ./app");
    m_folder->setToolTip("A new folder, which gets the program's sources and data. Only you can read it.");
    m_kernels->setPlaceholderText("all");
    m_launch->setRange(0, std::numeric_limits<int>::max());
    m_launch->setSpecialValueText("first");
    m_fromSource->setToolTip("For a program that builds from source when its cached binaries do not load");
    m_button->setObjectName("Start capture");

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const auto add = [&](const QString& title, QWidget* field, int row, int column, int span = 1) {
        auto* label = new QLabel(title);
        label->setBuddy(field);
        field->setObjectName(title);
        field->setAccessibleName(title);
        grid->addWidget(label, row, column);
        grid->addWidget(field, row, column + 1, 1, span);
    };
    add("Program", m_command, 0, 0, 3);
    add("Working folder", m_workingFolder, 0, 4, 3);
    add("Kernels", m_kernels, 1, 0);
    add("Launch", m_launch, 1, 2);
    add("Save in", m_folder, 1, 4);
    grid->addWidget(m_fromSource, 1, 6);
    grid->addWidget(m_button, 1, 7);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(5, 1);
    offerBrowsing(m_command, QFileDialog::ExistingFile);
    offerBrowsing(m_workingFolder, QFileDialog::Directory);
    setFocusProxy(m_command);

    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardInputFile(QProcess::nullDevice());
    connect(m_button, &QPushButton::clicked, this,
            [this] { m_process.state() == QProcess::NotRunning ? start() : m_process.terminate(); });
    connect(m_command, &QLineEdit::returnPressed, this, [this] {
        if (m_process.state() == QProcess::NotRunning)
            m_button->click();
    });
    for (QLineEdit* field : {m_command, m_workingFolder})
        connect(field, &QLineEdit::textChanged, this, &CaptureForm::follow);
    connect(&m_process, &QProcess::stateChanged, this, &CaptureForm::follow);
    connect(&m_process, &QProcess::readyRead, this, [this] { Q_EMIT printed(QString::fromUtf8(m_process.readAll())); });
    connect(&m_process, &QProcess::finished, this, [this] { Q_EMIT finished(m_runningInto); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        Q_EMIT printed("The capture cannot start: " + m_process.errorString() + ". Check the working folder.");
        Q_EMIT finished(m_runningInto);
    });
    follow();
}

CaptureForm::~CaptureForm() {
    constexpr int patienceMilliseconds = 10'000;
    m_process.disconnect(this);
    m_process.terminate();
    m_process.waitForFinished(patienceMilliseconds);
}

void CaptureForm::follow() {
    const bool isRunning = m_process.state() != QProcess::NotRunning;
    m_button->setText(isRunning ? "Stop" : "Capture");
    m_button->setEnabled(isRunning || !QProcess::splitCommand(m_command->text()).isEmpty());
    // Disabling the field would pass the focus on to the next one.
    m_command->setReadOnly(isRunning);
    if (!isRunning)
        m_folder->setPlaceholderText(freeFolderName(m_workingFolder->text()));
}

void CaptureForm::start() {
    const QDir workingFolder(m_workingFolder->text());
    m_runningInto =
        workingFolder.absoluteFilePath(m_folder->text().isEmpty() ? freeFolderName(workingFolder) : m_folder->text());
    QStringList arguments{"capture", "--out", m_runningInto};
    for (const QString& kernel : m_kernels->text().split(QRegularExpression(R"([\s,]+)"), Qt::SkipEmptyParts))
        arguments << "--kernel=" + kernel;
    if (m_launch->value() > 0)
        arguments << "--launch" << QString::number(m_launch->value());
    if (m_fromSource->isChecked())
        arguments << "--from-source";
    // Such a folder is refused, and what it holds is not the result.
    if (QDir(m_runningInto).exists(captureReportFileName))
        m_runningInto.clear();
    Q_EMIT started();
    m_process.setWorkingDirectory(workingFolder.path());
    m_process.start(QApplication::applicationDirPath() + "/kernelscope",
                    arguments << "--" << QProcess::splitCommand(m_command->text()));
}

} // namespace ks::ui
