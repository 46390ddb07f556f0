#include "core/simulator/async_copy_check.h"

#include <algorithm>
#include <utility>

namespace ks {

void AsyncCopyCheck::groupBegins(std::size_t items) {
    m_items = items;
    m_calls.clear();
}

void AsyncCopyCheck::executed(const WorkItemView& /*by*/, const llvm::Instruction& instruction,
                              const oclgrind::TypedValue& /*result*/) {
    if (!builtInCalledBy(instruction).starts_with("async_"))
        return;
    const auto known = std::ranges::find(m_calls, &instruction, &decltype(m_calls)::value_type::first);
    ++(known == m_calls.end() ? m_calls.emplace_back(&instruction, 0) : *known).second;
}

void AsyncCopyCheck::barrierPassed(std::uint32_t /*fences*/) {
    for (const auto& [copy, calls] : std::exchange(m_calls, {})) {
        if (calls % m_items != 0) {
            m_log.add(Defect::Kind::BarrierDivergence, *copy, "", false, [] {
                return "Only some work-items of a work-group start this asynchronous copy, and all of them must.";
            });
        }
    }
}

} // namespace ks
