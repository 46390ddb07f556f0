#include "core/explain/diagnose.h"

#include "core/explain/limit.h"
#include "core/explain/line_shares.h"
#include "core/explain/rules.h"
#include "core/explain/tweaks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr double nearLimitShare = 0.8;
constexpr double leastGainEstimated = 1.25;

/// Where even the length of a work-item is unknown, the declared work tells how much of it was seen.
void stretchToDeclaredWork(Evidence& evidence, const DeclaredWork& work) {
    if (evidence.launches.size() != 1 || !evidence.launches[0].costs || evidence.launches[0].costs->hasTotals)
        return;
    const double seen = arithmeticOf(evidence).floatOperations;
    if (!work.flops || seen == 0)
        return;
    const double more = std::max(0.0, *work.flops * evidence.divisor / seen - 1);
    LaunchCosts& costs = *evidence.launches[0].costs;
    for (AccessCosts& access : costs.accesses) {
        access.counts.add(access.counts, more);
        access.queuedAtomics *= 1 + more;
    }
    for (LineCosts& line : costs.lines) {
        line.arithmetic.add(line.arithmetic, more, more);
        line.idleSlots *= 1 + more;
        line.roundTrips *= 1 + more;
    }
    costs.hasTotals = true;
}

/// From the model's times before and after, and the clock. Where clock and model disagree, the more of the model's time
/// a cause takes, the more of the disagreement is put down to it.
double gainOf(double before, double after, const Evidence& evidence) {
    // A CPU is mostly far slower than the model, since its compiler has not vectorised the kernel.
    if (!evidence.seconds || !hasAllTotals(evidence) || !evidence.target.isGpu())
        return before / after;
    const double misfit = *evidence.seconds / before;
    const double share = std::max(0.0, 1 - after / before);
    return before / after * std::pow(misfit, misfit > 1 ? share / 2 : share);
}

/// The device does several things at once, so a cause that costs little now may cost much once the worst is gone, and
/// two that are equally bad hide each other.
void noteWhatTheWorstHides(Candidates& candidates, const Demand& demand, const Target& target) {
    const auto gainIn = [](const Candidate& candidate) { return candidate.cause.gain.value_or(0); };
    const auto worst = std::ranges::max_element(candidates, {}, gainIn);
    if (worst == candidates.end() || !worst->mended)
        return;
    bool hidesAny = false;
    for (auto& [cause, mended, movesLimit] : candidates) {
        if (!mended || cause.gain >= leastGainEstimated || mended->groups != demand.groups)
            continue;
        Demand both = *worst->mended;
        for (const auto part :
             {&Demand::memoryBytes, &Demand::passes, &Demand::slots, &Demand::doubleSlots, &Demand::queuedAtomics})
            both.*part = std::min(both.*part, (*mended).*part);
        both.groupsPerUnit = std::max(both.groupsPerUnit, mended->groupsPerUnit);
        constexpr double leastLaterGain = 1.5;
        if (const double later = secondsFor(*worst->mended, target) / secondsFor(both, target);
            later >= leastLaterGain) {
            hidesAny = true;
            cause.gain.reset();
            cause.seen += fmt::format(
                " This matters only once the first cause is mended, and is then worth about {:.1f}×.", later);
        }
    }
    if (hidesAny && gainIn(*worst) < leastGainEstimated) {
        worst->cause.gain.reset();
        worst->cause.seen += " Mending it gains little, unless the next cause is mended too.";
        std::rotate(candidates.begin(), worst, worst + 1);
    }
}

std::vector<Cause> causesByRule(const Evidence& evidence, double gainToLimit) {
    const double before = expectedSeconds(evidence);
    const LaunchCosts unknown;
    std::vector<Cause> causes;
    for (const LaunchEvidence& launch : evidence.launches) {
        const Demand demand = demandOf(launch, evidence.target);
        const RuleInput input{evidence.target, launch, launch.costs ? *launch.costs : unknown, demand};
        Candidates candidates;
        for (const auto rule : {findScatteredAccess, findBankConflicts, findDivergence, findAtomicContention,
                                findPrivateMemory, findDoublePrecision, findRepeatedLoads, findRepeatedLocalLoads,
                                findSmallGroups, findLowOccupancy, findTooLittleWork})
            std::ranges::move(rule(input), std::back_inserter(candidates));
        for (auto& [cause, mended, movesLimit] : candidates) {
            if (mended) {
                const double saved = secondsFor(demand, evidence.target) - secondsFor(*mended, evidence.target);
                cause.gain = gainOf(before, before - saved * launch.times / evidence.divisor, evidence);
            }
            if (evidence.launches.size() > 1 && cause.where.line == 0)
                cause.seen = fmt::format("In '{}': {}", launch.launch.kernel, cause.seen);
        }
        noteWhatTheWorstHides(candidates, demand, evidence.target);
        for (auto& [cause, mended, movesLimit] : candidates) {
            if (cause.gain && !movesLimit)
                cause.gain = std::min(*cause.gain, gainToLimit);
            causes.push_back(cause);
        }
    }
    return causes;
}

