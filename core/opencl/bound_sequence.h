#pragma once

#include "core/model/clock_audit.h"
#include "core/opencl/bound_kernel.h"

#include <functional>

namespace ks {

/// The times of one pass over a sequence.
struct PassTimes {
    ClockReading clocks;
    double launchSeconds = 0; ///< Summed over the launches.
    double longestLaunchSeconds = 0;
};

/// A sequence with its kernels built and its buffers found, ready to be queued with no further work.
class BoundSequence {
public:
    /// `sequence` must outlive this.
    BoundSequence(Session& session, const Sequence& sequence, BufferSet buffers);

    /// Waits for each launch in turn, so that one that never ends is noticed in time.
    void runStepwise(const std::function<void()>& beforeLaunch);

    /// Whether it uses more than the first queue.
    [[nodiscard]] bool overlaps() const;

    /// Queues all launches, and waits once.
    PassTimes runTimed();

    /// The launches of the last timed pass.
    [[nodiscard]] std::vector<LaunchTimes> timeline() const;

private:
    struct Launch {
        cl::Event last;
        cl::Event mapping; ///< A mapped copy is two commands, and this is its first.

        [[nodiscard]] const cl::Event& first() const { return mapping() ? mapping : last; }
    };

    Launch enqueue(std::size_t step);
    Launch enqueueTransfer(const Transfer& transfer, const cl::CommandQueue& queue);
    void runOneByOne(const std::vector<std::size_t>& steps, const std::function<void()>& beforeLaunch);
    void markWritten();

    Session& m_session;
    const Sequence& m_sequence;
    BufferSet m_buffers;
    std::vector<std::optional<BoundKernel>> m_kernels; ///< By step; empty for a copy.
    std::vector<Launch> m_lastPass;
};

double hostSeconds();

} // namespace ks
