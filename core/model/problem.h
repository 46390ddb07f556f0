#pragma once

#include <stdexcept>
#include <string>

namespace ks {

struct SourceLocation {
    std::string file;
    unsigned line = 0; ///< From 1; 0 stands for the file as a whole.

    bool operator==(const SourceLocation&) const = default;
};

/// Something that went wrong, in words for the user.
struct Problem {
    enum class Kind { BadInput, NoDevice };

    std::string cause;
    std::string remedy;
    SourceLocation where{};
    Kind kind = Kind::BadInput;

    /// "file:line: cause"
    [[nodiscard]] std::string located() const;
};

class ProblemError : public std::runtime_error {
public:
    explicit ProblemError(Problem problem);

    [[nodiscard]] const Problem& problem() const { return m_problem; }

private:
    Problem m_problem;
};

} // namespace ks
