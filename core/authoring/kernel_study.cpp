#include "core/authoring/kernel_study.h"

#include "core/authoring/kernel_draft.h"
#include "core/authoring/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Where no count was learnt, a buffer gets a few elements for each work-item. A loop as long as the size needs more.
void shortenLoopsThatOutrunBuffers(LaunchGuess& guess, const Probe& begun) {
    bool outruns = false;
    for (std::size_t index = 0; index < guess.types.size(); ++index) {
        const ArgumentUse& use = begun.launch.arguments[index];
        const double reach = static_cast<double>(use.end) / guess.elementBytes(index);
        // Work-items may all read the same elements, but each writes its own.
        const bool firstWritesAll = use.changesContents && !begun.launch.isMeasured && reach >= begun.workItems;
        outruns |= guess.kernel.parameters[index].kind == KernelParameter::Kind::Buffer &&
                   (reach > unseenElementsPerItem * begun.workItems || firstWritesAll);
    }
    for (Unknown& unknown : guess.unknowns) {
        const bool overruns = std::ranges::any_of(begun.defects, [&](const Defect& defect) {
            return defect.kind == Defect::Kind::OutOfBounds && guess.decidesPlace(unknown, defect);
        });
        if ((outruns || overruns) && unknown.role == Unknown::Role::Scalar && guess.followsSize(unknown) &&
            guess.boundsLoop(unknown))
            unknown.amount = {unseenElementsPerItem - 1};
    }
}

} // namespace

KernelStudy::KernelStudy(const BuiltSource& built, const KernelReport& kernel, const DeviceInfo& device)
    : m_built(built), m_device(device), m_guess(firstGuess(built, kernel, std::nullopt)) {}

void KernelStudy::look(const Tracer& trace) {
    m_prober.use(trace);
    if (!m_guess.obstacle.empty())
        return;
    // Too few instructions to get anywhere: this only asks what the kernel's code looks like.
    constexpr double fewInstructions = 1000;
    const Probe code = m_prober.run(m_guess, m_guess.at(0).group, fewInstructions);
    if (code.launch.groups == 0) {
        m_notSimulated = code.obstacle;
        return;
    }
    m_guess = firstGuess(m_built, m_guess.kernel, code.launch.kernel);
    const Probe first = Search::of(m_guess, m_prober).probe(m_guess);
    m_looksHard = faultsOf(first, true) > 0 || first.cost > Search::leastLimit / 2;
}

void KernelStudy::learn(double budget, const Tracer& trace) {
    if (!m_guess.obstacle.empty() || !m_notSimulated.empty())
        return;
    m_prober.use(trace);
    m_prober.setBudget(budget);
    auto [best, limit] = improveGuess(m_guess, m_prober);
    m_limit = std::move(limit);
    if (!best.defects.empty())
        m_faultyProbeSize = best.size;
    m_notSimulated = best.obstacle;
    if (const auto stop = std::ranges::find(best.defects, Defect::Kind::BarrierDivergence, &Defect::kind);
        stop != best.defects.end() && !best.launch.isMeasured)
        m_notSimulated = "No values that were tried avoid this: " + stop->located();
    if (!m_notSimulated.empty())
        return;
    m_learner.emplace(m_guess, m_prober, best, m_limit ? m_limit->largest : HUGE_VAL);
    // The search sees samples at one size, and whole runs at others may show more.
    if (const Probe* faulty = m_learner->firstFaultyProbe(); faulty && best.defects.empty() && !m_limit &&
                                                             m_learner->hasSeenGrowth() &&
                                                             !m_learner->sizes().defects.empty()) {
        if (std::optional<Probe> mended = mendLateFault(m_guess, m_prober, *faulty))
            m_learner.emplace(m_guess, m_prober, best = std::move(*mended), HUGE_VAL);
    }
    if (m_learner->hasSeenGrowth()) {
        m_sizes = m_learner->sizes();
        if (const Probe* racy = m_learner->raceThatSamplesMiss(); racy && !m_faultyProbeSize)
            m_faultyProbeSize = racy->size;
        tryPartialGroup(best.size - 1);
    } else {
        m_notSimulated = fmt::format("The work-groups of '{}' are too long for the simulator to run at two sizes.",
                                     m_guess.kernel.name);
        if (!best.defects.empty())
            m_notSimulated = "With the guessed values, the simulator finds this: " + best.defects.front().located() +
                             ' ' + m_notSimulated;
        m_isTooLong = true;
        m_sharedTheBudget = budget < mostBudget / 2;
        m_learner.reset();
        // Short loops would hide a race.
        if (!best.has(Defect::Kind::Race))
            shortenLoopsThatOutrunBuffers(m_guess, best);
    }
}

void KernelStudy::tryPartialGroup(double size) {
    const bool isGuarded = std::count(m_guess.guarded.begin(), m_guess.guarded.end(), false) == 0;
    if (!isGuarded || !m_sizes->defects.empty() || m_limit || m_prober.left() < 0)
        return;
    const Probe seen = m_prober.run(m_guess, size, Search::of(m_guess, m_prober).limit);
    if (!seen.defects.empty()) {
        m_guess.caveats["size"] =
            "Keep its size a power of two. At an odd size, the simulator finds this: " + seen.defects.front().located();
    }
    m_takesAnySize = seen.defects.empty() && m_learner->foresaw(seen);
}

