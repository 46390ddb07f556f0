#pragma once

#include "core/simulator/analysis.h"

#include <llvm/ADT/DenseMap.h>

namespace ks {

/// Follows uninitialised values, values that the simulator lacks and the results of atomic operations through registers
/// and memory. Reading an uninitialised value is harmless until it decides a branch, an address or an output. The
/// result of an integer division by zero counts as uninitialised, except in a condition: OpenCL lets it be anything.
class ValueTracking : public Analysis {
public:
    explicit ValueTracking(DefectLog& log) : m_log(log) {}

    void groupBegins(std::size_t items) override;
    void accesses(const Access& access) override;
    [[nodiscard]] bool watches(const llvm::Instruction& /*instruction*/) const override { return true; }
    void executed(const WorkItemView& by, const llvm::Instruction& instruction,
                  const oclgrind::TypedValue& result) override;
    void groupEnded(double scale) override;

    /// Whether a value that the simulator lacks has decided a branch or an address. Nothing after that is real.
    [[nodiscard]] bool hasUsedUnknownValue() const { return m_usedUnknown; }

    /// Whether the value is the one that a device would have.
    [[nodiscard]] bool isKnown(const WorkItemView& by, const llvm::Value* value) const;

    /// Whether the memory that an access starts at holds a value yet.
    [[nodiscard]] bool isWritten(const Access& access);

    [[nodiscard]] bool isPlacedByAtomics(std::size_t argument) const { return m_placedByAtomics.contains(argument); }

private:
    using Lanes = std::array<Taint, 16>;

    struct Item {
        llvm::DenseMap<const llvm::Value*, Lanes> values;       ///< Only those that are not clean.
        std::vector<std::pair<const llvm::Value*, Lanes>> phis; ///< A block's phi nodes all take their values at once.
        Shadow memory;
        bool readsLocal = false;
        Taint unwrittenLocal = taint::clean; ///< The first value that it has read there before anything wrote it.
    };

    /// Where an uninitialised value was first read.
    struct Origin {
        const llvm::Instruction* source;
        const llvm::Instruction* reader; ///< Null for a variable in a register, until something uses it.
        std::string name;
        std::string description;
    };

    static Lanes lanesOf(const Item& item, const llvm::Value* value);
    static Taint anyOperand(const Item& item, const llvm::Instruction& instruction);
    static void assign(Item& item, const llvm::Value* value, const Lanes& lanes);
    Lanes propagate(const WorkItemView& by, const llvm::Instruction& instruction, const oclgrind::TypedValue& result);
    /// With the access's place in it.
    std::pair<Shadow&, std::uint64_t> shadowOf(const Access& access);
    Taint originAt(const llvm::Instruction& source, const Access* access);
    void markQuotients(const WorkItemView& by, const llvm::Instruction& division);
    void load(const Access& access, Shadow& shadow, std::uint64_t start);
    void store(const Access& access, Shadow& shadow, std::uint64_t start);
    void decides(Taint value, const llvm::Instruction& at, std::string_view what);

    DefectLog& m_log;
    std::vector<Item> m_items;
    Shadow m_local;
    std::map<Taint, Origin> m_origins;
    std::vector<Taint> m_loaded; ///< By byte, of the instruction that is running. Empty if all are clean.
    std::set<std::size_t> m_placedByAtomics;
    bool m_usedUnknown = false;
    bool m_isFirstGroup = true;
};

} // namespace ks
