#include "core/report/profile_text.h"

#include "core/report/text_table.h"

#include <QDateTime>
#include <fmt/core.h>

namespace ks {

std::string profileText(const DeviceProfile& profile) {
    TextTable table({{""}, {"metric"}, {"value", TextTable::Align::Right}, {"status"}, {"note"}});
    std::string_view group;
    for (const Metric& metric : profile.metrics) {
        table.addRow({metric.group == group ? "" : metric.group, metric.label, formatMetric(metric),
                      std::string(toString(metric.status)), metric.note});
        group = metric.group;
    }
    const QDateTime taken = QDateTime::fromSecsSinceEpoch(profile.taken.time_since_epoch().count());
    return printable(fmt::format("Profile of {} (driver {}), taken {}\n\n{}", profile.device.name,
                                 profile.device.driver, taken.toString("yyyy-MM-dd HH:mm").toStdString(),
                                 table.render()));
}

} // namespace ks
