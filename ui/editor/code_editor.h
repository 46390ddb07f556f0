#pragma once

#include "core/model/diagnosis.h"
#include "ui/editor/diagnostics.h"
#include "ui/editor/scintilla.h"

#include <QStringConverter>

#include <optional>

namespace ks::ui {

/// The editor of one file. Its object name is the file's. It takes and gives the file's bytes: line ends stay as they
/// are, and a byte that is not UTF-8 is shown by its number and kept.
class CodeEditor : public QsciScintilla {
public:
    CodeEditor(const QString& fileName, const std::string& content);

    [[nodiscard]] std::string content() const;

    /// As one step that can be undone, and without losing the reader's place.
    void replaceContent(const std::string& content);

    /// Tints these lines, counted from 0, and scrolls to the first.
    void highlightLines(const QList<int>& lines);

    /// Marks those that are about this file, each with its message under its line.
    void showDiagnostics(const QList<Diagnostic>& all);

    /// Writes the share of each of this file's lines in the margin.
    void showCosts(const std::vector<LineShare>& costs);

    /// Selects the next match, round the end if need be. Typing `stays` on a match that still fits.
    bool find(const QString& wanted, bool forward, bool stays);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    [[nodiscard]] QMimeData* toMimeData(const QByteArray& copied, bool rectangular) const override;
    QByteArray fromMimeData(const QMimeData* source, bool& rectangular) const override;

private:
    void restyle();

    std::optional<QStringConverter::Encoding> m_marked; ///< What the byte-order mark declares, which is not shown.
    bool m_passingThrough = false; ///< Tab has led here, and leads on until the user starts to edit.
};

} // namespace ks::ui
