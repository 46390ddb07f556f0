#include "core/authoring/drafting.h"

#include "core/authoring/argument_guesses.h"
#include "core/authoring/define_guesses.h"
#include "core/authoring/kernel_source.h"
#include "core/authoring/name_guesses.h"
#include "core/language/preprocessor.h"
#include "core/model/problem.h"
#include "core/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Guesses one kernel's launch, for a given meaning of the size.
class KernelDrafter {
public:
    KernelDrafter(const BuiltSource& built, const KernelReport& kernel, const DeviceInfo& device, Polynomial size)
        : m_built(built), m_kernel(kernel), m_device(device), m_size(std::move(size)), m_draft{kernel.name} {
        // Each look at the source tells more: the dimensions, then the guards and indices, then the extents.
        m_launch.global.fill(m_size);
        m_launch.local.fill(Polynomial::symbol("group"));
        trace(false);
        chooseShape();
        trace(false);
        for (unsigned d = 0; d < m_use.dimensions; ++d) {
            if (m_use.guardedItems.at(d).degree() > m_size.degree())
                m_launch.global.at(d) = m_use.guardedItems.at(d).leadingTerm();
        }
        roundUpToGroups();
        trace(true);
    }

    /// The power of the size that its work and its buffers grow with.
    [[nodiscard]] int degree() const {
        int highest = (m_launch.global[0] * m_launch.global[1] * m_launch.global[2] * m_use.passes).degree();
        for (const ParameterUse& use : m_use.parameters)
            highest = std::max(highest, use.extentBytes.degree());
        return highest;
    }

    /// The size at which the launch is one work-group wide.
    [[nodiscard]] double leastSize() const {
        const double side = m_launch.local[0].constant().value_or(m_parameters.empty() ? 1 : m_parameters[0].preset);
        return m_launch.global[0].degree() == 0 ? 1 : std::pow(side, 1.0 / m_launch.global[0].degree());
    }

    [[nodiscard]] const DraftKernel& draft() const { return m_draft; }
    [[nodiscard]] const std::vector<DraftParameter>& parameters() const { return m_parameters; }

private:
    void trace(bool describes) {
        ProgramPlan program = m_built.program;
        std::map<std::string, std::string> written = program.defines;
        for (const std::string& name : m_built.numbers) {
            const Polynomial value = defineValue(name, m_size, m_launch.local[0]);
            written[name] = value.text();
            program.defines[name] = value.constant() ? value.text() : symbolic(value);
        }
        m_source = preprocess(program, m_device);
        const TypeTable types(m_source.tokens);
        const ArgumentGuesser guesser(m_kernel, m_source.tokens, types, m_size, m_launch.local[0]);
        m_launch.values = guesser.values(describes ? &m_use : nullptr);
        m_use = traceKernel(m_source.tokens, types, m_kernel, m_launch);
        if (!describes)
            return;
        guesser.describe(m_use, m_launch, m_draft);
        for (const auto& [name, value] : written)
            m_draft.defines += fmt::format("{}{}={}", m_draft.defines.empty() ? "" : ", ", name, value);
    }

    /// In the form that traceKernel reads.
    static std::string symbolic(const Polynomial& value) {
        if (value.degree() == 0)
            return fmt::format("{}_{}", trialGroup, value.text());
        return '(' + joined(std::vector(value.degree(), fmt::format("{}_{}", trialSize, sizeSymbol)), " * ") + ')';
    }

    /// The side of the group that the source was written for, if it says.
    [[nodiscard]] std::optional<double> statedGroupSide() const {
        const double most = std::pow(1024.0, 1.0 / m_use.dimensions);
        for (const auto& [name, value] : m_source.constants) {
            if (namesGroupSize(name) && value > 1 && static_cast<double>(value) <= most &&
                !m_built.program.defines.contains(name))
                return value;
        }
        const double usual = std::array{256.0, 16.0, 4.0}.at(m_use.dimensions - 1);
        return m_use.localArrayExtent ? std::optional(std::min(usual, std::exp2(std::ilogb(*m_use.localArrayExtent))))
                                      : std::nullopt;
    }

    Polynomial addParameter(DraftParameter parameter) {
        return Polynomial::symbol(m_parameters.emplace_back(std::move(parameter)).name);
    }

