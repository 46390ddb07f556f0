#include "core/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding{" \t\r\n\0", 5};
    const std::size_t first = text.find_first_not_of(padding);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(padding) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string> optionWords(std::string_view options) {
    std::vector<std::string> words(1);
    bool quoted = false;
    for (const char letter : options) {
        std::string& word = words.back();
        if (letter == '"')
            quoted = !quoted;
        else if (quoted || (letter != ' ' && letter != '\t' && letter != '\n'))
            word += letter;
        else if (!word.empty() && word != "-D" && word != "-I")
            words.emplace_back();
    }
    std::erase(words, "");
    return words;
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
    if (known.empty())
        return "None is defined.";
    constexpr std::size_t longestCompared = 64;
    const std::string wanted = lowerCase(name.substr(0, longestCompared));
    const auto distance = [&](const std::string& other) {
        return editDistance(wanted, lowerCase(other.substr(0, longestCompared)));
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, wanted.size() / 3))
        return fmt::format("Did you mean '{}'?", nearest);
    return fmt::format("The nearest is '{}'. Choose from: {}.", nearest, joined(known));
}

} // namespace ks
