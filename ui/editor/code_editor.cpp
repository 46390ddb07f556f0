#include "ui/editor/code_editor.h"

#include "ui/editor/lexers.h"
#include "ui/models/colours.h"
#include "ui/panels/theme_change.h"

#include <QApplication>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QMimeData>

namespace ks::ui {
namespace {

enum DiagnosticMarker { WarningMarker, ErrorMarker };

constexpr int highlightMarker = ErrorMarker + 1;
constexpr QByteArrayView utf8Mark = "\xEF\xBB\xBF";

/// Beside the text on the clipboard, which cannot hold bytes that are not UTF-8.
constexpr const char* exactBytesFormat = "application/x-kernelscope-bytes";

/// Past the styles that lexers use, plus the marker.
constexpr int firstDiagnosticStyle = 200;

/// Plus the tint, which deepens with a line's share.
constexpr int firstCostStyle = 210;
constexpr int costTints = 5;
constexpr int costMargin = 2;

} // namespace

CodeEditor::CodeEditor(const QString& fileName, const std::string& content) {
    setObjectName(fileName);
    setAccessibleName(fileName);
    setFrameShape(NoFrame);
    setUtf8(true);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 14);
    setMarginType(costMargin, TextMarginRightJustified);
    setAnnotationDisplay(AnnotationIndented);
    markerDefine(Circle, WarningMarker);
    markerDefine(Circle, ErrorMarker);
    markerDefine(Background, highlightMarker);
    // Dropped files and these keys are the window's.
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    for (const int key :
         {int{Qt::Key_Escape}, (Qt::CTRL | Qt::Key_L).toCombined(), (Qt::CTRL | Qt::Key_T).toCombined()}) {
        if (QsciCommand* command = standardCommands()->boundTo(key))
            command->setKey(0);
    }
    replaceContent(content);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    restyle();
    onThemeChange(*this, [this] { restyle(); });
}

void CodeEditor::restyle() {
    const QPalette colours = QApplication::palette();
    const QColor paper = colours.color(QPalette::Base);
    const QColor ink = colours.color(QPalette::Text);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(QApplication::font().pointSizeF());

    const QsciLexer* earlier = lexer();
    setLexer(makeLexer(objectName(), colours, fixed, this));
    delete earlier;
    setFont(fixed);
    setPaper(paper);
    setColor(ink);
    setMarginsFont(fixed);
    setMarginWidth(0, "00000");
    setMarginsBackgroundColor(paper);
    setMarginsForegroundColor(toneColour(Tone::Muted, colours));
    setCaretForegroundColor(ink);
    setCaretLineBackgroundColor(blend(ink, paper, 0.05F));
    setSelectionBackgroundColor(colours.color(QPalette::Highlight));
    setSelectionForegroundColor(colours.color(QPalette::HighlightedText));
    setMatchedBraceBackgroundColor(blend(ink, paper, 0.2F));
    setMatchedBraceForegroundColor(ink);
    setUnmatchedBraceBackgroundColor(paper);
    setUnmatchedBraceForegroundColor(toneColour(Tone::Bad, colours));
    setMarkerBackgroundColor(blend(toneColour(Tone::Warning, colours), paper, 0.2F), highlightMarker);
    for (int tint = 0; tint < costTints; ++tint) {
        SendScintilla(SCI_STYLESETFORE, firstCostStyle + tint, ink);
        SendScintilla(SCI_STYLESETBACK, firstCostStyle + tint,
                      blend(toneColour(Tone::Warning, colours), paper, 0.06F + 0.1F * static_cast<float>(tint)));
    }
    for (const DiagnosticMarker marker : {WarningMarker, ErrorMarker}) {
        const QColor colour = toneColour(marker == ErrorMarker ? Tone::Bad : Tone::Warning, colours);
        setMarkerBackgroundColor(colour, marker);
        setMarkerForegroundColor(colour, marker);
        SendScintilla(SCI_STYLESETFORE, firstDiagnosticStyle + marker, colour);
        SendScintilla(SCI_STYLESETBACK, firstDiagnosticStyle + marker, blend(colour, paper, 0.12F));
    }
}

