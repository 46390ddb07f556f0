#include "ui/compare/comparison_panel.h"

#include "ui/charts/marks.h"
#include "ui/models/qt_text.h"
#include "ui/panels/table_tools.h"
#include "ui/panels/theme_change.h"

#include <QHeaderView>

namespace ks::ui {

ComparisonPanel::ComparisonPanel(RunList& runList)
    : m_runList(runList), m_title(new PlainLabel), m_variant(new QComboBox), m_answer(new PlainLabel),
      m_chart(new ChartView("Comparison chart")), m_legend(new Legend({m_chart})), m_diff(new DiffView("Source diff")),
      m_summary(new QTreeWidget) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_title->setEmphasis(1.3, true);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_variant->setObjectName("Compared variant");
    m_variant->setAccessibleName("Compared variant");
    m_variant->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_variant->setMinimumContentsLength(12);
    auto* views = new ToggleGroup("View", 4);
    views->add("Time", "Time per launch");
    views->add("Rate", "Bandwidth or arithmetic rate, which also compares runs of different sizes");
    views->add("Share of peak", "Against each device's own measured limit");
    views->add("Speed-up", "Over the baseline, with its 95% interval");
    views->setCurrent(static_cast<int>(m_view));
    m_answer->setObjectName("Portability");
    m_answer->setWordWrap(true);
    m_answer->setAlignment(Qt::AlignTop);
    m_answer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
    m_answer->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_summary->setObjectName("Compared runs");
    m_summary->setAccessibleName("Compared runs");
    m_summary->setFrameShape(QFrame::NoFrame);
    m_summary->setRootIsDecorated(false);
    m_summary->setUniformRowHeights(true);
    m_summary->setAlternatingRowColors(true);
    m_summary->setHeaderLabels(RunComparison::columns());
    for (int column = 2; column < m_summary->columnCount(); ++column)
        m_summary->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    m_summary->headerItem()->setToolTip(
        4, "How many times as fast this run is as the baseline, at the baseline's best setting");
    m_summary->headerItem()->setToolTip(5,
                                        "How much of this run's own best speed the baseline's best setting gives it");
    makeCopyable(*m_summary);
    makeSortable(*m_summary);
    m_summary->header()->setStretchLastSection(false);
    m_summary->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_variant);
    top->addWidget(views);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 0);
    column->addLayout(top);
    column->addWidget(m_answer);
    auto* middle = new QHBoxLayout;
    middle->addWidget(m_chart, 1);
    middle->addWidget(m_diff, 1);
    column->addLayout(middle, 5);
    column->addWidget(m_legend);
    column->addWidget(m_summary, 2);

    connect(views, &ToggleGroup::chosen, this, [this](int view) {
        m_view = static_cast<ComparisonView>(view);
        draw();
    });
    connect(m_variant, &QComboBox::activated, this, &ComparisonPanel::draw);
    connect(m_summary, &QTreeWidget::currentItemChanged, this, &ComparisonPanel::draw);
    connect(m_chart, &ChartView::pointClicked, this,
            [this](std::size_t entry) { m_summary->setCurrentItem(m_rows.at(entry)); });
    const auto rebuildIfShown = [this] {
        if (isVisible())
            rebuild();
    };
    connect(&runList, &RunList::ticksChanged, this, rebuildIfShown);
    onThemeChange(*this, rebuildIfShown);
}

void ComparisonPanel::showEvent(QShowEvent* /*event*/) {
    m_runList.loadHistory();
    rebuild();
}

void ComparisonPanel::rebuild() {
    std::vector<SavedRunPtr> runs = m_runList.ticked();
    for (SavedRunPtr& saved : runs)
        saved = mainSweepOf(saved);
    m_comparison = RunComparison(runs);
    const QString count = runs.size() == 1 ? QString("1 run") : QString("%1 runs").arg(runs.size());
    m_title->setText(runs.empty() ? "Compare runs" : toQt(m_comparison.baseline().run.experiment.title) + ": " + count);
    listVariants();
    listSummaries();
    draw();
}

void ComparisonPanel::listVariants() {
    const QString before = m_variant->currentText();
    m_variant->clear();
    m_variant->setHidden(m_comparison.empty());
    if (m_comparison.empty())
        return;
    for (const VariantInfo& variant : m_comparison.baseline().run.experiment.variants)
        m_variant->addItem(toQt(variant.name));
    m_variant->setCurrentText(toQt(m_comparison.baseline().focus.variant));
    m_variant->setCurrentText(before);
}

void ComparisonPanel::listSummaries() {
    const QSignalBlocker quiet(m_summary);
    m_summary->clear();
    m_summary->setHidden(m_comparison.empty());
    m_rows.assign(m_comparison.entries().size(), nullptr);
    QList<QTreeWidgetItem*> ranked;
    for (const std::size_t index : m_comparison.ranking()) {
        QTreeWidgetItem* row = m_rows[index] = new FigureRow(m_comparison.summaryOf(index));
        const SavedRun& saved = *m_comparison.entries()[index].saved;
        const QStringList warnings = toQtList(warningsOf(saved.run, saved.focus));
        row->setToolTip(0, plainTip((QStringList(row->text(0)) + warnings).join('\n')));
        if (!warnings.isEmpty())
            row->setForeground(0, toneColour(Tone::Warning, palette()));
        for (int column = 2; column < row->columnCount(); ++column)
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        ranked << row;
    }
    m_summary->addTopLevelItems(ranked);
    for (int column = 1; column < m_summary->columnCount(); ++column)
        m_summary->resizeColumnToContents(column);
}

std::optional<std::size_t> ComparisonPanel::rival() const {
    if (m_rows.size() < 2)
        return std::nullopt;
    const auto selected = std::ranges::find(m_rows, m_summary->currentItem());
    return selected == m_rows.end() || selected == m_rows.begin() ? 1 : selected - m_rows.begin();
}

void ComparisonPanel::draw() {
    Plot plot = comparisonPlot(m_comparison, m_variant->currentText().toStdString(), m_view, rival());
    m_legend->setEntries(plot.legend);
    m_chart->setPlot(std::move(plot));
    const std::map<std::size_t, std::size_t> styles = stylesOf(m_comparison, rival());
    // An empty icon keeps the names in line.
    QPixmap blank(48, 48);
    blank.fill(Qt::transparent);
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const auto style = styles.find(index);
        m_rows[index]->setIcon(0, style == styles.end() ? blank : markerIcon(style->second, palette()));
    }
    m_answer->setText(rival() ? m_comparison.answerFor(*rival()).join('\n') : QString());
    m_diff->setPlainText(rival() ? m_comparison.sourceDiffOf(*rival()) : QString());
    m_diff->setVisible(!m_diff->document()->isEmpty());
}

Sheet ComparisonPanel::sheet() const {
    return {.title = m_title->text(),
            .subtitle = m_answer->text().section('\n', 0, 0),
            .plots = {m_chart->plot()},
            .footer = "Baseline: " + m_comparison.entries().front().name + " · KernelScope " + toQt(programVersion()),
            .warnings = m_comparison.warnings()};
}

} // namespace ks::ui
