#pragma once

#include "core/model/launch_plan.h"
#include "core/simulator/oclgrind.h"
#include "core/simulator/shadow.h"

#include <llvm/ADT/DenseSet.h>

namespace ks {

/// A buffer at its real size, of which only the parts that a kernel touches are ever filled or take memory.
class SimulatedBuffer {
public:
    /// Throws NotSimulated if there is no room for it.
    SimulatedBuffer(oclgrind::Memory& memory, BufferPlan plan);
    ~SimulatedBuffer();
    SimulatedBuffer(const SimulatedBuffer&) = delete;
    SimulatedBuffer& operator=(const SimulatedBuffer&) = delete;

    [[nodiscard]] const BufferPlan& plan() const { return m_plan; }
    [[nodiscard]] std::size_t address() const { return m_address; }

    /// Before an access.
    void prepare(std::uint64_t offset, std::uint64_t bytes);

    /// Takes on the contents of a buffer of the same type.
    void copyFrom(const SimulatedBuffer& source, const Transfer& transfer);

    /// After a launch that may write to it has run only in part.
    void forgetContents() { shadow = Shadow(taint::unknown); }

    Shadow shadow;
    bool holdsItsFill = true;

private:
    oclgrind::Memory& m_memory;
    BufferPlan m_plan;
    std::unique_ptr<unsigned char, decltype(&std::free)> m_data;
    std::size_t m_address = 0;
    llvm::DenseSet<std::uint64_t> m_filledChunks;
};

} // namespace ks