void CodeEditor::focusInEvent(QFocusEvent* event) {
    m_passingThrough = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    QsciScintilla::focusInEvent(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    m_passingThrough &= event->key() == Qt::Key_Shift;
    QsciScintilla::keyPressEvent(event);
}

void CodeEditor::mousePressEvent(QMouseEvent* event) {
    m_passingThrough = false;
    QsciScintilla::mousePressEvent(event);
}

bool CodeEditor::focusNextPrevChild(bool next) {
    return m_passingThrough && QAbstractScrollArea::focusNextPrevChild(next); // NOLINT(bugprone-parent-virtual-call)
}

QMimeData* CodeEditor::toMimeData(const QByteArray& copied, bool rectangular) const {
    QMimeData* carrier = QsciScintilla::toMimeData(copied, rectangular);
    carrier->setData(exactBytesFormat, copied);
    return carrier;
}

QByteArray CodeEditor::fromMimeData(const QMimeData* source, bool& rectangular) const {
    const QByteArray asText = QsciScintilla::fromMimeData(source, rectangular);
    return source->hasFormat(exactBytesFormat) ? source->data(exactBytesFormat) : asText;
}

std::string CodeEditor::content() const {
    QByteArray shown = bytes(0, length()).left(length());
    if (m_marked == QStringConverter::Utf8)
        shown.prepend(utf8Mark);
    else if (m_marked)
        shown = QStringEncoder(*m_marked, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(shown));
    return shown.toStdString();
}

void CodeEditor::replaceContent(const std::string& content) {
    if (this->content() == content)
        return;
    QByteArray shown = QByteArray::fromStdString(content);
    m_marked = QStringConverter::encodingForData(shown);
    if (m_marked == QStringConverter::Utf8)
        shown.remove(0, utf8Mark.size());
    else if (m_marked)
        shown = QString(QStringDecoder(*m_marked).decode(shown)).toUtf8();
    // New and pasted lines end as the file's own do.
    setEolMode(shown.contains("\r\n") ? EolWindows
                                      : (shown.contains('\r') && !shown.contains('\n') ? EolMac : EolUnix));

    int line = 0;
    int column = 0;
    getCursorPosition(&line, &column);
    const int top = firstVisibleLine();
    SendScintilla(SCI_TARGETWHOLEDOCUMENT);
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(shown.size()), shown.constData());
    setCursorPosition(std::min(line, lines() - 1), 0);
    setFirstVisibleLine(top);
}

void CodeEditor::highlightLines(const QList<int>& lines) {
    constexpr int linesAbove = 3;
    for (const int line : lines)
        markerAdd(line, highlightMarker);
    setFirstVisibleLine(std::max(0, lines.value(0) - linesAbove));
}

void CodeEditor::showDiagnostics(const QList<Diagnostic>& all) {
    markerDeleteAll();
    clearAnnotations();
    // Collected here, since in QScintilla 2.14 `annotation` returns uninitialised memory.
    QHash<int, QStringList> messages;
    for (const Diagnostic& one : all) {
        if (one.file != objectName())
            continue;
        const int line = std::clamp(one.line, 1, lines()) - 1;
        markerAdd(line, one.isError ? ErrorMarker : WarningMarker);
        const bool hasError = (markersAtLine(line) & (1U << ErrorMarker)) != 0;
        annotate(line, (messages[line] << one.message.trimmed()).join('\n'),
                 firstDiagnosticStyle + (hasError ? ErrorMarker : WarningMarker));
    }
}

void CodeEditor::showCosts(const std::vector<LineShare>& costs) {
    clearMarginText();
    for (const auto& [where, share] : costs) {
        if (where.file != objectName().toStdString())
            continue;
        // The margin stays once it has come, so that the text does not jump with each edit.
        setMarginWidth(costMargin, "100% ");
        setMarginText(static_cast<int>(where.line) - 1, QString("%1%").arg(std::lround(100 * share)),
                      firstCostStyle + std::min(static_cast<int>(share * costTints), costTints - 1));
    }
}

bool CodeEditor::find(const QString& wanted, bool forward, bool stays) {
    int line = -1;
    int column = -1;
    int endLine = -1;
    int endColumn = -1;
    if (stays || !forward)
        getSelection(&line, &column, &endLine, &endColumn);
    return findFirst(wanted, false, false, false, true, forward, line, column);
}

} // namespace ks::ui