/// Starting such a launch takes longer than its work, so the gain lies in doing more at once and cannot be told.
std::optional<Cause> shortLaunch(const Evidence& evidence) {
    double launches = 0;
    for (const LaunchEvidence& launch : evidence.launches)
        launches += launch.times / evidence.divisor;
    const double starting = launches * launchSeconds(evidence.target);
    const double seconds =
        std::min(evidence.seconds.value_or(HUGE_VAL),
                 hasAllTotals(evidence) && evidence.target.isGpu() ? 1.5 * expectedSeconds(evidence) : HUGE_VAL);
    if (seconds > 2.5 * starting)
        return std::nullopt;
    return Cause{.kind = Cause::Kind::TooLittleWork,
                 .value =
                     hasAllTotals(evidence) ? std::optional(1 - starting / expectedSeconds(evidence)) : std::nullopt,
                 .seen = "The launch is so short that starting it takes much of its time.",
                 .advice = "Explain it at a larger size, or do more in one launch."};
}

std::vector<Cause> rankedCauses(const Evidence& evidence, const std::optional<Cause>& limit) {
    std::vector<Cause> causes = causesByRule(evidence, limit && evidence.seconds ? 1 / limit->value.value() : HUGE_VAL);
    // A trial may yet show that the estimate was too low.
    applyTrials(evidence, causes);
    std::erase_if(causes, [](const Cause& cause) {
        return !cause.measuredWith && cause.gain && *cause.gain < leastGainEstimated;
    });
    // Spills have no estimate, and are seldom harmless.
    std::ranges::stable_sort(causes, std::greater(), [](const Cause& cause) {
        return cause.gain.value_or(cause.kind == Cause::Kind::PrivateMemory && cause.where.line == 0 ? 2 : 1);
    });
    if (const std::optional<Cause> brief = shortLaunch(evidence);
        brief && std::ranges::count(causes, brief->kind, &Cause::kind) == 0)
        causes.push_back(*brief);
    constexpr std::size_t mostCauses = 5;
    causes.resize(std::min(causes.size(), mostCauses));
    return causes;
}

/// For a slow kernel in which no rule has found anything.
Cause lastResort(const Evidence& evidence) {
    if (!evidence.obstacle.empty())
        return {.seen = evidence.obstacle};
    if (std::ranges::all_of(evidence.launches, [](const LaunchEvidence& launch) {
            return launch.costs && launch.costs->accesses.empty() && !launch.costs->isCutShort;
        })) {
        return {.kind = Cause::Kind::TooLittleWork,
                .value = 0,
                .seen =
                    "None of the work-groups that were simulated accesses memory, so nearly all of the launch is idle.",
                .advice = "Check 'global' against the kernel's guard."};
    }
    return {.seen = "None of the known causes accounts for its time. Integer arithmetic, barriers and chains of "
                    "dependent instructions count towards neither peak, and are not judged."};
}

/// A peak that was measured on a busy device is too low, so only a wide lead over it proves anything.
Cause beyondPeak(const Cause& limit) {
    constexpr double conclusiveLead = 4;
    return {
        .seen =
            limit.value > conclusiveLead
                ? "It ends sooner than this device could do its arithmetic, so the compiler has removed much of that."
                : limit.seen + " Either that peak was measured while the device was busy, or the compiler has removed "
                               "some of the arithmetic.",
        .advice = "Look at the generated code, and make every result reach a buffer."};
}

