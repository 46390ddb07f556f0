#include "core/capture/replay.h"

#include "core/capture/replay_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ks {
namespace {

/// The geometric mean of the sizes of some values, which outliers hardly move.
struct TypicalSize {
    double logSum = 0;
    double count = 0;

    void add(double value) {
        logSum += std::isnormal(value) ? std::log(std::abs(value)) : 0;
        count += std::isnormal(value) ? 1 : 0;
    }

    [[nodiscard]] double value() const { return count > 0 ? std::exp(logSum / count) : HUGE_VAL; }
};

/// What a launch did to a buffer, from a sample of its elements.
struct BufferChange {
    double changedShare = 0;       ///< Without floats that hardly change, as in the late steps of a solver.
    double typicalSize = HUGE_VAL; ///< Of the new floating values, if there are any; the least of a struct's fields.
};

/// The part that a kernel leaves alone may be garbage of any size, and must not set the tolerance.
BufferChange changeOf(const ReplayBuffer& buffer) {
    constexpr std::uint64_t stretches = 64;
    constexpr double closeShare = 0.01;
    constexpr std::uint64_t stretchElements = 4096;
    const std::uint64_t stride = buffer.plan.elementBytes();
    const std::vector<StructField> fields = buffer.plan.fields();
    std::vector<TypicalSize> keptSizes(fields.size());
    std::vector<TypicalSize> newSizes(fields.size());
    double seen = 0;
    double changed = 0;
    for (std::uint64_t first = 0; first < buffer.plan.count;
         first += std::max(stretchElements, buffer.plan.count / stretches)) {
        Bytes before(std::min(stretchElements, buffer.plan.count - first) * stride);
        Bytes after(before.size());
        buffer.before->read(first * stride, before);
        (buffer.after ? buffer.after : buffer.before)->read(first * stride, after);
        for (std::size_t at = 0; at < after.size(); at += stride, ++seen) {
            const bool isNew = std::memcmp(&before[at], &after[at], stride) != 0;
            bool isClose = !isNew || std::ranges::all_of(
                                         fields, [](const StructField& one) { return isFloating(one.type.scalar); });
            for (std::size_t index = 0; index < fields.size(); ++index) {
                const StructField& field = fields[index];
                for (std::size_t scalar = 0; isFloating(field.type.scalar) && scalar < field.count * field.type.lanes();
                     ++scalar) {
                    const std::size_t place = at + field.offset + scalar * sizeOf(field.type.scalar);
                    const double value = decodeScalar(field.type.scalar, &after[place]);
                    (isNew ? newSizes : keptSizes)[index].add(value);
                    isClose &= !isNew || std::abs(value - decodeScalar(field.type.scalar, &before[place])) <=
                                             closeShare * std::abs(value);
                }
            }
            changed += isClose ? 0 : 1;
        }
    }
    return {changed / seen, std::ranges::min(buffer.after ? newSizes : keptSizes, {}, &TypicalSize::value).value()};
}

/// What the launch does through all the arguments that a buffer is given as.
struct BufferUse {
    bool isRead = false;
    bool isWrittenWhole = false;
    bool isPlacedByAtomics = false;
};

BufferUse useOf(const BufferPlan& buffer, const KernelLaunch& launch, const LaunchTrace& seen) {
    BufferUse all;
    for (std::size_t index = 0; index < seen.arguments.size(); ++index) {
        const auto* given = std::get_if<BufferArgument>(&launch.arguments[index]);
        if (!given || given->buffer != buffer.name)
            continue;
        const ArgumentUse& use = seen.arguments[index];
        all.isRead |= use.readsContents || use.usesAtomics;
        all.isPlacedByAtomics |= use.placedByAtomics;
        all.isWrittenWhole |=
            seen.isMeasured && std::round(use.bytesWritten.estimate) == static_cast<double>(buffer.bytes());
    }
    return all;
}

/// Only what the simulator is sure of. A sample's distinct bytes are too high if work-groups share them.
DeclaredWork workOf(const LaunchTrace& seen) {
    constexpr double slack = 1.1;
    const auto isPrecise = [](const Observed& work) { return work.estimate > 0 && work.most <= slack * work.estimate; };
    const Observed bytes = seen.distinctBytes();
    DeclaredWork work;
    if (seen.isMeasured && isPrecise(bytes) &&
        (seen.isWhole() || seen.globalTraffic.estimate <= slack * bytes.estimate))
        work.bytes = std::round(bytes.estimate);
    if (seen.isMeasured && isPrecise(seen.flops))
        work.flops = std::round(seen.flops.estimate);
    return work;
}

void chooseChecks(Replay& replay, const LaunchTrace& seen) {
    std::vector<ScalarType> results;
    double typicalSize = HUGE_VAL;
    for (ReplayBuffer& buffer : replay.buffers) {
        const BufferUse use = useOf(buffer.plan, replay.launch, seen);
        const BufferChange change = changeOf(buffer);
        replay.worksInPlace |= buffer.after && use.isRead;
        buffer.anyOrder = use.isPlacedByAtomics;
        // An output may still hold the same results from an earlier launch, and a kernel that skipped them would pass.
        const bool hidesWork =
            !buffer.after || change.changedShare < 0.99 || buffer.after->isUniform(buffer.plan.elementBytes());
        if (replay.snapshot.seconds && use.isWrittenWhole && !use.isRead && hidesWork) {
            buffer.plan.fill = NoFill{};
            buffer.after = buffer.after ? buffer.after : buffer.before;
        }
        if (!buffer.after)
            continue;
        typicalSize = std::min(typicalSize, change.typicalSize);
        for (const StructField& field : buffer.plan.fields())
            results.push_back(field.type.scalar);
    }
    replay.relativeTolerance = editToleranceFor(results);
    replay.absoluteTolerance = std::isfinite(typicalSize) ? replay.relativeTolerance * typicalSize : 0;
}

} // namespace

