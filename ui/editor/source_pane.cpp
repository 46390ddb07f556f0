#include "ui/editor/source_pane.h"

#include "core/scenario/original.h"
#include "ui/editor/code_editor.h"
#include "ui/models/qt_text.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QToolButton>

namespace ks::ui {
namespace {

/// Kernels first, then headers, the manifest, the lesson and the originals.
int rankOfFile(const std::string& name) {
    if (name.starts_with(originalFolder))
        return 4;
    if (name == manifestFileName || name == lessonFileName)
        return name == manifestFileName ? 2 : 3;
    return name.ends_with(".h") ? 1 : 0;
}

QString fileOf(const QListWidgetItem* item) {
    return item ? item->data(Qt::UserRole).toString() : QString();
}

/// A program's file may hold dozens of kernels, of which the experiment takes one.
void scrollToKernel(CodeEditor& editor, const Scenario& scenario) {
    const auto* launch = std::get_if<KernelSpec>(&scenario.variants.front().sequence.steps.front().action);
    if (!launch || scenario.variants.size() > 1)
        return;
    const QString text = editor.text();
    const qsizetype head = text.indexOf(
        QRegularExpression(R"(\bvoid\s+)" + QRegularExpression::escape(toQt(launch->kernel.text)) + R"(\s*\()"));
    constexpr int linesInView = 15;
    if (const auto line = static_cast<int>(text.left(std::max<qsizetype>(head, 0)).count('\n')); line > linesInView) {
        editor.setCursorPosition(line, 0);
        // Once it has its size.
        QTimer::singleShot(0, &editor, [&editor, line] { editor.setFirstVisibleLine(line); });
    }
}

} // namespace

SourcePane::SourcePane(EditSession& edits, const QList<QAction*>& commands) : m_edits(edits) {
    m_files->setObjectName("Files");
    m_files->setAccessibleName("Files");
    m_files->setFrameShape(QFrame::NoFrame);
    // One row above the editor, which needs the width. The arrows and the wheel reach names past its end.
    m_files->setFlow(QListView::LeftToRight);
    m_files->setSpacing(3);
    m_files->setFixedHeight(fontMetrics().height() + 8);
    m_files->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_files->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_files->viewport()->setAutoFillBackground(false);
    m_find->setObjectName("Find");
    m_find->setAccessibleName("Find");
    m_find->setPlaceholderText("Find (Ctrl+F)");
    m_find->setMaximumWidth(150);
    m_state->setObjectName("Edit state");

    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 3, 6, 3);
    row->setSpacing(6);
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        row->addWidget(button);
    }
    row->addWidget(m_state, 1);
    row->addWidget(m_find);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_files);
    column->addWidget(m_stack, 1);

    connect(m_files, &QListWidget::currentItemChanged, this, &SourcePane::showFile);
    connect(m_find, &QLineEdit::textEdited, this, [this] { find(true, true); });
    connect(m_find, &QLineEdit::returnPressed, this,
            [this] { find(!QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier), false); });
    connect(&edits, &EditSession::replaced, this, &SourcePane::listFiles);
    connect(&edits, &EditSession::choicesChanged, this, &SourcePane::followVariant);
    connect(&edits, &EditSession::stateChanged, this, &SourcePane::showState);
    connect(&edits, &EditSession::diagnosticsChanged, this, &SourcePane::showDiagnostics);
    listFiles();
}

void SourcePane::showEvent(QShowEvent* /*event*/) {
    showFile();
}

void SourcePane::listFiles() {
    const Document* document = m_edits.document();
    if (!document)
        return;
    const bool isOther = std::exchange(m_shown, document) != document;
    if (isOther) {
        for (const auto& [name, editor] : std::exchange(m_editors, {}))
            delete editor;
    }
    TextFiles files = document->edits();
    files.insert(document->saved().begin(), document->saved().end());
    // Only an editor can undo Revert, so each edited file has one, seen or not.
    for (const auto& [name, text] : document->edits())
        editorFor(toQt(name));
    const QScopedValueRollback replacing(m_replacing, true);
    for (const auto& [name, editor] : m_editors)
        editor->replaceContent(files[name.toStdString()]);

    if (isOther)
        m_variantSource = toQt(m_edits.sourceOfVariant());
    const QString chosen = isOther ? m_variantSource : fileOf(m_files->currentItem());
    const QSignalBlocker quiet(m_files);
    m_files->clear();
    std::multimap<int, QString> ordered;
    for (const auto& [name, text] : files)
        ordered.emplace(rankOfFile(name), toQt(name));
    for (const auto& [rank, name] : ordered) {
        auto* item = new QListWidgetItem(name, m_files);
        item->setData(Qt::UserRole, name);
        item->setToolTip(plainTip(name));
        if (name == chosen || m_files->count() == 1)
            m_files->setCurrentItem(item);
    }
    showFile();
    showState();
}

