#pragma once

#include "core/authoring/prober.h"

namespace ks {

/// How a launch's buffers and work follow the size.
struct LearntSizes {
    std::vector<Formula>
        extents; ///< By argument: elements of a buffer, bytes of local memory. Empty if it is not touched.
    std::vector<ArgumentUse> uses; ///< What any probe has seen of it; the bytes are those of the largest small one.
    std::vector<bool>
        isErratic; ///< By argument: the data decides its extent, so the probes may not have seen all of it.
    std::vector<bool> isSparse; ///< By argument: at a real size, much of its extent is not written.
    std::optional<Formula> bytes;
    std::optional<Formula> flops;
    Formula instructions;
    std::vector<Defect> defects;
    bool isIdle = false;
    double activeShare = 1; ///< Of the work-items of the largest small probe.
    std::optional<ClosedBranch> closedBranch{};
};

/// Probes a guess at a few small sizes, and fits formulas to what it sees.
class SizeLearner {
public:
    /// A work-group whose size the formulas cannot follow becomes a fixed one in `guess`. Both must outlive this.
    SizeLearner(LaunchGuess& guess, Prober& prober, Probe first, double largestSize);

    /// Probes a size that will be measured. The extents then cover what it touches, and work whose formula it does not
    /// bear out is not declared. The result holds until the next call.
    const Probe& confirmAt(double size, bool isLargest);

    /// Whether it has measured two sizes at least, without which `sizes` means nothing.
    [[nodiscard]] bool hasSeenGrowth() const { return trustedProbes().size() > 1; }

    /// Whether a probe at another size stays inside the extents, and writes each output to its end.
    [[nodiscard]] bool foresaw(const Probe& probe) const;

    /// The largest small probe with a race, unless a larger one ran whole without it.
    [[nodiscard]] const Probe* raceThatSamplesMiss() const;

    /// The smallest of the small probes that has a defect.
    [[nodiscard]] const Probe* firstFaultyProbe() const;

    /// Of the small probes: the largest that was measured before any had a defect, or 0.
    [[nodiscard]] double largestSoundSize() const;

    [[nodiscard]] LearntSizes sizes() const;

private:
    using Quantity = std::function<double(const Probe&)>;

    void probeSizes(Probe first, double largestSize);
    void probeGroups();
    [[nodiscard]] double unitOf(std::size_t argument) const; ///< The bytes in which its extent is counted.
    [[nodiscard]] Quantity extentOf(std::size_t argument) const;
    [[nodiscard]] std::optional<Formula> fitExtent(std::size_t argument) const;

    /// Samples overstate distinct bytes, since they do not see what other work-groups share.
    [[nodiscard]] std::optional<Formula> fitWork(const std::function<Observed(const Probe&)>& work,
                                                 bool samplesOverstate) const;
    [[nodiscard]] std::optional<Formula> fitBytes() const;
    [[nodiscard]] bool exceedsBuffers(const Formula& bytes, const LearntSizes& learnt) const;
    [[nodiscard]] bool isErratic(std::size_t argument, const Formula& extent) const;
    [[nodiscard]] std::vector<const Probe*> trustedProbes() const;

    LaunchGuess& m_guess;
    Prober& m_prober;
    std::vector<Probe> m_small;   ///< At rising sizes.
    std::vector<Probe> m_further; ///< At real sizes, or with indices at their bounds: for extents only.
    std::vector<Probe> m_real;    ///< At real sizes, with the real data.
    std::vector<std::pair<double, Probe>> m_groups; ///< By the work-group's side, all at one size.
};

} // namespace ks
