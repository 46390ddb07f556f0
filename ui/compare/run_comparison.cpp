#include "ui/compare/run_comparison.h"

#include "core/listing/text_diff.h"
#include "core/model/units.h"
#include "core/report/comparison_text.h"
#include "core/scenario/original.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <algorithm>
#include <numeric>

namespace ks::ui {
namespace {

const PointResult* bestOfRun(const Run& run) {
    std::vector<const PointResult*> points;
    points.reserve(run.points.size());
    for (const PointResult& point : run.points)
        points.push_back(&point);
    return fastestOf(run.experiment, points);
}

/// What is measured: not the lesson, and not the copies that an edit brings with it.
TextFiles sourcesOf(const Run& run) {
    TextFiles sources;
    for (const auto& [name, bytes] : run.files) {
        if (name != lessonFileName && !name.starts_with(originalFolder))
            sources[name] = decodeText(bytes);
    }
    return sources;
}

std::string diffOf(TextFiles before, TextFiles after) {
    for (const auto& [name, text] : before)
        after.try_emplace(name);
    std::string diff;
    for (const auto& [name, text] : after)
        diff += unifiedDiff(name, before[name], text);
    return diff;
}

/// For each run, "first version" or "edit 2", in the order in which the versions were measured. Empty if there is one.
std::vector<QString> versionNames(const std::vector<ComparedRun>& entries) {
    std::vector<std::size_t> byTime(entries.size());
    std::iota(byTime.begin(), byTime.end(), 0);
    std::ranges::stable_sort(byTime, {}, [&](std::size_t index) { return entries[index].saved->run.started; });
    std::vector<TextFiles> versions;
    std::vector<QString> names(entries.size());
    for (const std::size_t index : byTime) {
        const Run& run = entries[index].saved->run;
        // A recording's sources are those of the release that made it.
        if (run.device.isRecording)
            continue;
        const TextFiles sources = sourcesOf(run);
        const auto version = std::ranges::find(versions, sources) - versions.begin();
        if (version == std::ssize(versions))
            versions.push_back(sources);
        names[index] = version == 0 ? "first version" : QString("edit %1").arg(version);
    }
    return versions.size() > 1 ? names : std::vector<QString>(entries.size());
}

/// The settings that all runs with the first one's label share.
Settings commonSettings(const std::vector<ComparedRun>& entries) {
    const SavedRun& first = *entries.front().saved;
    Settings common = first.focus.settings;
    for (const ComparedRun& entry : entries) {
        if (entry.saved->label() != first.label())
            continue;
        std::erase_if(
            common, [&](const auto& setting) { return std::ranges::count(entry.saved->focus.settings, setting) == 0; });
    }
    return common;
}

/// By what differs between the runs, and failing that by a number.
void nameApart(std::vector<ComparedRun>& entries) {
    const SavedRun& first = *entries.front().saved;
    const auto varies = [&](const auto& part) {
        return std::ranges::any_of(
            entries, [&](const ComparedRun& one) { return part(one.saved->run.device) != part(first.run.device); });
    };
    const bool devicesVary = varies([](const DeviceInfo& device) { return device.name; });
    const bool driversVary = varies([](const DeviceInfo& device) { return device.driver; });
    const std::vector<QString> versions = versionNames(entries);
    const Settings common = commonSettings(entries);
    std::map<QString, int> uses;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const SavedRun& saved = *entries[index].saved;
        Settings fixed = saved.focus.settings;
        for (const std::string& swept : saved.run.swept)
            fixed.erase(swept);
        QStringList parts{toQt(devicesVary ? saved.label() : saved.name), versions[index]};
        if (driversVary && !devicesVary)
            parts << "driver " + toQt(saved.run.device.driver);
        if (saved.label() == first.label())
            parts << describeSettings(saved.run.experiment, fixed, common);
        if (saved.run.options.cache == CacheState::Cold)
            parts << nameOf(CacheState::Cold);
        parts.removeAll({});
        QString& name = entries[index].name = parts.isEmpty() ? toQt(saved.label()) : parts.join(", ");
        if (const int use = ++uses[name]; use > 1)
            name += QString(" #%1").arg(use);
    }
}

} // namespace

