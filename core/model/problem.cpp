#include "core/model/problem.h"

#include <fmt/core.h>

namespace ks {

std::string Problem::located() const {
    if (where.file.empty())
        return cause;
    if (where.line == 0)
        return fmt::format("{}: {}", where.file, cause);
    return fmt::format("{}:{}: {}", where.file, where.line, cause);
}

ProblemError::ProblemError(Problem problem) : std::runtime_error(problem.located()), m_problem(std::move(problem)) {}

} // namespace ks
