#include "core/scenario/source_lines.h"

#include "core/model/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace ks {
namespace {

/// Takes one line off `rest`, and gives it without comments and continuations.
std::string takeCodeOfLine(std::string_view& rest) {
    const auto skip = [&](std::size_t count) { rest.remove_prefix(std::min(count, rest.size())); };
    std::string code;
    char quote = 0;
    bool escaped = false;
    bool inLineComment = false;
    while (!rest.empty() && rest.front() != '\n') {
        const char letter = rest.front();
        if (rest.starts_with("\\\n")) {
            skip(2);
        } else if (inLineComment || (quote == 0 && rest.starts_with("//"))) {
            inLineComment = true;
            skip(1);
        } else if (quote == 0 && rest.starts_with("/*")) {
            skip(rest.find("*/", 2));
            skip(2);
            code += ' ';
        } else {
            if (quote == 0 && (letter == '"' || letter == '\''))
                quote = letter;
            else if (letter == quote && !escaped)
                quote = 0;
            escaped = letter == '\\' && !escaped;
            code += letter;
            skip(1);
        }
    }
    skip(1);
    return code;
}

SourceLine directiveIn(std::string_view code) {
    using enum SourceLine::Kind;
    static const std::vector<std::pair<SourceLine::Kind, QRegularExpression>> forms{
        {Include, QRegularExpression(R"re(^(?:include|import)\s*"([^"]+)")re")},
        {IncludeAngled, QRegularExpression(R"(^include\s*<([^>]+)>)")},
        {PragmaOnce, QRegularExpression(R"(^pragma\s+once\b)")},
        {Define, QRegularExpression(R"(^define\s+(\w+))")},
        {Undefine, QRegularExpression(R"(^undef\s+(\w+))")},
        {IfNotDefined, QRegularExpression(R"(^ifndef\s+(\w+))")},
        {IfNotDefined, QRegularExpression(R"(^if\s*!\s*defined\b[\s(]*+(\w++)[\s)]*+$)")},
        {If, QRegularExpression(R"(^if(?:n?def)?\b)")},
        {Else, QRegularExpression(R"(^el(?:se|if(?:n?def)?)\b)")},
        {EndIf, QRegularExpression(R"(^endif\b)")}};
    if (!code.starts_with('#'))
        return {};
    const QString directive = QString::fromStdString(std::string(trimmed(code.substr(1))));
    for (const auto& [kind, form] : forms) {
        if (const QRegularExpressionMatch match = form.match(directive); match.hasMatch())
            return {kind, match.captured(1).toStdString()};
    }
    return {};
}

} // namespace

std::vector<SourceLine> sourceLinesOf(std::string_view source) {
    std::vector<SourceLine> lines;
    for (std::size_t next = 1; !source.empty();) {
        const std::string_view start = source;
        SourceLine line = directiveIn(trimmed(takeCodeOfLine(source)));
        line.text = start.substr(0, start.size() - source.size());
        // Whatever is put after the file must begin a line of its own.
        while (!line.text.ends_with('\n') || line.text.ends_with("\\\n"))
            line.text += '\n';
        line.next = next += std::ranges::count(line.text, '\n');
        // Plain code is kept in runs, so that a long table costs one entry.
        if (line.kind == SourceLine::Kind::Other && !lines.empty() && lines.back().kind == line.kind) {
            lines.back().text += line.text;
            lines.back().next = line.next;
        } else {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

} // namespace ks
