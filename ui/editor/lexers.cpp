#include "ui/editor/lexers.h"

#include "core/model/element_type.h"
#include "ui/editor/scintilla.h"
#include "ui/models/colours.h"

#include <QRegularExpression>

namespace ks::ui {
namespace {

class OpenClLexer : public QsciLexerCPP {
public:
    explicit OpenClLexer(QObject* parent) : QsciLexerCPP(parent) {
        for (int scalar = 0; scalar <= static_cast<int>(ScalarType::Double); ++scalar) {
            for (const unsigned width : {1U, 2U, 3U, 4U, 8U, 16U})
                m_types += ' ' + toString(ElementType{static_cast<ScalarType>(scalar), width});
        }
    }

    [[nodiscard]] const char* keywords(int set) const override {
        if (set == 2)
            return m_types.c_str();
        return set != 1 ? nullptr
                        : "kernel global local constant private read_only write_only __kernel __global __local "
                          "__constant __private __read_only __write_only __attribute__ break case const continue "
                          "default do else enum for goto if inline restrict return sizeof static struct switch typedef "
                          "union volatile while true false";
    }

    /// The defines come from the manifest, so the editor cannot tell which branches are dead.
    void refreshProperties() override { Q_EMIT propertyChanged("lexer.cpp.track.preprocessor", "0"); }

private:
    std::string m_types = "void bool size_t signed unsigned image2d_t image3d_t sampler_t";
};

/// Uses the C++ lexer's style numbers, so that one table colours both.
class TomlLexer : public QsciLexerCustom {
public:
    using QsciLexerCustom::QsciLexerCustom;

    [[nodiscard]] const char* language() const override { return "TOML"; }
    [[nodiscard]] QString description(int style) const override {
        return style <= QsciLexerCPP::KeywordSet2 ? "TOML" : "";
    }

    void styleText(int start, int end) override {
        static const QRegularExpression token(
            R"((#.*)|("(?:\\.|[^"\\\n])*"|'[^'\n]*')|(^\[.*?\]+)|([\w.-]+(?= *=))|(\b(?:\d[\w.+-]*|true|false)))",
            QRegularExpression::MultilineOption);
        constexpr std::array styles{QsciLexerCPP::CommentLine, QsciLexerCPP::DoubleQuotedString,
                                    QsciLexerCPP::PreProcessor, QsciLexerCPP::Keyword, QsciLexerCPP::Number};
        // As Latin-1, so that positions count bytes, like the editor's.
        const QString text = QString::fromLatin1(editor()->bytes(start, end).left(end - start));
        startStyling(start);
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            setStyling(static_cast<int>(match.capturedStart() - done), QsciLexerCPP::Default);
            setStyling(static_cast<int>(match.capturedLength()), styles.at(match.lastCapturedIndex() - 1));
            done = match.capturedEnd();
        }
        setStyling(static_cast<int>(text.size() - done), QsciLexerCPP::Default);
    }
};

} // namespace

QsciLexer* makeLexer(const QString& fileName, const QPalette& palette, const QFont& font, QObject* parent) {
    if (fileName.endsWith(".md"))
        return nullptr;
    QsciLexer* lexer =
        fileName.endsWith(".toml") ? static_cast<QsciLexer*>(new TomlLexer(parent)) : new OpenClLexer(parent);
    lexer->setDefaultFont(font);
    lexer->setDefaultPaper(palette.color(QPalette::Base));
    lexer->setDefaultColor(palette.color(QPalette::Text));
    lexer->setFont(font);
    lexer->setPaper(palette.color(QPalette::Base));
    lexer->setColor(palette.color(QPalette::Text));
    using Style = QsciLexerCPP;
    const std::initializer_list<std::pair<int, Tone>> tones{
        {Style::Comment, Tone::Muted},           {Style::CommentLine, Tone::Muted},
        {Style::CommentDoc, Tone::Muted},        {Style::CommentLineDoc, Tone::Muted},
        {Style::Keyword, Tone::Accent},          {Style::KeywordSet2, Tone::Good},
        {Style::DoubleQuotedString, Tone::Good}, {Style::Number, Tone::Warning},
        {Style::PreProcessor, Tone::Warning}};
    for (const auto& [style, tone] : tones)
        lexer->setColor(toneColour(tone, palette), style);
    return lexer;
}

} // namespace ks::ui
