#include "core/model/launch_plan.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace ks {

std::string withDefines(const ProgramPlan& program) {
    std::string text;
    for (const auto& [name, value] : program.defines)
        text.append("#define ").append(name).append(" ").append(value).append("\n");
    return text + program.source;
}

std::vector<ProgramPlan> ProgramPlan::units() const {
    std::vector<ProgramPlan> all{{file, source, defines, options}};
    for (const LinkedSource& other : linked)
        all.push_back({other.file, other.source, defines, other.options});
    return all;
}

double KernelLaunch::workItems() const {
    return std::accumulate(global.begin(), global.end(), 1.0, std::multiplies<double>());
}

double KernelLaunch::groupSize() const {
    return std::accumulate(local.begin(), local.end(), 1.0, std::multiplies<double>());
}

const BufferPlan& LaunchPlan::buffer(std::string_view name) const {
    const auto found = std::ranges::find(buffers, name, &BufferPlan::name);
    if (found == buffers.end())
        throw std::out_of_range("the plan has no buffer named " + std::string(name));
    return *found;
}

std::vector<const KernelLaunch*> LaunchPlan::kernelLaunches() const {
    std::vector<const KernelLaunch*> launches;
    const auto add = [&](const auto& holder) {
        if (const auto* launch = std::get_if<KernelLaunch>(&holder))
            launches.push_back(launch);
    };
    for (const Step& step : sequence.steps)
        add(step.action);
    if (const auto* reference = check ? std::get_if<Sequence>(&check->expected) : nullptr) {
        for (const Step& step : reference->steps)
            add(step.action);
    } else if (const auto* fill = check ? std::get_if<Fill>(&check->expected) : nullptr) {
        add(*fill);
    }
    for (const BufferPlan& planned : buffers)
        add(planned.fill);
    return launches;
}

std::vector<DataFill*> LaunchPlan::dataFills() {
    std::vector<DataFill*> fills;
    for (BufferPlan& planned : buffers) {
        if (auto* data = std::get_if<DataFill>(&planned.fill))
            fills.push_back(data);
    }
    if (auto* files = check ? std::get_if<ExpectedFiles>(&check->expected) : nullptr) {
        for (auto& [name, data] : *files)
            fills.push_back(&data);
    }
    return fills;
}

double LaunchPlan::footprintBytes() const {
    double total = 0;
    for (const BufferPlan& planned : buffers) {
        const bool checked = check && std::ranges::count(check->buffers, planned.name) > 0;
        total += static_cast<double>(planned.bytes()) * (checked ? 2 : 1) * (planned.image.empty() ? 1 : 2);
    }
    return total;
}

CheckPlan selfCheckOf(const LaunchPlan& plan, std::vector<std::string> buffers) {
    return {std::move(buffers), plan.sequence, editTolerance, std::nullopt, CheckBasis::Itself};
}

std::vector<std::string> buffersOf(const Step& step) {
    if (const auto* transfer = std::get_if<Transfer>(&step.action))
        return {transfer->from, transfer->to};
    std::vector<std::string> names;
    for (const Argument& argument : std::get<KernelLaunch>(step.action).arguments) {
        if (const auto* buffer = std::get_if<BufferArgument>(&argument))
            names.push_back(buffer->buffer);
    }
    return names;
}

double editToleranceFor(const std::vector<ScalarType>& results) {
    const auto has = [&](ScalarType type) { return std::ranges::count(results, type) > 0; };
    if (has(ScalarType::Half))
        return 2e-3;
    return has(ScalarType::Double) && !has(ScalarType::Float) ? 1e-9 : editTolerance;
}

} // namespace ks
