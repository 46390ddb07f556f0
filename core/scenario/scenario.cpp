#include "core/scenario/scenario.h"

#include "core/model/text.h"

#include <fmt/core.h>

namespace ks {
namespace {

template <typename Item>
const Item& findNamed(const std::vector<Item>& items, std::string_view name, std::string_view kind,
                      std::string_view id) {
    std::vector<std::string> known;
    for (const Item& item : items) {
        if (item.info.name == name)
            return item;
        known.push_back(item.info.name);
    }
    throw ProblemError({fmt::format("'{}' has no {} '{}'.", id, kind, name), suggestion(name, known)});
}

} // namespace

const Parameter& Scenario::parameter(std::string_view name) const {
    return findNamed(parameters, name, "parameter", id);
}

const Variant& Scenario::variant(std::string_view name) const {
    return findNamed(variants, name, "variant", id);
}

std::string_view Scenario::lesson() const {
    const auto found = files.find(lessonFileName);
    return found == files.end() ? std::string_view() : found->second;
}

} // namespace ks