int KernelStudy::degree() const {
    int highest = std::max(m_guess.spannedDimensions(), 1) * m_guess.global[0].sizePower;
    if (m_sizes) {
        highest = std::max(m_guess.spansGroups() ? highest : 1, m_sizes->instructions.degree());
        for (const Formula& extent : m_sizes->extents)
            highest = std::max(highest, extent.degree());
    }
    // An image has the size on each side, even if the launch is a single row.
    for (std::size_t index = 0; index < m_guess.kernel.parameters.size(); ++index) {
        if (m_guess.kernel.parameters[index].kind == KernelParameter::Kind::Image)
            highest = std::max(highest, static_cast<int>(m_guess.sidesOfImage(index).size()));
    }
    return highest;
}

void KernelStudy::fitBeside(int othersDegree) {
    const bool takesImages =
        std::ranges::count(m_guess.kernel.parameters, KernelParameter::Kind::Image, &KernelParameter::kind) > 0;
    m_sizePower = 2 * degree() <= othersDegree && !takesImages ? 2 : 1;
}

std::optional<double> KernelStudy::sizeOfFault() const {
    if (!m_faultyProbeSize)
        return std::nullopt;
    return std::exp2(std::ceil(std::log2(*m_faultyProbeSize) / m_sizePower));
}

bool KernelStudy::isLargeEnough(double size) const {
    const std::vector<DraftParameter> parameters = groupParametersOf(m_guess);
    const double side = parameters.empty() ? m_guess.longestReach() : parameters[0].preset;
    return !m_guess.spansGroups() || m_guess.global[0].at({ownSize(size)}) >= side;
}

bool KernelStudy::isSmallEnough(double size) const {
    const bool isCpu = m_device.kind == DeviceKind::Cpu;
    const Scale scale = m_guess.at(ownSize(size));
    double items = 1;
    for (std::size_t along = 0; along < m_guess.global.size(); ++along)
        items *=
            m_guess.spansAlong(along) ? m_guess.itemsAlong(along).at(scale) : static_cast<double>(m_guess.local[along]);
    if ((m_limit && scale.size > m_limit->largest) || scale.size >= m_tooCostlySize)
        return false;
    if (!m_sizes)
        return !m_isTooLong || (items <= (isCpu ? 0x1p12 : 0x1p16) && scale.size <= 0x1p12);
    for (std::size_t index = 0; index < m_sizes->extents.size(); ++index) {
        const double extent = m_sizes->extents[index].at(scale);
        const KernelParameter& parameter = m_guess.kernel.parameters[index];
        const bool isLocal = parameter.kind == KernelParameter::Kind::Local;
        const double bytes = isLocal ? extent : extent * m_guess.elementBytes(index);
        // The first two are the least that OpenCL grants.
        if (bytes > (isLocal ? 0x1p15 : (parameter.inConstantMemory ? 0x1p16 : (isCpu ? 0x1p27 : 0x1p29))))
            return false;
    }
    return isAffordable(std::max(m_sizes->instructions.at(scale), m_sizes->flops ? m_sizes->flops->at(scale) / 16 : 0),
                        items);
}

bool KernelStudy::isAffordable(double instructions, double items) const {
    return m_device.kind == DeviceKind::Cpu ? instructions < 2e9 : instructions < 2e11 && instructions / items < 2e7;
}

void KernelStudy::confirm(const DraftParameter& size, const Tracer& trace) {
    if (!m_learner)
        return;
    m_prober.use(trace);
    const Probe smallest = m_learner->confirmAt(ownSize(size.values.front()), false);
    const Probe& largest = m_learner->confirmAt(ownSize(size.values.back()), true);
    // A smaller size only makes a race harder to see.
    const auto outgrows = [&](const Probe& probe) {
        return !probe.defects.empty() && !probe.has(Defect::Kind::Race) && !m_guess.isDueToLuck(probe.defects.front());
    };
    constexpr double leastUsefulSize = 64;
    if (outgrows(largest) && smallest.defects.empty())
        m_limit = SizeLimit{ownSize(size.values.end()[-2]), largest.defects.front()};
    else if (const double sound = m_learner->largestSoundSize();
             outgrows(smallest) && sound >= leastUsefulSize && sound < smallest.size)
        m_limit = SizeLimit{sound, smallest.defects.front()};
    // The formula has some room of its own, so only a far higher count speaks against it.
    constexpr double room = 2;
    if (!isAffordable(largest.leastInstructions() / room, largest.workItems))
        m_tooCostlySize = largest.size;
    m_sizes = m_learner->sizes();
}

DraftKernel KernelStudy::conclude() const {
    DraftKernel kernel = draftOf(m_guess, m_sizes, m_sizePower);
    if (!m_notSimulated.empty()) {
        kernel.remark = m_notSimulated +
                        " So the launch is drafted from the kernel's signature alone, and no work is declared. "
                        "Check each count before you run it, and give 'bytes' or 'flops' to see a rate.";
    }
    if (m_sharedTheBudget) {
        kernel.remark += fmt::format(
            " Or draft it alone, with --kernel {}, which gives it more of the simulator's time.", m_guess.kernel.name);
    }
    if (m_limit && kernel.remark.empty()) {
        kernel.remark = fmt::format("Its size must not pass {}, because beyond that the simulator finds this: {}",
                                    m_limit->largest, m_limit->beyond.located());
    }
    return kernel;
}

double KernelStudy::ownSize(double size) const {
    return std::pow(size, m_sizePower);
}

} // namespace ks
