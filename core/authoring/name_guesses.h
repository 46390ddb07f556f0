#pragma once

#include "core/authoring/polynomial.h"
#include "core/language/tokens.h"

// What the names that people give to things say of their values.
namespace ks {

/// A whole number for a scalar or a define; empty if the name says nothing.
std::optional<Polynomial> integerNamed(const std::string& name, const Polynomial& size, const Polynomial& group);

double realNamed(const std::string& name);

bool namesGroupSize(const std::string& name);
bool namesBinCount(const std::string& name);
bool namesSinglePrecision(const std::string& name);

/// A define that a source needs and does not have.
struct MissingDefine {
    std::string name;
    std::string type; ///< Empty if it stands for a number.
};

/// The names in a compiler's errors that look like macros, and not like slips of the pen.
std::vector<MissingDefine> missingDefinesIn(const std::string& log, TokenSpan source);

} // namespace ks
