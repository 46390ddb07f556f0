#pragma once

#include "core/scenario/scenario.h"

#include <memory>

namespace mu {
class Parser;
}

namespace ks {

/// The names that expressions and templates may use, with their values.
class Scope {
public:
    /// Starts with the constants, the functions and the device's limits.
    explicit Scope(const DeviceInfo& device);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    void define(const std::string& name, double value);

    /// A number under the parameter's name; for a choice, a flag for each choice and the words of the chosen one.
    void define(const Parameter& parameter, const Value& value);

    /// These throw ProblemError with the place in the manifest.
    [[nodiscard]] double evaluate(const Expression& expression) const;
    [[nodiscard]] std::string expand(const Template& text) const;

private:
    std::unique_ptr<mu::Parser> m_parser;
    std::map<std::string, std::string, std::less<>> m_texts;
};

/// Throws ProblemError if the template does not come to the name of a type.
ElementType elementTypeOf(const Scope& scope, const Template& name);

/// "KiB", "repetition"
bool isBuiltInName(std::string_view name);

/// Letters, digits and underscores, not starting with a digit.
bool isIdentifier(std::string_view name);

} // namespace ks
