#include "ui/panels/lesson_pane.h"

#include "ui/models/colours.h"
#include "ui/models/qt_text.h"

#include <QDesktopServices>
#include <QEvent>
#include <QTextBlock>

namespace ks::ui {

LessonPane::LessonPane(ExperimentSession& session) : m_session(session) {
    setObjectName("Lesson");
    setAccessibleName("Lesson");
    setFrameShape(NoFrame);
    setOpenLinks(false);
    document()->setDocumentMargin(12);
    document()->setIndentWidth(22);
    connect(this, &QTextBrowser::anchorClicked, this, [](const QUrl& link) {
        if (link.scheme() == "https" || link.scheme() == "http")
            QDesktopServices::openUrl(link);
    });
    connect(&session, &ExperimentSession::experimentChanged, this, &LessonPane::showLesson);
    showLesson();
}

QVariant LessonPane::loadResource(int /*type*/, const QUrl& /*name*/) {
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

void LessonPane::showLesson() {
    const QString lesson = m_session.scenario() ? toQt(m_session.scenario()->lesson()) : QString();
    document()->setMarkdown(
        lesson.isEmpty() ? "There is no lesson. A `lesson.md` beside the manifest appears here." : lesson,
        QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) | QTextDocument::MarkdownNoHTML);
    styleBlocks();
    moveCursor(QTextCursor::Start);
}

void LessonPane::styleBlocks() {
    // Markdown takes no style sheet, and its own headings are too large for a side pane.
    QTextCharFormat heading;
    heading.setProperty(QTextFormat::FontSizeAdjustment, 1);
    heading.setForeground(toneColour(Tone::Accent, palette()));
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const bool isHeading = block.blockFormat().headingLevel() > 0;
        QTextBlockFormat spacing;
        spacing.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
        spacing.setTopMargin(isHeading && block != document()->begin() ? 14 : 0);
        spacing.setBottomMargin(block.textList() ? 3 : 6);
        cursor.setPosition(block.position());
        cursor.mergeBlockFormat(spacing);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        if (isHeading)
            cursor.mergeCharFormat(heading);
    }
    cursor.endEditBlock();
}

void LessonPane::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        styleBlocks();
}

} // namespace ks::ui
