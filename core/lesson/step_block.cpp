#include "core/lesson/lesson_blocks.h"

#include "core/model/text.h"
#include "core/model/units.h"
#include "core/scenario/parameters.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

/// What stands before and after the first `word`, which is written with a space on each side.
std::pair<std::string_view, std::string_view> aroundWord(std::string_view text, std::string_view word) {
    const std::size_t at = text.find(fmt::format(" {} ", word));
    if (at == std::string_view::npos)
        return {trimmed(text), {}};
    return {trimmed(text.substr(0, at)), trimmed(text.substr(at + word.size() + 2))};
}

Place placeFrom(const Parameter& parameter, std::string_view text) {
    using enum Place::Kind;
    if (std::ranges::count(parameter.info.choices, text) == 0) {
        for (const auto& [word, kind] :
             {std::pair("first", First), {"last", Last}, {"best", Best}, {"worst", Worst}, {"widest", Widest}}) {
            if (text == word)
                return {kind};
        }
    }
    return {Nearest, parseValue(parameter, text)};
}

void readSettings(const Scenario& scenario, const BlockLine& line, LessonStep& step) {
    for (const std::string& assignment : split(line.text, ',')) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos || assignment.rfind('=') != equals) {
            throw line.mistake(fmt::format("'{}' is not one setting.", trimmed(assignment)),
                               "Write 'set: NAME=VALUE, NAME=VALUE', with no separator between thousands.");
        }
        const Parameter& parameter = scenario.parameter(trimmed(assignment.substr(0, equals)));
        const Place place = placeFrom(parameter, trimmed(std::string_view(assignment).substr(equals + 1)));
        if (place.kind > Place::Kind::Last)
            throw line.mistake("That place is only known after measuring.", "Use it in 'compare'.");
        if (!step.settings.emplace(parameter.info.name, place).second)
            throw line.mistake(fmt::format("'{}' is set twice.", parameter.info.name), "Keep one.");
    }
}

Contrast readContrast(const Scenario& scenario, const BlockLine& line, const std::string& swept) {
    const auto sideOf = [&](std::string_view text) {
        const auto [variant, place] = aroundWord(text, "at");
        return Side{scenario.variant(variant).info.name,
                    place.empty() ? Place{} : placeFrom(scenario.parameter(swept), place)};
    };
    constexpr const char* form = "Write 'compare: VARIANT at VALUE with VARIANT at VALUE'; 'at VALUE' may be left out.";
    const auto [subject, against] = aroundWord(line.text, "with");
    if (against.empty())
        throw line.mistake("A comparison needs 'with'.", form);
    Contrast contrast{sideOf(subject), sideOf(against)};
    const Place::Kind other = contrast.against.place.kind;
    if (contrast.subject.variant == contrast.against.variant && other == Place::Kind::Cursor)
        throw line.mistake("This compares a point with itself.", form);
    if (other == Place::Kind::Widest ||
        (contrast.subject.place.kind == Place::Kind::Widest && other != Place::Kind::Cursor))
        throw line.mistake("'widest' names the place of both sides.", "Write 'compare: A at widest with B'.");
    return contrast;
}

void addBand(const BlockLine& line, const LessonStep& step, std::vector<Band>& bands) {
    Band band{.text = line.text};
    if (!line.qualifier.empty()) {
        constexpr std::string_view word = "under ";
        if (line.qualifier.starts_with(word))
            band.under = parseQuantity(line.qualifier.substr(word.size()));
        if (band.under.value_or(0) <= 0) {
            throw line.mistake(fmt::format("'{}' is not a limit.", line.qualifier),
                               fmt::format("Write '{} under 1.5: TEXT', with a decimal point.", line.key));
        }
    }
    if (!step.contrast && (band.under || line.key == "guess"))
        throw line.mistake("There is no speed-up to judge this by.", "Add a 'compare' line to the step.");
    if (!bands.empty() && (!bands.back().under || (band.under && *band.under <= *bands.back().under)))
        throw line.mistake("This line could never apply.", "Let the limits rise, and put the line without one last.");
    bands.push_back(std::move(band));
}

void requireRemarkNames(const BlockLine& line) {
    const std::vector<std::string> parts = split(line.text, '{');
    for (const std::string& part : std::span(parts).subspan(1)) {
        const std::string name = part.substr(0, part.find('}'));
        if (name != part && std::ranges::count(remarkNames, name) == 0)
            throw line.mistake(fmt::format("Unknown name '{}'.", name), suggestion(name, remarkNames));
    }
}

Figure figureFrom(const BlockLine& line) {
    const std::vector<std::string> names{"time", "bandwidth", "flops"};
    const auto found = std::ranges::find(names, line.text);
    if (found == names.end())
        throw line.mistake(fmt::format("Unknown figure '{}'.", line.text), suggestion(line.text, names));
    return static_cast<Figure>(found - names.begin());
}

void readStepLine(const Scenario& scenario, const BlockLine& line, LessonStep& step) {
    if (line.key == "sweep") {
        step.swept = scenario.parameter(line.text).info.name;
    } else if (line.key == "set") {
        readSettings(scenario, line, step);
    } else if (line.key == "by") {
        step.figure = figureFrom(line);
    } else if (line.key == "compare") {
        step.contrast = readContrast(scenario, line, step.swept);
        step.variant = step.contrast->subject.variant;
    } else if (line.key == "variant") {
        step.variant = scenario.variant(line.text).info.name;
    } else if (line.key == "guess") {
        addBand(line, step, step.guesses);
    } else {
        requireRemarkNames(line);
        addBand(line, step, step.remarks);
    }
}

} // namespace

LessonStep readStep(const Scenario& scenario, std::span<const BlockLine> lines) {
    requireKeys(lines, {"sweep", "set", "by", "compare", "variant"}, {"guess", "say"});
    const std::string& first = scenario.finding.variant;
    LessonStep step{first.empty() ? scenario.variants.at(0).info.name : first, scenario.sweep};
    const BlockLine* lastGuess = nullptr;
    // Later keys rely on earlier ones, in whatever order they were written.
    for (const std::string_view key : {"sweep", "set", "by", "compare", "variant", "guess", "say"}) {
        for (const BlockLine& line : lines) {
            if (line.key != key)
                continue;
            try {
                readStepLine(scenario, line, step);
            } catch (const ProblemError& error) {
                throw line.mistake(error.problem().cause, error.problem().remedy);
            }
            lastGuess = key == "guess" ? &line : lastGuess;
        }
    }
    if (lastGuess && (step.guesses.size() < 2 || step.guesses.size() > mostGuesses || step.guesses.back().under))
        throw lastGuess->mistake("The guesses must cover every result.", "Give 2 to 9, the last without 'under'.");
    return step;
}

} // namespace ks
