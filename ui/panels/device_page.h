#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/legend.h"
#include "ui/panels/plain_label.h"
#include "ui/panels/session_view.h"

#include <QPushButton>
#include <QTreeWidget>

namespace ks::ui {

/// The chosen device's measured limits, which fill in as they are taken, and what its driver says of it.
class DevicePage : public SessionView {
public:
    DevicePage(ExperimentSession& session, DeviceSession& devices);

    /// Takes the profile if there is none yet.
    void ensureProfile();

protected:
    void refresh() override;

private:
    void listMetrics(const DeviceProfile& profile);
    [[nodiscard]] QString describeAge() const;

    DeviceSession& m_devices;
    PlainLabel* m_name;
    PlainLabel* m_driver;
    PlainLabel* m_age;
    QPushButton* m_take;
    QTreeWidget* m_metrics;
    ChartView* m_roofline;
    ChartView* m_latency;
    Legend* m_legend;
};

} // namespace ks::ui
