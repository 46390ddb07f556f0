#pragma once

#include "core/simulator/analysis.h"
#include "core/simulator/sampling.h"
#include "core/simulator/used_bytes.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace ks {

/// Measures which bytes of each argument a launch reads and writes, and its traffic.
class Footprint : public Analysis {
public:
    Footprint(std::size_t arguments, const UsedLanes& lanes) : m_arguments(arguments), m_used(lanes) {}

    void groupBegins(std::size_t items) override;
    void accesses(const Access& access) override;
    void barrierPassed(std::uint32_t fences) override;
    void groupEnded(double scale) override;

    /// How many buffers the work-group that ran last has accessed.
    [[nodiscard]] std::size_t buffersOfGroup() const { return m_buffersOfGroup.size(); }

    /// `trace` must already say how much of the launch ran.
    void describe(const SampleOrder& groups, LaunchTrace& trace) const;

private:
    /// A set of bytes, which counts those of the whole launch and those of each work-group.
    class ByteSet {
    public:
        void add(std::uint64_t offset, std::uint64_t bytes);
        [[nodiscard]] bool contains(std::uint64_t offset, std::uint64_t bytes) const;
        void barrierPassed() { m_byGroup.barrierPassed(); }
        void endGroup(double scale);
        [[nodiscard]] Observed total(const SampleOrder& groups, bool isWhole, double bufferBytes) const;

    private:
        struct Line {
            std::uint64_t ever = 0; ///< A bit for each byte.
            std::uint64_t byGroup = 0;
            std::size_t group = 0;
        };

        std::unordered_map<std::uint64_t, Line> m_lines;
        double m_count = 0;
        GroupTally m_byGroup;
        std::size_t m_group = 0;
        std::uint64_t m_begin = ~0ULL;
        std::uint64_t m_end = 0;
    };

    struct Argument {
        ArgumentUse use;
        ByteSet read;
        ByteSet written;
        double bytes = 0;
        Bytes firstStored;
    };

    void noteUse(const Access& access);

    std::vector<Argument> m_arguments;
    UsedBytes m_used;
    GroupTally m_global;
    GroupTally m_local;
    std::vector<bool> m_isActive;
    llvm::SmallPtrSet<const Region*, 8> m_buffersOfGroup;
    double m_activeItems = 0;
    double m_items = 0;
};

} // namespace ks