void SourcePane::followVariant() {
    const QString source = toQt(m_edits.sourceOfVariant());
    // Whoever is working on another file stays there.
    if (std::exchange(m_variantSource, source) == fileOf(m_files->currentItem()))
        choose(source);
}

void SourcePane::choose(const QString& file) {
    for (int row = 0; row < m_files->count(); ++row) {
        if (fileOf(m_files->item(row)) == file)
            m_files->setCurrentRow(row);
    }
}

void SourcePane::showFile() {
    const QString name = fileOf(m_files->currentItem());
    if (!name.isEmpty() && isVisible())
        m_stack->setCurrentWidget(editorFor(name));
}

CodeEditor* SourcePane::editorFor(const QString& name) {
    if (!m_editors.contains(name)) {
        auto* editor = new CodeEditor(name, m_shown->files()[name.toStdString()]);
        editor->showDiagnostics(m_edits.diagnostics());
        editor->showCosts(m_costs);
        scrollToKernel(*editor, *m_shown->loaded());
        connect(editor, &QsciScintilla::cursorPositionChanged, this, [this, name](int line) {
            Q_EMIT cursorMoved({name.toStdString(), static_cast<unsigned>(line) + 1});
        });
        m_stack->addWidget(m_editors[name] = editor);
        connect(editor, &QsciScintilla::textChanged, this, [this, editor, name] {
            if (!m_replacing)
                m_edits.setText(name.toStdString(), editor->content());
        });
    }
    return m_editors[name];
}

void SourcePane::showState() {
    for (int row = 0; row < m_files->count(); ++row) {
        const QString name = fileOf(m_files->item(row));
        m_files->item(row)->setText(m_shown->edits().contains(name.toStdString()) ? "• " + name : name);
    }
    const auto errors = std::ranges::count(m_edits.diagnostics(), true, &Diagnostic::isError);
    m_state->setTone(errors > 0 ? Tone::Bad : Tone::Muted);
    if (errors > 0)
        m_state->setText(errors == 1 ? "1 error" : QString("%1 errors").arg(errors));
    else if (m_edits.isAheadOfCharts())
        m_state->setText("Not measured yet: press Ctrl+Enter.");
    else if (!m_shown->edits().empty())
        m_state->setText(m_shown->folder().empty() ? "This is a copy, and is not saved." : "Not saved.");
    else
        m_state->setText(m_shown->folder().empty() ? "Edit freely: you work on a copy." : toQt(m_shown->folder()));
}

void SourcePane::showDiagnostics() {
    const QList<Diagnostic>& all = m_edits.diagnostics();
    for (const auto& [name, editor] : m_editors)
        editor->showDiagnostics(all);
    showState();
    const auto first = std::ranges::find(all, true, &Diagnostic::isError);
    if (first != all.end())
        choose(first->file);
    if (first != all.end() && m_editors.contains(first->file)) {
        CodeEditor* editor = m_editors[first->file];
        editor->ensureLineVisible(first->line - 1);
        editor->SendScintilla(QsciScintilla::SCI_SCROLLRANGE,
                              editor->positionFromLineIndex(std::min(first->line, editor->lines() - 1), 0),
                              editor->positionFromLineIndex(std::min(first->line, editor->lines()) - 1, 0));
    }
}

void SourcePane::showLine(const SourceLocation& where) {
    const QString file = toQt(where.file);
    choose(file);
    if (file.isEmpty() || fileOf(m_files->currentItem()) != file)
        return;
    CodeEditor* editor = editorFor(file);
    editor->setCursorPosition(static_cast<int>(where.line) - 1, 0);
    editor->SendScintilla(QsciScintilla::SCI_VERTICALCENTRECARET);
    editor->setFocus();
}

void SourcePane::showCosts(std::vector<LineShare> costs) {
    if (costs.empty() && m_costs.empty())
        return;
    m_costs = std::move(costs);
    for (const auto& [name, editor] : m_editors)
        editor->showCosts(m_costs);
}

void SourcePane::focusEditor() {
    if (QWidget* editor = m_stack->currentWidget())
        editor->setFocus();
}

void SourcePane::beginFind() {
    m_find->setFocus();
    m_find->selectAll();
}

void SourcePane::find(bool forward, bool stays) {
    const auto editor = m_editors.find(fileOf(m_files->currentItem()));
    showState();
    if (editor != m_editors.end() && !m_find->text().isEmpty() && !editor->second->find(m_find->text(), forward, stays))
        m_state->setText("Not found in this file.");
}

} // namespace ks::ui
