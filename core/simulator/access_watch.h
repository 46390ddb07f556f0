#pragma once

#include "core/simulator/analysis.h"
#include "core/simulator/coalescing.h"
#include "core/simulator/instruction_costs.h"

namespace ks {

/// Gathers the accesses of single work-items into their warp's requests, and adds up what those cost.
class AccessWatch {
public:
    AccessWatch(const WarpShape& warp, const ControlFlow& flow, const InstructionCosts& instructions);

    void groupBegins() { m_coalescer.groupBegins(); }

    /// `visit` is the warp's run of the block in which the access happens.
    void add(const Access& access, std::size_t visit);
    void instructionEnded() { m_partsOfInstruction = 0; }

    /// Counts the requests that have been gathered. Returns the visits that had to wait for memory.
    std::set<std::size_t> serve();

    /// `scales` has a factor for each block.
    [[nodiscard]] std::vector<AccessCosts> describe(const std::vector<double>& scales, bool isOneGroup) const;

private:
    /// One instruction's accesses of one kind to one buffer.
    struct Site {
        AccessCosts costs;
        std::size_t block = 0;
        std::uint64_t base = 0;
        double worstPasses = -1;
    };

    struct Gathered {
        std::size_t site = 0;
        std::size_t visit = 0;
        WarpRequest request;
        unsigned lanesUsed = 0;
    };

    std::size_t siteOf(const Access& access);

    WarpShape m_warp;
    const ControlFlow& m_flow;
    const InstructionCosts& m_instructions;
    Coalescer m_coalescer;
    llvm::DenseMap<const llvm::Instruction*, unsigned> m_mergedWidths;
    std::vector<Site> m_sites;
    llvm::DenseMap<std::tuple<const llvm::Instruction*, const Region*, unsigned>, std::size_t> m_siteAt;
    std::vector<Gathered> m_gathered;
    llvm::DenseMap<std::tuple<std::size_t, std::size_t, unsigned>, std::size_t>
        m_gatheredAt; ///< By site, visit and part.
    unsigned m_partsOfInstruction = 0;
};

} // namespace ks
