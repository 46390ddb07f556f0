#pragma once

#include "ui/editor/diagnostics.h"
#include "ui/editor/scintilla.h"

namespace ks::ui {

/// The editor of one file. Its object name is the file's.
class CodeEditor : public QsciScintilla {
public:
    CodeEditor(const QString& fileName, const QString& content);

    /// As one step that can be undone, and without losing the reader's place.
    void replaceText(const QString& content);

    /// Marks those that are about this file, each with its message under its line.
    void showDiagnostics(const QList<Diagnostic>& all);

    /// Selects the next match, round the end if need be. Typing `stays` on a match that still fits.
    bool find(const QString& wanted, bool forward, bool stays);

protected:
    void changeEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void restyle();

    bool m_passingThrough = false; ///< Tab has led here, and leads on until the user starts to edit.
};

} // namespace ks::ui
