#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Without leading and trailing white space and NULs, which some drivers pad their names with.
std::string_view trimmed(std::string_view text);

std::string lowerCase(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// Build options one by one, without their quotes. "-D X" and "-I X" each become one word.
std::vector<std::string> optionWords(std::string_view options);

/// A remedy for a misspelt name: the nearest of `known`, or all of them where none is near.
std::string suggestion(std::string_view name, std::span<const std::string> known);

} // namespace ks
