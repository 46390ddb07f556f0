#include "ui/help/manual_window.h"

#include "ui/panels/markdown_style.h"
#include "ui/panels/theme_change.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QRegularExpression>
#include <QShortcut>
#include <QTextBlock>

namespace ks::ui {
namespace {

QUrl urlOf(const QString& page) {
    return {"qrc:/manual/" + page};
}

QString contentOf(const QUrl& page) {
    QFile file(':' + page.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As GitHub names a heading in a link.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualText : public QTextBrowser {
public:
    ManualText() {
        onThemeChange(*this, [this] {
            QTextCursor edit(document());
            edit.beginEditBlock();
            styleMarkdown(*this);
            edit.endEditBlock();
        });
    }

    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        constexpr int widest = 680;
        const QImage image = QImage::fromData(resource.toByteArray());
        return image.width() > widest ? image.scaledToWidth(widest, Qt::SmoothTransformation) : image;
    }

protected:
    /// Qt's Markdown gives headings no anchors.
    void doSetSource(const QUrl& page, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(page, type);
        QTextCursor edit(document());
        edit.beginEditBlock();
        styleMarkdown(*this);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0)
                continue;
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            edit.setPosition(block.position());
            edit.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            edit.mergeCharFormat(anchor);
        }
        edit.endEditBlock();
        scrollToAnchor(page.fragment());
    }
};

} // namespace

ManualWindow::ManualWindow(QWidget* parent) : QWidget(parent, Qt::Window), m_text(new ManualText) {
    setWindowTitle("KernelScope manual");
    resize(1020, 680);
    m_search->setObjectName("Search the manual");
    m_search->setAccessibleName("Search the manual");
    m_search->setPlaceholderText("Search (Ctrl+F)");
    m_pages->setObjectName("Manual pages");
    m_pages->setAccessibleName("Pages");
    m_pages->setSpacing(2);
    m_pages->setWordWrap(true);
    m_text->setObjectName("Manual text");
    m_text->setAccessibleName("Manual text");
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(18);
    m_text->document()->setIndentWidth(22);
    listPages();

    auto* side = new QVBoxLayout;
    side->addWidget(m_search);
    side->addWidget(m_pages);
    auto* row = new QHBoxLayout(this);
    row->addLayout(side, 1);
    row->addWidget(m_text, 3);

    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item)
            return;
        m_text->setSource(item->data(Qt::UserRole).toUrl());
        m_text->find(m_search->text());
    });
    connect(m_text, &QTextBrowser::sourceChanged, this, [this] {
        const QSignalBlocker quiet(m_pages);
        for (int index = 0; index < m_pages->count(); ++index) {
            if (m_pages->item(index)->data(Qt::UserRole).toUrl().path() == m_text->source().path())
                m_pages->setCurrentRow(index);
        }
    });
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::search);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        m_text->moveCursor(QTextCursor::Start);
        search();
    });
    new QShortcut(QKeySequence::Find, this, m_search, qOverload<>(&QWidget::setFocus));
    new QShortcut(QKeySequence::Back, this, m_text, &QTextBrowser::backward);
    new QShortcut(QKeySequence::Cancel, this, this, &QWidget::close);
}

void ManualWindow::listPages() {
    const auto add = [this](const QString& title, const QString& page) {
        (new QListWidgetItem(title, m_pages))->setData(Qt::UserRole, urlOf(page));
    };
    add("Overview", "README.md");
    static const QRegularExpression row(R"(^\| \[(.+)\]\((docs/[\w-]+\.md)\) \|)", QRegularExpression::MultilineOption);
    const QString readme = contentOf(urlOf("README.md"));
    for (const QRegularExpressionMatch& match : row.globalMatch(readme))
        add(match.captured(1), match.captured(2));
}

void ManualWindow::showPage(const QString& page) {
    m_search->clear();
    show();
    m_text->setSource(urlOf(page));
    m_text->setFocus();
    raise();
    activateWindow();
}

/// Lists only the pages that hold the words, and goes to the next place.
void ManualWindow::search() {
    for (int index = 0; index < m_pages->count(); ++index) {
        QListWidgetItem* item = m_pages->item(index);
        item->setHidden(!contentOf(item->data(Qt::UserRole).toUrl()).contains(m_search->text(), Qt::CaseInsensitive));
    }
    if (m_search->text().isEmpty() || m_text->find(m_search->text()))
        return;
    for (int step = 1; step < m_pages->count(); ++step) {
        const int index = (m_pages->currentRow() + step) % m_pages->count();
        if (!m_pages->item(index)->isHidden()) {
            m_pages->setCurrentRow(index);
            return;
        }
    }
}

void ManualWindow::follow(const QUrl& link) {
    const QUrl target = m_text->source().resolved(link);
    if (target.scheme() == "https")
        QDesktopServices::openUrl(target);
    else if (!contentOf(target).isEmpty())
        m_text->setSource(target);
}

} // namespace ks::ui
