#include "core/scenario/step_planner.h"

#include "core/model/overloaded.h"
#include "core/model/units.h"
#include "core/scenario/data_file.h"
#include "core/scenario/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

// The buffers and their fills. step_planner.cpp has the launches.
namespace ks {
namespace {

/// FNV-1a, so that a buffer's random contents are the same on every machine.
std::uint32_t seedOf(std::string_view name) {
    std::uint32_t hash = 2166136261U;
    for (const char letter : name)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    return hash;
}

} // namespace

DataFill StepPlanner::data(const FileSpec& spec, const BufferPlan& target) const {
    const std::string name = m_scope.expand(spec.name);
    if (m_scenario.folder.empty()) {
        throw ProblemError({fmt::format("The data file '{}' is not here.", name),
                            "Open the experiment from its folder.", spec.name.where});
    }
    DataFill read = readDataFile(std::filesystem::path(m_scenario.folder) / name, target.type);
    if (const std::uint64_t count = read.bytes->size() / target.type.bytes();
        target.count != 0 && count != target.count) {
        throw Refused(fmt::format("{} holds {} elements, and '{}' has {}.", name,
                                  formatCount(static_cast<double>(count)), target.name,
                                  formatCount(static_cast<double>(target.count))));
    }
    return read;
}

Fill StepPlanner::fill(const FillSpec& spec, const BufferPlan& target) {
    const ScalarType element = target.type.scalar;
    const auto random = [&](const RandomSpec& range) -> Fill {
        if (!range.high)
            return RandomFill{seedOf(target.name), 0, isFloating(element) ? 1.0 : 0.0};
        const RandomFill planned{seedOf(target.name), range.low ? m_scope.evaluate(*range.low) : 0,
                                 m_scope.evaluate(*range.high)};
        const double top = isFloating(element) ? planned.high : planned.high - 1;
        if (!(planned.low < planned.high) || !encodeScalar(element, planned.low) || !encodeScalar(element, top) ||
            (!isFloating(element) && std::max(-planned.low, planned.high) > limits::exactWhole)) {
            throw Refused(fmt::format("'{}' cannot hold random {} values from {} to {}.", target.name,
                                      toString(element), planned.low, planned.high));
        }
        return planned;
    };
    return std::visit(
        Overloaded{random, [](NoFill none) -> Fill { return none; }, [](IotaFill iota) -> Fill { return iota; },
                   [&](const Expression& constant) -> Fill { return ConstantFill{scalar(element, constant)}; },
                   [&](const KernelSpec& kernel) -> Fill { return launch(kernel, &target); },
                   [&](const FileSpec& file) -> Fill { return data(file, target); }},
        spec);
}

BufferPlan StepPlanner::buffer(const Template& name) {
    const std::string wanted = m_scope.expand(name);
    if (const auto known = std::ranges::find(m_buffers, wanted, &BufferPlan::name); known != m_buffers.end())
        return *known;

    const auto spec = std::ranges::find(m_scenario.buffers, wanted, &BufferSpec::name);
    if (spec == m_scenario.buffers.end())
        throw ProblemError({fmt::format("There is no buffer '{}'.", wanted), "Add it under [buffers].", name.where});
    BufferPlan planned{.name = wanted,
                       .type = elementTypeOf(m_scope, spec->type),

                       .memory = spec->memory,
                       .reset = spec->reset,
                       .normalised = spec->normalised};
    double count = 1;
    for (const Expression& side : spec->sides) {
        const std::uint64_t extent = size(side);
        count *= static_cast<double>(extent);
        if (spec->sides.size() > 1)
            planned.image.push_back(extent);
    }
    if (count > limits::exactWhole)
        throw Refused(fmt::format("'{}' has more than 2^53 elements.", wanted));
    planned.count = spec->sides.empty() ? 0 : static_cast<std::uint64_t>(count);
    planned.fill = fill(spec->fill, planned);
    if (spec->sides.empty())
        planned.count = std::get<DataFill>(planned.fill).bytes->size() / planned.type.bytes();
    return m_buffers.emplace_back(std::move(planned));
}

} // namespace ks
