#include "ui/models/overlay.h"

#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

namespace ks::ui {

Overlay overlayOf(const Run& run, const Focus& focus) {
    Overlay overlay{{.experiment = run.experiment, .device = run.device, .options = run.options, .swept = run.swept},
                    focus,
                    "Pinned"};
    const std::string swept = run.axis();
    for (const PointResult& point : run.points) {
        if (!sameExcept(point.settings, focus.settings, swept))
            continue;
        PointResult& copy = overlay.run.points.emplace_back(point);
        copy.samples = std::vector<Sample>();
        copy.timeline = std::vector<LaunchTimes>();
    }
    return overlay;
}

QString describeOverlay(const Overlay& overlay, const Run& run, const Focus& focus) {
    Settings settings = overlay.focus.settings;
    for (const std::string& swept : overlay.run.swept)
        settings.erase(swept);
    QStringList differences = describeSettings(overlay.run.experiment, settings, focus.settings);
    if (overlay.run.device.name != run.device.name)
        differences.prepend(toQt(overlay.run.device.name));
    if (overlay.run.options.cache != run.options.cache)
        differences << nameOf(overlay.run.options.cache);
    return differences.isEmpty() ? overlay.label : overlay.label + ": " + differences.join(", ");
}

} // namespace ks::ui
