#pragma once

#include "core/language/tokens.h"
#include "core/model/element_type.h"

#include <map>

namespace ks {

/// What a program's typedefs and structs stand for. A driver reports only their names.
class TypeTable {
public:
    /// Takes preprocessed tokens.
    explicit TypeTable(TokenSpan program);

    /// Empty for a struct and for an unknown name.
    [[nodiscard]] std::optional<ElementType> elementType(const std::string& name) const;

    /// The members of a struct, with arrays and inner structs spread out; a plain type is its own only member. Empty if
    /// any is unknown.
    [[nodiscard]] std::vector<ElementType> members(const std::string& name) const;

    /// With a struct's padding; 0 if it is unknown.
    [[nodiscard]] std::size_t bytes(const std::string& name) const;

    [[nodiscard]] bool startsType(const std::string& word) const;

private:
    struct Layout {
        std::vector<ElementType> members;
        std::size_t bytes = 0;
        std::size_t alignment = 1;
        bool isStruct = false;
    };

    [[nodiscard]] Layout layoutOf(const std::string& name) const;
    [[nodiscard]] Layout structOf(TokenSpan body) const;
    void declare(TokenSpan declaration);

    std::map<std::string, Layout> m_layouts;
};

} // namespace ks
