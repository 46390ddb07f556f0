#include "core/simulator/launch_run.h"

#include "core/simulator/alignment_check.h"
#include "core/simulator/async_copy_check.h"
#include "core/simulator/bounds_check.h"
#include "core/simulator/coverage.h"
#include "core/simulator/footprint.h"
#include "core/simulator/image_check.h"
#include "core/simulator/launch_driver.h"
#include "core/simulator/operation_count.h"
#include "core/simulator/race_check.h"
#include "core/simulator/real_watch.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

/// Looks for defects, and measures the work.
class CheckRun : public LaunchDriver {
public:
    CheckRun(oclgrind::Context& context, BoundLaunch& bound, const KernelLaunch& launch, const RunLimits& limits)
        : LaunchDriver(context, bound, launch, limits, SampleOrder::Start::AtEdges),
          m_footprint(launch.arguments.size(), bound.code().usedLanes) {}

    LaunchOutcome run() {
        BoundsCheck bounds(defects());
        ImageCheck images(defects(), bound(), values());
        AlignmentCheck alignment(defects());
        RaceCheck races(defects(), bound().code().hasFences);
        AsyncCopyCheck copies(defects());
        OperationCount operations(bound().code().usedLanes, bound().code().loopInvariants);
        Coverage coverage;
        RealWatch reals;
        LaunchOutcome outcome =
            drive({&bounds, &images, &alignment, &races, &copies, &m_footprint, &operations, &coverage, &reals});
        reals.describe(outcome.trace);
        coverage.describe(function(), bound().code().dependences, outcome.trace);
        m_footprint.describe(groups(), outcome.trace);
        operations.describe(groups(), outcome.trace);
        for (std::size_t index = 0; index < outcome.trace.arguments.size(); ++index)
            outcome.trace.arguments[index].placedByAtomics = values().isPlacedByAtomics(index);
        return outcome;
    }

private:
    /// If the first work-groups access a buffer that the last does not, a guard ends that work between them, and that
    /// is where indices reach farthest. Halving the range finds the place.
    std::optional<std::uint64_t> nextEdge() override {
        const std::vector<std::uint64_t>& order = groups().indices();
        const std::uint64_t index = order[groupsRun() - 1];
        const std::size_t buffers = m_footprint.buffersOfGroup();
        if (groupsRun() == 1) {
            m_firstHadWork = buffers > 0;
        } else if (groupsRun() == 2) {
            m_buffersOfLast = buffers;
            m_firstIdle = m_firstHadWork && buffers == 0 ? index : 0;
        } else if (index > m_lastAtWork && index < m_firstIdle) {
            (buffers > m_buffersOfLast ? m_lastAtWork : m_firstIdle) = index;
        } else if (groupsRun() == 3 && current().dimensions == 1 && buffers > m_buffersOfLast) {
            // The second work-group is asked, since the first often has a task of its own.
            m_lastAtWork = index;
            m_firstIdle = order[1];
        }
        return m_lastAtWork + 1 < m_firstIdle ? std::optional(std::midpoint(m_lastAtWork, m_firstIdle)) : std::nullopt;
    }

    double runGroup(oclgrind::WorkGroup& group) override {
        const std::uint64_t leastGroups = bound().code().hasBarriers ? 3 : 10;
        const std::uint64_t end =
            instructionsRun() + mostInstructions() / std::min<std::uint64_t>(groups().indices().size(), leastGroups);
        for (;;) {
            const std::uint64_t start = instructionsRun();
            if (!advance(group, 0))
                return 0;
            const llvm::Instruction* barrier = barrierReached();
            if (!barrier)
                return finishGroup(group, start, end);
            for (std::uint64_t index = 1; index < items().indices().size(); ++index) {
                if (!advanceTo(barrier, group, index))
                    return 0;
            }
            passBarrier(group);
        }
    }

    /// After the last barrier no work-item waits for another, so long ones are sampled, and the limit lasts for
    /// several work-groups. The first has run already, and the last always does, since it reaches farthest.
    double finishGroup(oclgrind::WorkGroup& group, std::uint64_t start, std::uint64_t end) {
        const std::vector<std::uint64_t>& order = items().indices();
        std::size_t ended = 1;
        for (; ended < order.size(); ++ended) {
            if (ended > 1 && instructionsRun() + 2 * (instructionsRun() - start) / ended > end)
                break;
            if (!advanceTo(nullptr, group, order[ended]))
                return 0;
        }
        return static_cast<double>(order.size()) / static_cast<double>(ended);
    }

    /// As `advance`, and false too if the work-item stops anywhere but at `barrier`.
    bool advanceTo(const llvm::Instruction* barrier, oclgrind::WorkGroup& group, std::uint64_t index) {
        if (!advance(group, index))
            return false;
        if (barrierReached() != barrier)
            reportDivergence(barrier, barrierReached());
        return barrierReached() == barrier;
    }

    /// Null stands for the kernel's end.
    void reportDivergence(const llvm::Instruction* ofFirst, const llvm::Instruction* ofCurrent) {
        defects().add(Defect::Kind::BarrierDivergence, ofFirst ? *ofFirst : *ofCurrent, "", false, [&] {
            if (!ofFirst)
                return fmt::format("Work-item {} waits at this barrier, but the first of its work-group has ended "
                                   "without reaching it.",
                                   current().name());
            return fmt::format("Some work-items wait at this barrier, but work-item {} of the same work-group {}.",
                               current().name(),
                               ofCurrent ? fmt::format("waits at the one on line {}", locationOf(*ofCurrent).line)
                                         : "ends without reaching it");
        });
    }

    Footprint m_footprint;
    bool m_firstHadWork = false;
    std::size_t m_buffersOfLast = 0;
    std::uint64_t m_lastAtWork = 0;
    std::uint64_t m_firstIdle = 0;
};

} // namespace

LaunchOutcome checkLaunch(oclgrind::Context& context, BoundLaunch& bound, const KernelLaunch& launch,
                          const RunLimits& limits) {
    return CheckRun(context, bound, launch, limits).run();
}

} // namespace ks
