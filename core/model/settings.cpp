#include "core/model/settings.h"

#include "core/model/units.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {

std::string displayValue(const ParameterInfo& parameter, const Value& value) {
    const double* number = std::get_if<double>(&value);
    if (!number)
        return std::get<std::string>(value);
    if (parameter.isSize())
        return formatSize(*number);
    return parameter.unit.empty() ? formatCount(*number) : formatCount(*number) + ' ' + parameter.unit;
}

std::string phraseFor(const ParameterInfo& parameter, const Value& value) {
    const std::string shown = displayValue(parameter, value);
    std::string phrase = parameter.phrase;
    for (const std::string_view plural : {"(s)", "(es)"}) {
        if (const std::size_t at = phrase.find(plural); at != std::string::npos)
            phrase.replace(at, plural.size(), value == Value(1.0) ? "" : plural.substr(1, plural.size() - 2));
    }
    const std::size_t slot = phrase.find("{}");
    return slot == std::string::npos ? fmt::format("{} = {}", parameter.name, shown) : phrase.replace(slot, 2, shown);
}

std::string exactValue(const Value& value) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

bool sameExcept(const Settings& left, const Settings& right, std::string_view except) {
    return std::ranges::equal(left, right, [&](const auto& one, const auto& other) {
        return one.first == other.first && (one.first == except || one.second == other.second);
    });
}

} // namespace ks
