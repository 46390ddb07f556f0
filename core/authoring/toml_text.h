#pragma once

#include "core/model/inspection.h"
#include "core/model/text.h"

#include <algorithm>

// For manifests that are written with comments and in an order, which a TOML library would not keep.
namespace ks {

std::string tomlString(std::string_view text);

/// Plain digits stand bare, and anything else is an expression.
std::string tomlAmount(std::string_view expression);

/// A line of comment. A remark may quote a compiler, whose text must not end the line.
std::string tomlComment(std::string text);

/// "const float* in", for the comment beside an argument.
std::string declarationOf(const KernelParameter& parameter);

template <typename Items, typename Format>
std::string tomlList(const Items& items, const Format& format) {
    std::vector<std::string> texts;
    std::ranges::transform(items, std::back_inserter(texts), format);
    return '[' + joined(texts) + ']';
}

/// For a launch of a kernel with KernelFacts::onlyFills.
inline constexpr const char* onlyFillsKey =
    "# The kernel reads no buffer and computes no value, so the same value everywhere can be right.\nconstant = true\n";

} // namespace ks