RunComparison::RunComparison(std::span<const SavedRunPtr> runs) {
    if (runs.empty())
        return;
    const SavedRun& first = *runs.front();
    for (const SavedRunPtr& saved : runs) {
        const bool curves = first.run.swept.size() <= 1 && saved->run.swept.size() <= 1;
        const Matching matching = curves ? Matching::AlongAxis : matchingFor(first.run, saved->run);
        m_entries.push_back({saved, {}, compareRuns(first, *saved, matching), bestOfRun(saved->run)});
    }
    nameApart(m_entries);
    if (const PointResult* best = m_entries.front().best)
        m_rate = speedFigureOf(first.run.experiment, *best);

    m_ranking.resize(runs.size());
    std::iota(m_ranking.begin(), m_ranking.end(), 0);
    std::ranges::stable_sort(m_ranking, std::greater(), [this](std::size_t index) {
        const PointResult* best = m_entries[index].best;
        const std::optional<Estimate> figure = best ? figureOf(*best, m_rate) : std::nullopt;
        if (!figure)
            return 0.0;
        return m_rate == Figure::Time ? 1 / figure->median : figure->median;
    });
}

QStringList RunComparison::columns() {
    return {
        "Run", "Best setting", "Best", "Of peak", "Speed-up at the baseline's setting", "Share of its own best there"};
}

QStringList RunComparison::summaryOf(std::size_t index) const {
    const ComparedRun& entry = m_entries.at(index);
    const Run& run = entry.saved->run;
    QStringList cells{entry.name, "no point is ok", {}, {}, {}, {}};
    if (!entry.best)
        return cells;
    cells[1] = toQt(describePoint(run, *entry.best));
    if (const std::optional<Estimate> figure = figureOf(*entry.best, m_rate))
        cells[2] = toQt(formatFigure(figure->median, m_rate));
    if (const std::optional<Estimate> share = shareOfPeak(*entry.saved, *entry.best, m_rate))
        cells[3] = toQt(formatPercent(share->median));
    if (index == 0) {
        cells[4] = "baseline";
        return cells;
    }
    const std::vector<PointPair>& pairs = entry.withBaseline.pairs;
    const auto pair = std::ranges::find(pairs, m_entries.front().best, &PointPair::before);
    if (pair != pairs.end() && pair->speedUp.ratio)
        cells[4] = toQt(describeRatio(*pair->speedUp.ratio));
    if (const auto carried = portabilityOf(entry.withBaseline, run.experiment, Direction::BeforeToAfter))
        cells[5] = toQt(formatPercent(carried->share.median));
    return cells;
}

QStringList RunComparison::warnings() const {
    QStringList sentences;
    for (const ComparedRun& entry : m_entries) {
        for (const std::string& warning : warningsOf(entry.saved->run, entry.saved->focus))
            sentences << entry.name + ": " + toQt(warning);
    }
    return sentences;
}

QString RunComparison::sourceDiffOf(std::size_t index) const {
    const Run& run = m_entries.at(index).saved->run;
    const bool hasRecording = run.device.isRecording || baseline().run.device.isRecording;
    return hasRecording ? QString() : toQt(diffOf(sourcesOf(baseline().run), sourcesOf(run)));
}

QStringList RunComparison::answerFor(std::size_t index) const {
    const ComparedRun& entry = m_entries.at(index);
    const NamedRun base{baseline(), m_entries.front().name.toStdString()};
    const NamedRun rival{*entry.saved, entry.name.toStdString()};
    QStringList sentences;
    if (base.saved.run.device.name == rival.saved.run.device.name && !sourceDiffOf(index).isEmpty()) {
        sentences << toQt(editSentence(entry.withBaseline, base, rival));
    } else {
        for (const std::string& sentence : portabilitySentences(entry.withBaseline, base, rival))
            sentences << toQt(sentence);
    }
    if (const std::set<std::string>& unequal = entry.withBaseline.unequal; !unequal.empty()) {
        QStringList labels;
        for (const std::string& name : unequal)
            labels << labelOf(*baseline().run.experiment.parameter(name));
        sentences << "The two differ in " + labels.join(", ") + ", so speed-ups compare their rates.";
    }
    return sentences;
}

bool canOverlay(const Run& one, const Run& other) {
    // A copy in a student's own folder has another id, and keeps the title.
    const bool isSameExperiment =
        one.experiment.id == other.experiment.id || one.experiment.title == other.experiment.title;
    return isSameExperiment && one.axis() == other.axis() &&
           std::ranges::any_of(one.experiment.variants, [&](const VariantInfo& variant) {
               return other.experiment.variant(variant.name) != nullptr;
           });
}

SavedRunPtr mainSweepOf(const SavedRunPtr& saved, const Settings& settings, const std::string& axis) {
    if (!saved->run.device.isRecording)
        return saved;
    return std::make_shared<SavedRun>(
        SavedRun{sliceOf(saved->run, settings, axis), {saved->focus.variant, settings}, saved->profile, saved->name});
}

SavedRunPtr mainSweepOf(const SavedRunPtr& saved) {
    return mainSweepOf(saved, saved->focus.settings, saved->run.axis());
}

} // namespace ks::ui
