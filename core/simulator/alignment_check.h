#pragma once

#include "core/simulator/analysis.h"

namespace ks {

/// Finds accesses through a pointer that is not aligned for its type. A CPU often forgives them, and a GPU does not.
class AlignmentCheck : public Analysis {
public:
    explicit AlignmentCheck(DefectLog& log) : m_log(log) {}

    void accesses(const Access& access) override;

private:
    DefectLog& m_log;
    llvm::DenseMap<std::pair<const llvm::Instruction*, unsigned>, std::uint64_t>
        m_alignments; ///< For loads and stores.
};

} // namespace ks
