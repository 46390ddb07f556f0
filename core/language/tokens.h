#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// As much OpenCL C as it takes to look into a kernel without a compiler. Nothing here rejects a source: that is the
// driver's job, and what cannot be read is left unknown.
namespace ks {

using Tokens = std::vector<std::string>;
using TokenSpan = std::span<const std::string>;

/// Stands for the parenthesis that makes a #define function-like.
inline constexpr std::string_view macroParenthesis = "#(";

/// The tokens of each logical line that has any, without comments.
std::vector<Tokens> tokenLines(std::string_view source);

/// The tokens of all lines, without #line directives.
Tokens tokensOf(std::string_view source);

/// An identifier or a keyword.
bool isWord(std::string_view token);

/// The index of the bracket that closes the one at `open`; the size if there is none.
std::size_t closingBracket(TokenSpan tokens, std::size_t open);

/// The parts between the separators that stand outside all brackets; none for no tokens.
std::vector<TokenSpan> splitTokens(TokenSpan tokens, std::string_view separator);

} // namespace ks