Replay replayOf(const Snapshot& snapshot, const std::filesystem::path& folder, const DeviceInfo& device,
                const Compiler& compile, const Tracer& simulate) {
    Replay replay{snapshot, replaySourcesOf(snapshot)};
    const ProgramReport report = compile(replay.sources.program);
    const auto kernel = std::ranges::find(report.kernels, nameAsWritten(snapshot.kernel), &KernelReport::name);
    if (kernel == report.kernels.end())
        throw ProblemError({"Its source does not build outside the program. " + report.failure});
    for (std::size_t dimension = 0; dimension < snapshot.local.size(); ++dimension) {
        if (snapshot.local[dimension] != 0 && snapshot.global[dimension] % snapshot.local[dimension] != 0)
            throw ProblemError({"Its work-groups are of unequal size, which a manifest cannot launch."});
    }
    replay.kernel = *kernel;
    replay.launch = {replay.sources.program, kernel->name, {}, snapshot.global, snapshot.local, snapshot.offset};
    if (std::ranges::count(snapshot.local, 0) > 0)
        replay.launch.local.clear();
    describeArguments(replay, folder, device, {});

    LaunchPlan plan{.sequence = {{{replay.launch}}, {0}}};
    std::ranges::transform(replay.buffers, std::back_inserter(plan.buffers), &ReplayBuffer::plan);
    constexpr std::uint64_t mostInstructions = 500'000;
    const Trace trace = simulate({std::move(plan), mostInstructions, 2});
    const LaunchTrace seen = trace.launches.empty() ? LaunchTrace{} : trace.launches.front();
    describeArguments(replay, folder, device, seen.kernel.accessedAs);
    chooseChecks(replay, seen);
    replay.work = workOf(seen);
    replay.mayRegroup = trace.obstacle.empty() && kernel->requiredGroup[0] == 0;
    replay.cooperates = seen.kernel.cooperates;
    replay.onlyFills = seen.kernel.onlyFills;
    return replay;
}

} // namespace ks
