#include "ui/panels/device_page.h"

#include "ui/charts/profile_plots.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/panels/table_tools.h"
#include "ui/panels/theme_change.h"

#include <QGridLayout>
#include <QScrollBar>

namespace ks::ui {
namespace {

QFont boldFont() {
    QFont font;
    font.setBold(true);
    return font;
}

QTreeWidgetItem* groupNamed(QTreeWidget& tree, const QString& name) {
    if (QTreeWidgetItem* existing = tree.findItems(name, Qt::MatchExactly).value(0))
        return existing;
    auto* group = new QTreeWidgetItem(&tree, {name});
    group->setFont(0, boldFont());
    group->setForeground(0, toneColour(Tone::Accent, tree.palette()));
    group->setSizeHint(0, {0, tree.fontMetrics().height() + 9});
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    return group;
}

} // namespace

DevicePage::DevicePage(ExperimentSession& session, DeviceSession& devices)
    : SessionView(session), m_devices(devices), m_name(new PlainLabel), m_driver(new PlainLabel({}, Tone::Muted)),
      m_age(new PlainLabel({}, Tone::Muted)), m_take(new QPushButton), m_metrics(new QTreeWidget),
      m_roofline(new ChartView("Device roofline")), m_latency(new ChartView("Latency")),
      m_legend(new Legend({m_roofline})) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_name->setEmphasis(1.3, true);
    m_age->setObjectName("Profile date");
    m_take->setObjectName("Take profile");
    m_metrics->setObjectName("Metrics");
    m_metrics->setAccessibleName("Measured limits");
    m_metrics->setColumnCount(3);
    m_metrics->setHeaderHidden(true);
    m_metrics->setFrameShape(QFrame::NoFrame);
    m_metrics->setRootIsDecorated(false);
    m_metrics->setItemsExpandable(false);
    m_metrics->setIndentation(12);
    m_metrics->setSelectionMode(QAbstractItemView::NoSelection);
    m_metrics->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    makeCopyable(*m_metrics);
    m_metrics->setColumnWidth(0, 29 * fontMetrics().averageCharWidth());
    m_metrics->setColumnWidth(1, 17 * fontMetrics().averageCharWidth());

    m_driver->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* taking = new QHBoxLayout;
    taking->setSpacing(12);
    taking->addWidget(m_age, 1, Qt::AlignRight);
    taking->addWidget(m_take);
    auto* charts = new QVBoxLayout;
    charts->addWidget(m_roofline);
    charts->addWidget(m_legend);
    charts->addWidget(m_latency);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 10, 16, 6);
    grid->setVerticalSpacing(2);
    grid->addWidget(m_name, 0, 0);
    grid->addWidget(m_driver, 1, 0);
    grid->addLayout(taking, 0, 1, 2, 1);
    grid->addWidget(m_metrics, 2, 0);
    grid->addLayout(charts, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    connect(m_take, &QPushButton::clicked, &devices, &DeviceSession::takeProfile);
    onThemeChange(*this, [this] {
        if (isVisible())
            refresh();
    });
}

void DevicePage::ensureProfile() {
    if (!m_devices.profile() && !m_devices.profileUnderWay())
        m_devices.takeProfile();
}

QString DevicePage::describeAge() const {
    if (m_devices.profileUnderWay())
        return "Measuring the device's limits…";
    if (const DeviceProfile* profile = m_devices.profile())
        return "Limits measured on " + describeDate(profile->taken);
    return m_devices.chosen() ? "This device's limits have not been measured." : session().whyEmpty();
}

void DevicePage::refresh() {
    const DeviceInfo* device = m_devices.chosen();
    const DeviceProfile* known = m_devices.profileUnderWay() ? m_devices.profileUnderWay() : m_devices.profile();
    const DeviceProfile profile = known ? *known : DeviceProfile{};
    m_name->setText(device ? toQt(device->name) : "No device");
    m_driver->setText(device ? describeDriver(*device) : QString());
    m_age->setText(describeAge());
    m_take->setText(m_devices.profile() ? "Measure again" : "Measure");
    m_take->setEnabled(device != nullptr && !m_devices.profileUnderWay() && !m_devices.recording());
    listMetrics(profile);

    const QString whyEmpty = known && !m_devices.profileUnderWay() ? "Its probes gave no figure." : describeAge();
    Plot roofline = rooflinePlot(profile, session().run(), session().focus());
    Plot latency = latencyPlot(profile);
    roofline.whyEmpty = latency.whyEmpty = whyEmpty;
    m_legend->setEntries(roofline.legend);
    m_roofline->setPlot(std::move(roofline));
    m_latency->setPlot(std::move(latency));
}

void DevicePage::listMetrics(const DeviceProfile& profile) {
    const int scrolled = m_metrics->verticalScrollBar()->value();
    m_metrics->clear();
    for (const Metric& metric : profile.metrics) {
        const bool pending = metric.status == Status::Cancelled && m_devices.profileUnderWay() != nullptr;
        const QString missing = pending ? "…" : nameOf(metric.status);
        auto* row = new QTreeWidgetItem(
            groupNamed(*m_metrics, toQt(metric.group)),
            {toQt(metric.label), metric.value ? toQt(formatMetric(metric)) : missing, toQt(metric.note).simplified()});
        row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        row->setFont(1, metric.value ? boldFont() : QFont());
        row->setForeground(1, toneColour(metric.status == Status::Ok ? Tone::Plain : toneOf(metric.status), palette()));
        row->setForeground(2, toneColour(Tone::Muted, palette()));
        row->setToolTip(2, plainTip(toQt(metric.note)));
    }
    if (const DeviceInfo* device = m_devices.chosen()) {
        for (const Fact& fact : factsOf(*device)) {
            auto* row = new QTreeWidgetItem(groupNamed(*m_metrics, "What the driver says"), {fact.name, fact.value});
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    m_metrics->doItemsLayout();
    m_metrics->verticalScrollBar()->setValue(scrolled);
}

} // namespace ks::ui
