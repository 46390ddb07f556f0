#include "core/language/tokens.h"

#include <algorithm>
#include <array>

namespace ks {
namespace {

bool isDecimalDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isWordLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           isDecimalDigit(letter);
}

std::size_t tokenLength(std::string_view rest) {
    std::size_t end = 1;
    if (rest[0] == '"' || rest[0] == '\'') {
        while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n')
            end += rest[end] == '\\' ? 2 : 1;
        return std::min(rest.size(), end < rest.size() && rest[end] == '\n' ? end : end + 1);
    }
    const bool isNumber = isDecimalDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDecimalDigit(rest[1]));
    if (isNumber || isWordLetter(rest[0])) {
        const auto continuesNumber = [&] {
            const bool afterExponent = std::string_view("eEpP").find(rest[end - 1]) != std::string_view::npos;
            return rest[end] == '.' || (afterExponent && (rest[end] == '+' || rest[end] == '-'));
        };
        while (end < rest.size() && (isWordLetter(rest[end]) || (isNumber && continuesNumber())))
            ++end;
        return end;
    }
    constexpr std::array<std::string_view, 22> operators{
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
        "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "##"};
    const auto* found = std::ranges::find_if(operators, [&](std::string_view one) { return rest.starts_with(one); });
    return found == operators.end() ? 1 : found->size();
}

int nestingChange(const std::string& token) {
    if (token == "(" || token == "[" || token == "{")
        return 1;
    return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

} // namespace

std::vector<Tokens> tokenLines(std::string_view source) {
    std::vector<Tokens> lines(1);
    const auto skip = [&](std::size_t count) { source.remove_prefix(std::min(count, source.size())); };
    while (!source.empty()) {
        Tokens& line = lines.back();
        if (source.starts_with("\\\n")) {
            skip(2);
        } else if (source.starts_with("//")) {
            skip(source.find('\n'));
        } else if (source.starts_with("/*")) {
            skip(source.find("*/", 2));
            skip(2);
        } else if (static_cast<unsigned char>(source[0]) <= ' ') {
            if (source[0] == '\n' && !line.empty())
                lines.emplace_back();
            skip(1);
        } else {
            skip(line.emplace_back(source.substr(0, tokenLength(source))).size());
            if (line.size() == 3 && line[0] == "#" && line[1] == "define" && source.starts_with('('))
                skip(line.emplace_back(macroParenthesis).size() - 1);
        }
    }
    if (lines.back().empty())
        lines.pop_back();
    return lines;
}

Tokens tokensOf(std::string_view source) {
    Tokens all;
    for (const Tokens& line : tokenLines(source)) {
        if (line.size() < 2 || line[0] != "#" || line[1] != "line")
            all.insert(all.end(), line.begin(), line.end());
    }
    return all;
}

bool isWord(std::string_view token) {
    return !token.empty() && isWordLetter(token[0]) && !isDecimalDigit(token[0]);
}

std::size_t closingBracket(TokenSpan tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        depth += nestingChange(tokens[at]);
        if (depth <= 0)
            return at;
    }
    return tokens.size();
}

std::vector<TokenSpan> splitTokens(TokenSpan tokens, std::string_view separator) {
    std::vector<TokenSpan> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        depth += nestingChange(tokens[at]);
        if (depth == 0 && tokens[at] == separator) {
            parts.push_back(tokens.subspan(start, at - start));
            start = at + 1;
        }
    }
    if (!tokens.empty())
        parts.push_back(tokens.subspan(start));
    return parts;
}

} // namespace ks