    void chooseShape() {
        const bool groupIsOurs = std::ranges::any_of(m_built.numbers, namesGroupSize);
        const bool isDemanded = m_kernel.requiredGroup[0] != 0 && !groupIsOurs;
        const std::optional<double> stated = m_use.cooperates && !groupIsOurs ? statedGroupSide() : std::nullopt;
        for (unsigned d = m_use.dimensions; d < 3 && isDemanded; ++d)
            m_use.dimensions = m_kernel.requiredGroup.at(d) > 1 ? d + 1 : m_use.dimensions;
        m_dimensions = m_use.dimensions;

        if (!m_use.readsIds && !isDemanded) {
            m_launch.local.fill(1);
        } else if (isDemanded) {
            std::ranges::transform(m_kernel.requiredGroup, m_launch.local.begin(),
                                   [](auto side) { return static_cast<double>(side); });
        } else if (stated) {
            m_launch.local.fill(*stated);
        } else if (m_dimensions == 1) {
            m_launch.local.fill(addParameter({"group", "Work-group size", {32, 64, 128, 256}, 128}));
        } else if (m_use.cooperates || groupIsOurs) {
            m_launch.local.fill(m_dimensions == 2 ? addParameter({"side", "Work-group side", {4, 8, 16, 32}, 16})
                                                  : addParameter({"edge", "Work-group edge", {2, 4, 8}, 4}));
        } else {
            m_launch.local = {addParameter({"group_x", "Work-group width", {8, 16, 32, 64}, 32}),
                              addParameter({"group_y", "Work-group height", {1, 2, 4, 8, 16}, 4}), 1};
        }
        // Further groups would all do the same.
        if (!m_use.spansGroups)
            m_launch.global = m_launch.local;
        for (unsigned d = m_dimensions; d < 3; ++d)
            m_launch.global.at(d) = m_launch.local.at(d) = 1;
    }

    void roundUpToGroups() {
        std::vector<std::string> global;
        std::vector<std::string> local;
        for (unsigned d = 0; d < m_dimensions; ++d) {
            Polynomial& items = m_launch.global.at(d);
            const double side = m_launch.local.at(d).constant().value_or(1);
            const bool divides = items == side || std::exp2(std::ilogb(side)) == side;
            local.push_back(m_launch.local.at(d).text());
            global.push_back(divides ? items.text() : fmt::format("round_up({}, {})", items.text(), side));
            items = items + (divides ? 0 : side);
        }
        m_draft.global = joined(global);
        m_draft.local = joined(local);
    }

    const BuiltSource& m_built;
    const KernelReport& m_kernel;
    const DeviceInfo& m_device;
    Polynomial m_size;
    DraftKernel m_draft;
    std::vector<DraftParameter> m_parameters;
    Preprocessed m_source;
    ImaginedLaunch m_launch;
    KernelUse m_use;
    unsigned m_dimensions = 1;
};

/// Stops at which a launch takes well under a second.
DraftParameter sizeParameter(int degree, const DeviceInfo& device) {
    DraftParameter size{std::string(sizeSymbol), "Size"};
    const std::array<std::vector<double>, 4> stops{{{1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24},
                                                    {256, 512, 1024, 2048, 4096},
                                                    {32, 64, 128, 256},
                                                    {16, 32, 64}}};
    size.values = stops.at(std::clamp(degree, 1, 4) - 1);
    size.preset = size.values[size.values.size() / 2];
    if (device.kind == DeviceKind::Cpu)
        size.values.resize(size.values.size() / 2 + 1);
    return size;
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
    if (wanted.empty()) {
        throw ProblemError({"There is no kernel in this file.",
                            "If its kernels stand behind an #ifdef, give the define as a build option: -DNAME.",
                            {file.path}});
    }
    return wanted;
}

} // namespace

Draft draftFrom(const KernelFile& file, const DeviceInfo& device, const Compiler& compile) {
    Draft draft;
    const BuiltSource built = buildWithGuesses(gatherSource(file, draft), file, device, compile);
    const std::vector<const KernelReport*> kernels = wantedKernels(built.report, file);

    const Polynomial n = Polynomial::symbol(sizeSymbol);
    std::vector<int> degrees;
    degrees.reserve(kernels.size());
    for (const KernelReport* kernel : kernels)
        degrees.push_back(std::max(KernelDrafter(built, *kernel, device, n).degree(), 1));
    const int highest = std::ranges::max(degrees);
    draft.parameters.push_back(sizeParameter(highest, device));
    if (kernels.size() == 1)
        draft.title = kernels.front()->name;

    for (std::size_t i = 0; i < kernels.size(); ++i) {
        // Beside a kernel over a square, one over a line gets as many elements.
        const KernelDrafter drafter(built, *kernels[i], device, 2 * degrees[i] <= highest ? n * n : n);
        draft.kernels.push_back(drafter.draft());
        for (DraftParameter& size = draft.parameters.front(); size.values.front() < drafter.leastSize();) {
            size.preset = std::max(size.preset, 2 * size.values.front());
            size.values.erase(size.values.begin());
            if (size.values.size() < 2)
                size.values.push_back(2 * size.values.back());
        }
        for (const DraftParameter& parameter : drafter.parameters()) {
            if (std::ranges::count(draft.parameters, parameter.name, &DraftParameter::name) == 0)
                draft.parameters.push_back(parameter);
        }
    }
    return draft;
}

} // namespace ks
