#include "ui/panels/source_pane.h"

#include "ui/models/qt_text.h"

#include <QFontDatabase>

namespace ks::ui {

SourcePane::SourcePane(ExperimentSession& session)
    : m_session(session), m_files(new QListWidget), m_text(new QPlainTextEdit) {
    m_files->setAccessibleName("Files");
    m_files->setFrameShape(NoFrame);
    m_text->setObjectName("Source");
    m_text->setAccessibleName("Source");
    m_text->setFrameShape(NoFrame);
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    addWidget(m_files);
    addWidget(m_text);
    setHandleWidth(1);
    setStretchFactor(1, 1);
    setSizes({140, 600});
    connect(m_files, &QListWidget::currentTextChanged, this, &SourcePane::showFile);
    connect(&session, &ExperimentSession::experimentChanged, this, &SourcePane::listFiles);
    listFiles();
}

void SourcePane::listFiles() {
    m_files->clear();
    if (!m_session.scenario())
        return;
    for (const auto& [name, text] : m_session.scenario()->files) {
        if (name != lessonFileName && name != manifestFileName)
            m_files->addItem(toQt(name));
    }
    m_files->addItem(toQt(manifestFileName));
    m_files->setCurrentRow(0);
}

void SourcePane::showFile(const QString& name) {
    const TextFiles& files = m_session.scenario()->files;
    const auto file = files.find(name.toStdString());
    m_text->setPlainText(file == files.end() ? QString() : toQt(file->second));
}

} // namespace ks::ui
