#include "core/lesson/diagram.h"

#include "core/lesson/lesson_blocks.h"
#include "core/scenario/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

constexpr double mostSources = 128;
constexpr double mostTargets = 512;

void defineFocus(Scope& scope, const Scenario& scenario, const Focus& focus) {
    Parameter variant{{.name = "variant"}};
    for (const Variant& one : scenario.variants) {
        // The scope takes only such names as flags.
        std::string flag = one.info.name;
        std::ranges::replace(flag, '-', '_');
        if (isIdentifier('_' + flag))
            variant.info.choices.push_back(one.info.name);
    }
    if (variant.info.isChoice())
        scope.define(variant, focus.variant);
    for (const Parameter& parameter : scenario.parameters)
        scope.define(parameter, focus.settings.at(parameter.info.name));
}

} // namespace

DiagramSpec readDiagram(std::span<const BlockLine> lines, const SourceLocation& opening) {
    requireKeys(lines, {"above", "below", "sources", "targets", "first", "span", "colour", "source-box", "target-box"},
                {"let", "caption"});
    DiagramSpec spec;
    for (const BlockLine& line : lines) {
        if (line.key == "above" || line.key == "below") {
            (line.key == "above" ? spec.sourceLabel : spec.targetLabel) = {line.text, line.where};
        } else if (line.key == "let") {
            if (!isIdentifier(line.qualifier))
                throw line.mistake(fmt::format("'{}' is not a name.", line.qualifier), "Write 'let NAME: EXPRESSION'.");
            spec.values.push_back({line.qualifier, {line.text, line.where}});
        } else if (line.key == "caption") {
            ConditionalCaption& caption =
                spec.captions.emplace_back(ConditionalCaption{.text = {line.text, line.where}});
            if (line.qualifier.starts_with("if "))
                caption.condition = {line.qualifier.substr(3), line.where};
            else if (!line.qualifier.empty())
                throw line.mistake("This is not a condition.", "Write 'caption if EXPRESSION: TEXT'.");
        } else {
            spec.shape[line.key] = {line.text, line.where};
        }
    }
    for (const char* key : {"sources", "targets", "first"}) {
        if (!spec.shape.contains(key))
            throw ProblemError({fmt::format("The diagram has no '{}'.", key), "Add that line.", opening});
    }
    return spec;
}

std::vector<std::size_t> Diagram::touches() const {
    std::vector<std::size_t> counts(targets);
    for (const Source& source : sources) {
        for (std::size_t target = source.first; target < source.first + source.span; ++target)
            ++counts[target];
    }
    return counts;
}

Diagram diagramAt(const DiagramSpec& spec, const Scenario& scenario, const DeviceInfo& device, const Focus& focus) {
    Scope scope(device);
    defineFocus(scope, scenario, focus);
    const auto visit = [&](std::size_t source) {
        scope.define("i", static_cast<double>(source));
        for (const NamedExpression& named : spec.values)
            scope.define(named.name, scope.evaluate(named.expression));
    };
    const auto number = [&](std::string_view key, double otherwise) {
        const auto found = spec.shape.find(key);
        const double value = found == spec.shape.end() ? otherwise : std::floor(scope.evaluate(found->second));
        if (!std::isfinite(value))
            throw ProblemError({"This is not a finite number.", "Look for a division by zero.", found->second.where});
        return value;
    };
    const auto count = [&](std::string_view key, double otherwise, double least, double most) {
        return static_cast<std::size_t>(std::clamp(number(key, otherwise), least, most));
    };

    visit(0);
    Diagram diagram{.sourceLabel = scope.expand(spec.sourceLabel),
                    .targetLabel = scope.expand(spec.targetLabel),
                    .sources = std::vector<Diagram::Source>(count("sources", 1, 1, mostSources)),
                    .targets = count("targets", 1, 1, mostTargets),
                    .sourcesPerBox = count("source-box", 0, 0, mostSources),
                    .targetsPerBox = count("target-box", 0, 0, mostTargets)};
    for (const ConditionalCaption& caption : spec.captions) {
        // Those that do not apply are worked out too, so that a mistake shows at any setting.
        const std::string text = scope.expand(caption.text);
        if ((!caption.condition || scope.evaluate(*caption.condition) != 0) && diagram.caption.empty())
            diagram.caption = text;
    }
    const auto targets = static_cast<double>(diagram.targets);
    for (std::size_t index = 0; index < diagram.sources.size(); ++index) {
        visit(index);
        const double first = number("first", 0);
        const bool idle = first < 0 || first >= targets;
        diagram.sources[index] = {idle ? 0 : static_cast<std::size_t>(first),
                                  count("span", 1, 0, idle ? 0 : targets - first), count("colour", 0, 0, mostSources)};
    }
    return diagram;
}

} // namespace ks
