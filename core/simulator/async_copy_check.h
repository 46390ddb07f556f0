#pragma once

#include "core/simulator/analysis.h"

namespace ks {

/// Finds an asynchronous copy that only some work-items start. A CPU's driver may leave all of it to the first one,
/// where a GPU shares it out.
class AsyncCopyCheck : public Analysis {
public:
    explicit AsyncCopyCheck(DefectLog& log) : m_log(log) {}

    void groupBegins(std::size_t items) override;
    void executed(const WorkItemView& by, const llvm::Instruction& instruction,
                  const oclgrind::TypedValue& result) override;
    void barrierPassed(std::uint32_t fences) override;

private:
    DefectLog& m_log;
    std::size_t m_items = 0;
    std::vector<std::pair<const llvm::Instruction*, std::size_t>> m_calls; ///< How often, since the last barrier.
};

} // namespace ks
