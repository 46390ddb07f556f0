#pragma once

#include "ui/editor/edit_session.h"
#include "ui/panels/plain_label.h"

#include <QLineEdit>
#include <QListWidget>
#include <QStackedWidget>

namespace ks::ui {

class CodeEditor;

/// The open experiment's files, to read and to edit.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    /// `commands` become its buttons.
    SourcePane(EditSession& edits, const QList<QAction*>& commands);

    void focusEditor();
    void beginFind();
    void showLine(const SourceLocation& where);
    void showCosts(std::vector<LineShare> costs);

Q_SIGNALS:
    void cursorMoved(const ks::SourceLocation& where);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listFiles();
    void followVariant();
    void choose(const QString& file);
    void showFile();
    CodeEditor* editorFor(const QString& name);
    void showState();
    void showDiagnostics();
    void find(bool forward, bool stays);

    EditSession& m_edits;
    const Document* m_shown = nullptr;
    std::map<QString, CodeEditor*> m_editors; ///< Made when a file is first shown, and kept for their undo.
    QListWidget* m_files = new QListWidget;
    QStackedWidget* m_stack = new QStackedWidget;
    QLineEdit* m_find = new QLineEdit;
    PlainLabel* m_state = new PlainLabel({}, Tone::Muted);
    std::vector<LineShare> m_costs;
    QString m_variantSource;
    bool m_replacing = false;
};

} // namespace ks::ui
