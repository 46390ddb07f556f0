#include "ui/panels/headline.h"

#include "core/model/units.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/models/run_queries.h"

#include <QRegularExpression>

namespace ks::ui {
namespace {

constexpr int findingLines = 2;
constexpr int detailLines = 2;

/// Shows as many whole sentences as the label has room for, or as many words of the first.
void fill(PlainLabel& label, QStringList sentences) {
    const auto fits = [&](const QString& text) {
        return label.fontMetrics().boundingRect({0, 0, label.width(), 0}, Qt::TextWordWrap, text).height() <=
               label.height();
    };
    label.setToolTip(plainTip(sentences.join('\n')));
    while (sentences.size() > 1 && !fits(sentences.join(' ')))
        sentences.removeLast();
    QString text = sentences.join(' ').simplified().left(1000);
    while (text.size() > 20 && !fits(text))
        text = text.left(text.size() * 9 / 10) + "…";
    label.setText(text);
}

} // namespace

void Headline::Tile::set(const QString& figure, const QString& words, Tone tone) const {
    value->setText(figure.isEmpty() ? "–" : figure);
    value->setTone(figure.isEmpty() ? Tone::Muted : tone);
    caption->setText(words);
}

Headline::Tile Headline::addTile(QGridLayout& grid, const QString& name, const QString& help, int stretch) {
    const Tile tile{new PlainLabel, new PlainLabel({}, Tone::Muted)};
    const int column = grid.count() / 2;
    tile.value->setObjectName(name);
    tile.value->setEmphasis(1.55, true);
    for (PlainLabel* label : {tile.value, tile.caption}) {
        label->setToolTip(help);
        // Columns that followed their text would jitter in Live.
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    grid.addWidget(tile.value, 0, column);
    grid.addWidget(tile.caption, 1, column);
    grid.setColumnStretch(column, stretch);
    return tile;
}

Headline::Headline(ExperimentSession& session)
    : SessionView(session), m_title(new PlainLabel), m_question(new PlainLabel({}, Tone::Muted)),
      m_finding(new PlainLabel), m_details(new PlainLabel({}, Tone::Muted)) {
    m_title->setObjectName("Title");
    m_title->setEmphasis(1.3, true);
    m_question->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_finding->setObjectName("Finding");
    m_finding->setEmphasis(1.2, false);
    m_details->setObjectName("Details");
    for (const auto& [label, lines] : {std::pair(m_finding, findingLines), {m_details, detailLines}}) {
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        label->setFixedHeight(lines * (label->fontMetrics().lineSpacing() + 1));
    }
    m_details->setAlignment(Qt::AlignTop);

    auto* titles = new QHBoxLayout;
    titles->setSpacing(12);
    titles->addWidget(m_title);
    titles->addWidget(m_question, 1);
    auto* tiles = new QGridLayout;
    tiles->setVerticalSpacing(0);
    m_rate = addTile(*tiles, "Rate", "The work that the manifest declares, over the device time", 27);
    m_share = addTile(*tiles, "Share of peak", "Against the limit that the Device page has measured", 16);
    m_time = addTile(*tiles, "Device time", "Median per launch from OpenCL events, with its 95% interval", 22);
    m_wall = addTile(*tiles, "Wall time", "Median per launch on the host's clock, gaps included", 17);
    m_status = addTile(*tiles, "Status", "Every element of the output is checked before it is timed", 22);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 3);
    column->setSpacing(0);
    column->addLayout(titles);
    column->addSpacing(4);
    column->addLayout(tiles);
    column->addSpacing(2);
    column->addWidget(m_finding);
    column->addWidget(m_details);
}

void Headline::refresh() {
    const ScenarioPtr& scenario = session().scenario();
    m_title->setText(scenario ? toQt(scenario->title) : "KernelScope");
    m_question->setText(scenario ? toQt(scenario->question) : QString());
    const PointResult* point = session().focusedPoint();
    showFigures(point);
    showFinding(point);
}

void Headline::resizeEvent(QResizeEvent* /*event*/) {
    showFinding(session().focusedPoint());
}

void Headline::showFigures(const PointResult* point) {
    const PointResult none;
    const PointResult& shown = point ? *point : none;
    const Run& run = session().run();
    const Figure figure = shown.time ? rateFor(run.experiment, shown.work) : rateFor(run);
    const std::optional<Estimate> rate = figureOf(shown, figure);
    const Tone trust = shown.status == Status::Suspect ? Tone::Warning : Tone::Plain;
    m_rate.set(rate ? toQt(formatFigure(rate->median, figure)) : QString(), nameOf(figure).toLower(), trust);

    const DeviceProfile* profile = session().profile();
    const std::optional<Peak> peak = profile ? profile->peak(figure, shown.work) : std::nullopt;
    const QString limit = peak ? toQt(peak->name) + " peak" : "peak";
    if (!rate || !peak)
        m_share.set({}, profile ? "of " + limit : "no profile yet");
    else if (const double share = rate->median / peak->rate; share > 2)
        m_share.set(toQt(formatRatio(share)), limit, trust);
    else
        m_share.set(toQt(formatPercent(share)), "of " + limit, trust);

    m_time.set(shown.time ? toQt(formatTime(shown.time->median)) : QString(),
               shown.time ? "device time ±" + toQt(formatPercent(shown.time->spread())) : "device time");
    m_wall.set(shown.wallSeconds ? toQt(formatTime(*shown.wallSeconds)) : QString(), "wall time");

    const QString samples = toQt(formatCount(static_cast<double>(shown.samples.size()))) + " samples";
    if (!point)
        m_status.set({}, session().measuring() ? "measuring…" : "not measured");
    else if (shown.status != Status::Ok)
        m_status.set(nameOf(shown.status), shown.time ? samples : "no figure", toneOf(shown.status));
    else if (shown.verified == Verified::Yes)
        m_status.set("verified", samples, Tone::Good);
    else
        m_status.set("unchecked", samples, Tone::Muted);
}

void Headline::showFinding(const PointResult* point) {
    const Run& run = session().run();
    const Finding finding = session().ready() ? findingOf(run, session().focus(), session().profile()) : Finding{};
    QStringList sentences;
    if (!finding.headline.empty())
        sentences << toQt(finding.headline);
    for (const std::string& detail : finding.details)
        sentences << toQt(detail);

    // What is wrong with the point comes first, except that a doubt about it follows the finding.
    const bool troubled = point && point->status != Status::Ok;
    const bool troubleLeads = troubled && (point->status != Status::Suspect || finding.headline.empty());
    Tone tone = troubleLeads ? toneOf(point->status) : Tone::Plain;
    if (troubled) {
        static const QRegularExpression betweenSentences("(?<=\\.) ");
        const QStringList reasons = describeStatus(*point).split(betweenSentences);
        sentences = troubleLeads ? reasons + sentences : sentences.first(1) + reasons + sentences.sliced(1);
    } else if (finding.headline.empty()) {
        const bool live = point && session().mode() == Mode::Live;
        sentences.prepend(live ? "Move a slider or choose another variant to compare." : "Nothing to compare yet.");
        tone = Tone::Muted;
    }
    if (point && !troubled)
        sentences << toQt(point->note);
    m_details->setTone(troubled && !troubleLeads ? Tone::Warning : Tone::Muted);
    m_finding->setTone(tone);
    fill(*m_finding, {sentences.takeFirst()});
    fill(*m_details, sentences);
}

} // namespace ks::ui
