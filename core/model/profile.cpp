#include "core/model/profile.h"

#include "core/model/units.h"

#include <algorithm>

namespace ks {

std::optional<double> DeviceProfile::value(std::string_view name) const {
    const auto found = std::ranges::find(metrics, name, &Metric::name);
    return found != metrics.end() && found->status == Status::Ok ? found->value : std::nullopt;
}

std::optional<double> DeviceProfile::ceiling(Figure figure) const {
    if (figure == Figure::Bandwidth)
        return std::max({value("read"), value("write"), value("copy"), value("triad")});
    return figure == Figure::Flops ? value("fp32") : std::nullopt;
}

bool DeviceProfile::failed() const {
    return std::ranges::any_of(metrics, isFailure, &Metric::status);
}

std::string formatMetric(const Metric& metric) {
    if (!metric.value)
        return {};
    if (metric.unit == "B")
        return formatSize(*metric.value);
    return metric.unit == "s" ? formatTime(*metric.value) : formatRate(*metric.value, metric.unit);
}

} // namespace ks
