#include "core/authoring/drafting.h"

#include "core/authoring/draft_manifest.h"
#include "core/authoring/kernel_draft.h"
#include "core/authoring/kernel_source.h"
#include "core/authoring/kernel_study.h"
#include "core/authoring/simulator_pool.h"
#include "core/model/problem.h"
#include "core/model/text.h"
#include "core/scenario/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>

namespace ks {
namespace {

DraftParameter sizeParameter(std::deque<KernelStudy>& studies, int degree, const DeviceInfo& device) {
    const std::array<std::vector<double>, 4> stops{{{1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24},
                                                    {256, 512, 1024, 2048, 4096},
                                                    {32, 64, 128, 256},
                                                    {16, 32, 64}}};
    std::vector<double> values = stops.at(std::clamp(degree, 1, 4) - 1);
    const double preset = values[values.size() / 2];
    if (device.kind == DeviceKind::Cpu)
        values.resize(values.size() / 2 + 1);

    const auto isLargeEnough = [&](double size) {
        return std::ranges::all_of(studies, [&](const KernelStudy& study) { return study.isLargeEnough(size); });
    };
    const auto isSmallEnough = [&](double size) {
        return std::ranges::all_of(studies, [&](const KernelStudy& study) { return study.isSmallEnough(size); });
    };
    constexpr std::size_t leastStops = 2;
    const auto makeRoomFor = [&](double size) {
        for (KernelStudy& study : studies) {
            if (!study.isLargeEnough(size))
                study.keepProbedGroup();
        }
        return isLargeEnough(size);
    };
    while (!isSmallEnough(values.back()) && values.front() > 2 &&
           (values.size() > leastStops || makeRoomFor(values.front() / 2))) {
        values.pop_back();
        if (values.size() < leastStops)
            values.insert(values.begin(), values.front() / 2);
    }
    if (!isSmallEnough(2 * values.back()) && values.size() == leastStops)
        makeRoomFor(values.front());
    while (!isLargeEnough(values.front())) {
        values.erase(values.begin());
        if (values.size() < leastStops)
            values.push_back(2 * values.back());
    }
    DraftParameter size{"n", "Size", values, std::clamp(preset, values.front(), values.back())};
    // At a real size the simulator may see too little of a launch to find again a fault that is known.
    double smallest = values.front();
    for (const KernelStudy& study : studies)
        smallest = std::min(smallest, study.sizeOfFault().value_or(smallest));
    while (!isLargeEnough(smallest))
        smallest *= 2;
    if (smallest < values.front())
        size.values.insert(size.values.begin(), smallest);
    // Only a size that is no multiple of anything shows whether an edit handles the last elements.
    if (smallest >= 32 && smallest < size.preset && std::ranges::all_of(studies, &KernelStudy::takesAnySize))
        size.values.front() -= 1;
    return size;
}

/// A kernel that works at the first try needs little of the file's budget, which leaves more for the others.
void learnAll(std::deque<KernelStudy>& studies, SimulatorPool& simulators) {
    // At most about two seconds of simulation for the file, on two cores.
    constexpr double instructionsForAll = 6e6;
    constexpr double leastForAKernel = 4e5;
    const auto weightOf = [](const KernelStudy* study) { return study->looksHard() ? 6.0 : 1.0; };
    std::vector<KernelStudy*> queue;
    double weights = 0;
    for (KernelStudy& study : studies)
        weights += weightOf(queue.emplace_back(&study));
    std::ranges::stable_sort(queue, std::greater(), weightOf);
    simulators.forEach(queue.size(), [&](std::size_t index, const Tracer& own) {
        const double share = instructionsForAll * weightOf(queue[index]) / weights;
        queue[index]->learn(std::clamp(share, leastForAKernel, KernelStudy::mostBudget), own);
    });
}

/// A probe of the largest size may show that it is too large, which the small ones could not tell.
DraftParameter confirmedSizes(std::deque<KernelStudy>& studies, int degree, const DeviceInfo& device,
                              SimulatorPool& simulators) {
    constexpr int mostRounds = 3;
    DraftParameter size = sizeParameter(studies, degree, device);
    for (int round = 1;; ++round) {
        simulators.forEach(studies.size(),
                           [&](std::size_t index, const Tracer& own) { studies[index].confirm(size, own); });
        const double largest = size.values.back();
        if (round == mostRounds ||
            std::ranges::all_of(studies, [&](const KernelStudy& study) { return study.isSmallEnough(largest); }))
            return size;
        size = sizeParameter(studies, degree, device);
    }
}

/// All kernels of a file share one sweep, so one that soon outgrows the device leaves the others almost no work.
bool holdsOthersBack(const KernelStudy& study, const std::deque<KernelStudy>& studies, double largest) {
    constexpr double tinySize = 16;
    return largest <= tinySize && !study.isSmallEnough(2 * largest) &&
           std::ranges::any_of(studies, [&](const KernelStudy& other) { return other.isSmallEnough(8 * largest); });
}

std::vector<const KernelReport*> wantedKernels(const ProgramReport& report, const KernelFile& file) {
    std::vector<std::string> names;
    std::vector<const KernelReport*> wanted;
    for (const KernelReport& kernel : report.kernels) {
        names.push_back(kernel.name);
        if (file.kernels.empty() || std::ranges::count(file.kernels, kernel.name) > 0)
            wanted.push_back(&kernel);
    }
    for (const std::string& name : file.kernels) {
        if (std::ranges::count(names, name) == 0)
            throw ProblemError({fmt::format("There is no kernel '{}'.", name), suggestion(name, names), {file.path}});
    }
    if (wanted.size() > limits::namedItems) {
        throw ProblemError({fmt::format("The file has {} kernels, and an experiment takes {} at most.", wanted.size(),
                                        limits::namedItems),
                            "Choose the ones to measure with --kernel NAME.",
                            {file.path}});
    }
    if (wanted.empty()) {
        throw ProblemError({"There is no kernel in this file.",
                            "If its kernels stand behind an #ifdef, give the define as a build option: -DNAME.",
                            {file.path}});
    }
    return wanted;
}

/// Completes a draft that has only its source.
Draft withKernels(Draft draft, const BuiltSource& built, const KernelFile& file, const DeviceInfo& device,
                  const Tracer& trace, const SimulatorFactory& makeSimulator) {
    const std::vector<const KernelReport*> kernels = wantedKernels(built.report, file);
    if (kernels.size() == 1)
        draft.title = kernels.front()->name;

    std::deque<KernelStudy> studies;
    for (const KernelReport* kernel : kernels)
        studies.emplace_back(built, *kernel, device);
    // Each study has its own budget, so the result does not depend on which thread takes it.
    SimulatorPool simulators(trace, makeSimulator);
    simulators.forEach(studies.size(), [&](std::size_t index, const Tracer& own) { studies[index].look(own); });
    learnAll(studies, simulators);
    int highest = 1;
    for (const KernelStudy& study : studies)
        highest = std::max(highest, study.degree());
    for (KernelStudy& study : studies)
        study.fitBeside(highest);
    draft.parameters.push_back(confirmedSizes(studies, highest, device, simulators));
    for (const KernelStudy& study : studies) {
        std::string& remark = draft.kernels.emplace_back(study.conclude()).remark;
        if (const double largest = draft.parameters.front().values.back(); holdsOthersBack(study, studies, largest)) {
            remark +=
                fmt::format("{}Because of this kernel, the whole file's sweep ends at {}. To measure the others at "
                            "larger sizes, choose them with --kernel.",
                            remark.empty() ? "" : " ", largest);
        }
        for (const DraftParameter& parameter : groupParametersOf(study.guess())) {
            const auto known = std::ranges::find(draft.parameters, parameter.name, &DraftParameter::name);
            if (known == draft.parameters.end())
                draft.parameters.push_back(parameter);
            else if (parameter.values.size() < known->values.size())
                *known = parameter;
        }
    }
    leaveOutKernelsWithoutRoom(draft);
    return draft;
}

bool haveSameKernels(const BuiltSource& left, const BuiltSource& right) {
    const auto signature = [](const KernelReport& one) {
        return std::tie(one.name, one.parameters, one.requiredGroup);
    };
    return left.program == right.program &&
           std::ranges::is_permutation(left.report.kernels, right.report.kernels, {}, signature, signature);
}

} // namespace

Draft draftFrom(const KernelFile& file, const DeviceInfo& device, const Compiler& compile, const Tracer& trace,
                const SimulatorFactory& makeSimulator) {
    Draft bare;
    const ProgramPlan source = gatherSource(file, bare);
    // A driver's first build can take as long as all the probes. So they start from what the simulator's compiler
    // makes of the file, and are repeated only if the driver sees other kernels.
    auto early = std::async(std::launch::async, [&]() -> std::optional<std::pair<BuiltSource, Draft>> {
        try {
            const SimulatorCalls own = makeSimulator();
            const BuiltSource built = buildWithGuesses(source, file, device, own.compile);
            return std::pair(built, withKernels(bare, built, file, device, own.trace, makeSimulator));
        } catch (const ProblemError&) {
            return std::nullopt;
        }
    });
    const BuiltSource built = buildWithGuesses(source, file, device, compile);
    if (auto drafted = early.get(); drafted && haveSameKernels(drafted->first, built))
        return std::move(drafted->second);
    return withKernels(bare, built, file, device, trace, makeSimulator);
}

} // namespace ks