std::optional<Cause> limitIn(const Evidence& evidence) {
    if (!evidence.target.hasPeaks || (!evidence.seconds && !hasAllTotals(evidence)))
        return std::nullopt;
    return limitOf(evidence, evidence.seconds.value_or(expectedSeconds(evidence)));
}

void describeAccesses(const Evidence& evidence, Diagnosis& diagnosis) {
    for (const LaunchEvidence& launch : evidence.launches) {
        if (!launch.costs)
            continue;
        for (const AccessCosts& access : launch.costs->accesses) {
            if (access.space != MemorySpace::Private && access.space != MemorySpace::Image)
                diagnosis.accesses.push_back(noteOn(access, evidence.target));
        }
        if (evidence.launches.size() == 1 && evidence.target.isGpu())
            diagnosis.activeLanes = launch.costs->activeLanes;
        if (launch.costs->isCutShort)
            diagnosis.notes.push_back(fmt::format("The work-items of '{}' are long, so only their first part was "
                                                  "simulated. Lines after that are not judged.",
                                                  launch.launch.kernel));
    }
}

} // namespace

Evidence evidenceOf(const LaunchPlan& plan, const Trace& trace, Target target) {
    Evidence evidence{.target = std::move(target), .divisor = plan.divisor, .obstacle = trace.obstacle};
    for (std::size_t step = 0; step < plan.sequence.steps.size(); ++step) {
        const auto* kernel = std::get_if<KernelLaunch>(&plan.sequence.steps[step].action);
        const auto times = static_cast<double>(std::ranges::count(plan.sequence.order, step));
        if (!kernel || times == 0)
            continue;
        LaunchEvidence& launch = evidence.launches.emplace_back(LaunchEvidence{*kernel, times});
        if (const auto traced = std::ranges::find(trace.launches, step, &LaunchTrace::step);
            traced != trace.launches.end()) {
            launch.facts = traced->kernel;
            launch.costs = traced->costs;
            launch.localBytes = static_cast<double>(traced->kernel.localBytes);
        }
        for (const Argument& argument : kernel->arguments) {
            if (const auto* local = std::get_if<LocalArgument>(&argument))
                launch.localBytes += static_cast<double>(local->bytes);
        }
        constexpr double driversChoice = 256;
        launch.groupItems = kernel->local.empty() ? std::min(driversChoice, kernel->workItems()) : kernel->groupSize();
    }
    stretchToDeclaredWork(evidence, plan.work);
    return evidence;
}

double expectedSeconds(const Evidence& evidence) {
    double seconds = 0;
    for (const LaunchEvidence& launch : evidence.launches)
        seconds += launch.times * secondsFor(demandOf(launch, evidence.target), evidence.target);
    return seconds / evidence.divisor;
}

bool isNearItsLimit(const Evidence& evidence) {
    const std::optional<Cause> limit = limitIn(evidence);
    return limit && limit->value >= nearLimitShare;
}

void diagnose(const Evidence& evidence, Diagnosis& diagnosis) {
    diagnosis.device = evidence.target.name;
    describeAccesses(evidence, diagnosis);
    diagnosis.lines = lineSharesOf(evidence);
    const std::optional<Cause> limit = limitIn(evidence);
    diagnosis.summary =
        limit ? limit->seen : "Its limit cannot be told, since its work, its time or the device's peaks are unknown.";
    if (!evidence.obstacle.empty())
        diagnosis.notes.push_back(evidence.obstacle + " So its lines are not judged.");

    if (limit && limit->kind == Cause::Kind::ComputeBound && limit->value > 1.2) {
        diagnosis.causes = {beyondPeak(*limit)};
        diagnosis.summary = diagnosis.causes.front().seen;
        return;
    }
    if (isNearItsLimit(evidence)) {
        diagnosis.summary += limit->kind == Cause::Kind::MemoryBound
                                 ? " That is near the limit: only moving less data can make it much faster."
                                 : " That is near the limit: only computing less can make it much faster.";
    } else {
        diagnosis.causes = rankedCauses(evidence, limit);
        constexpr double respectableShare = 0.4;
        if (diagnosis.causes.empty() && limit && limit->value >= respectableShare && evidence.obstacle.empty())
            diagnosis.summary += " Nothing was found that costs much.";
        else if (diagnosis.causes.empty())
            diagnosis.causes.push_back(lastResort(evidence));
    }
    if (limit)
        diagnosis.causes.push_back(*limit);
}

} // namespace ks
