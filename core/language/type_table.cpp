#include "core/language/type_table.h"

#include "core/language/syntax.h"

#include <algorithm>

namespace ks {
namespace {

std::size_t alignedUp(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// The product of the array extents in a declarator; 0 if one is unknown or too large to spread out.
std::size_t elementsIn(TokenSpan declarator) {
    constexpr long long most = 4096;
    long long count = 1;
    for (std::size_t at = 0; at < declarator.size(); ++at) {
        if (declarator[at] != "[")
            continue;
        const TokenSpan extent = declarator.subspan(at + 1, closingBracket(declarator, at) - at - 1);
        count *= std::clamp(constantOf(parseExpression(extent)).value_or(0), 0LL, most + 1);
        if (count > most)
            return 0;
    }
    return count;
}

} // namespace

TypeTable::TypeTable(TokenSpan program) {
    // A function's body needs no semicolon after it, so declarations are found by their first word.
    for (std::size_t at = 0; at < program.size(); at = closingBracket(program, at) + 1) {
        const bool definesStruct = program[at] == "struct" && at + 2 < program.size() && program[at + 2] == "{";
        if (program[at] != "typedef" && !definesStruct)
            continue;
        const std::size_t start = at;
        while (at < program.size() && program[at] != ";")
            at = std::min(closingBracket(program, at) + 1, program.size());
        declare(program.subspan(start, at - start));
    }
}

void TypeTable::declare(TokenSpan declaration) {
    const auto has = [&](std::string_view token) { return std::ranges::count(declaration, token) > 0; };
    const auto open = static_cast<std::size_t>(std::ranges::find(declaration, "{") - declaration.begin());
    Layout layout;
    if (has("enum"))
        layout = layoutOf("int");
    else if (has("union") || has("__attribute__") || has("*") || declaration.size() < 3)
        layout = {};
    else if (open < declaration.size())
        layout = structOf(declaration.subspan(open + 1, closingBracket(declaration, open) - open - 1));
    else
        layout = layoutOf(typeNameIn(declaration.subspan(1, declaration.size() - 2)));

    if (open < declaration.size() && declaration[open - 1] != "struct")
        m_layouts[declaration[open - 1]] = layout;
    if (declaration.front() == "typedef" && isWord(declaration.back()))
        m_layouts[declaration.back()] = layout;
}

TypeTable::Layout TypeTable::structOf(TokenSpan body) const {
    constexpr std::size_t mostMembers = 1 << 16;
    Layout whole{.isStruct = true};
    for (const TokenSpan line : splitTokens(body, ";")) {
        const Layout member = layoutOf(typeNameIn(line));
        for (const TokenSpan declarator : splitTokens(line, ",")) {
            const std::size_t count = elementsIn(declarator);
            if (count * member.bytes == 0 || whole.members.size() + count * member.members.size() > mostMembers)
                return {};
            whole.alignment = std::max(whole.alignment, member.alignment);
            whole.bytes = alignedUp(whole.bytes, member.alignment) + count * member.bytes;
            for (std::size_t i = 0; i < count; ++i)
                whole.members.insert(whole.members.end(), member.members.begin(), member.members.end());
        }
    }
    whole.bytes = alignedUp(whole.bytes, whole.alignment);
    return whole;
}

TypeTable::Layout TypeTable::layoutOf(const std::string& name) const {
    if (const std::optional<ElementType> plain = parseElementType(name))
        return {{*plain}, plain->bytes(), plain->bytes()};
    const auto found = m_layouts.find(name);
    return found == m_layouts.end() ? Layout{} : found->second;
}

std::optional<ElementType> TypeTable::elementType(const std::string& name) const {
    const Layout layout = layoutOf(name);
    return layout.isStruct || layout.members.empty() ? std::nullopt : std::optional(layout.members.front());
}

std::vector<ElementType> TypeTable::members(const std::string& name) const {
    return layoutOf(name).members;
}

std::size_t TypeTable::bytes(const std::string& name) const {
    return layoutOf(name).bytes;
}

bool TypeTable::startsType(const std::string& word) const {
    return m_layouts.contains(word) || isQualifier(word) || parseElementType(word) || word == "unsigned" ||
           word == "size_t" || word == "ptrdiff_t" || word == "bool" || word == "void" || word == "sampler_t";
}

} // namespace ks
