#pragma once

#include "core/language/tokens.h"

#include <functional>
#include <optional>

namespace ks {

/// An expression as a tree.
struct Syntax {
    enum class Kind {
        Unreadable,
        Number,
        Name,
        Prefix,      ///< `text` is the operator; `x++` counts as `++x`.
        Binary,      ///< Also "[" for an index, "," and the assignments.
        Conditional, ///< Three operands.
        Call,        ///< `text` is the function.
        Member,      ///< `text` is the member; `p->x` counts as `(*p).x`.
        Cast,        ///< `text` is the type's name, followed by "*" for a pointer.
    };

    Kind kind = Kind::Unreadable;
    std::string text;
    std::vector<Syntax> operands;
};

/// Tells the words that start a type.
using TypeTest = std::function<bool(const std::string&)>;

Syntax parseExpression(TokenSpan tokens, const TypeTest& startsType = {});

/// The value of a literal such as 0x10u or 1.5f.
std::optional<double> numberOf(std::string_view literal);

/// The value of integer arithmetic on literals.
std::optional<long long> constantOf(const Syntax& expression);

/// `const`, `__global` and the like.
bool isQualifier(std::string_view word);

/// The type that a declaration or a cast names: "uint" for `global const unsigned int*`.
std::string typeNameIn(TokenSpan words);

} // namespace ks
