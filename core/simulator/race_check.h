#pragma once

#include "core/simulator/analysis.h"

#include <llvm/ADT/SmallVector.h>

namespace ks {

/// Finds two work-items that access the same bytes with nothing to order them, where at least one changes them.
/// Oclgrind's own detector keeps a record for every byte of every buffer, which no real size allows.
class RaceCheck : public Analysis {
public:
    /// With `trustsFences`, work-groups are taken to order themselves by atomic operations and fences.
    RaceCheck(DefectLog& log, bool trustsFences) : m_log(log), m_trustsFences(trustsFences) {}

    void groupBegins(std::size_t items) override;
    void accesses(const Access& access) override;
    [[nodiscard]] bool watches(const llvm::Instruction& instruction) const override;
    void executed(const WorkItemView& by, const llvm::Instruction& instruction,
                  const oclgrind::TypedValue& result) override;
    void barrierPassed(std::uint32_t fences) override;

private:
    /// `Rewrite` stores the value that is there, as when many work-items raise one flag. `Exchange` is the atomic
    /// operation of a lock or a compare-and-swap loop, and such code reads the same word plainly on purpose.
    enum class Kind : std::uint8_t { Read, Write, Rewrite, Atomic, Exchange };

    struct Record {
        const llvm::Instruction* instruction;
        std::uint32_t group;
        std::uint32_t item;
        std::uint32_t epoch; ///< How many barriers that fence its memory the work-group had passed.
        Kind kind;
        std::uint8_t bytes;           ///< A bit for each byte of the word.
        bool followsOwnWrite = false; ///< Its work-group had written another value there before.
    };

    struct Space {
        std::unordered_map<std::uint64_t, llvm::SmallVector<Record, 2>> words;
        std::uint32_t epoch = 0;
    };

    static Kind kindOf(const Access& access);
    static bool conflict(Kind earlier, Kind later);
    void copiesLocally(const Access& access, std::uint64_t word);
    void report(const Access& access, const Record& earlier, const Record& later);

    DefectLog& m_log;
    bool m_trustsFences;
    std::uint32_t m_group = 0;
    bool m_hasOneItem = false;
    const llvm::Instruction* m_copy = nullptr; ///< The asynchronous copy that was started last.
    std::uint32_t m_epochOfCopy = 0;
    Space m_global;
    Space m_local;
};

} // namespace ks
