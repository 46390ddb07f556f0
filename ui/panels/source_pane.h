#pragma once

#include "ui/models/experiment_session.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QSplitter>

namespace ks::ui {

/// The open scenario's kernels and manifest, to read.
class SourcePane : public QSplitter {
public:
    explicit SourcePane(ExperimentSession& session);

private:
    void listFiles();
    void showFile(const QString& name);

    ExperimentSession& m_session;
    QListWidget* m_files;
    QPlainTextEdit* m_text;
};

} // namespace ks::ui
