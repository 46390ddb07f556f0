#include "tests/benchmarks/window/rig.h"

#include "ui/models/qt_text.h"
#include "ui/models/run_queries.h"

#include <QAction>
#include <QDir>

namespace ks::ui {

void saveScreenshots(Rig& rig, const std::string& folder, const std::string& name) {
    for (const QSize size : {QSize(1920, 1080), QSize(1280, 720)}) {
        rig.window.resize(size);
        for (const QString theme : {"Dark", "Light"}) {
            rig.window.findChild<QAction*>(theme)->trigger();
            Rig::runFor(0.15);
            const QString file = QString("%1-%2-%3.png").arg(toQt(name), theme.toLower()).arg(size.height());
            if (!QDir().mkpath(toQt(folder)) || !rig.window.grab().save(QDir(toQt(folder)).filePath(file)))
                throw ProblemError({"A screenshot could not be written.", {}, {folder}});
        }
    }
}

void photographExperiment(Rig& rig, const std::string& folder, double restSeconds) {
    // A short tour that ends where it began, so that the picture shows what moving a control does.
    const Choices start = rig.session.choices();
    const std::vector<VariantInfo>& variants = start.experiment.variants;
    std::string other = start.experiment.finding.baseline;
    if (other.empty())
        other =
            variants[styleOf(start.experiment, start.focus.variant) == 0 ? std::min<std::size_t>(1, variants.size() - 1)
                                                                         : 0]
                .name;
    std::vector<Focus> tour;
    if (const std::span<const Value> stops = start.sweptStops(); !stops.empty()) {
        tour.push_back({start.focus.variant, {{start.swept, stops.front()}}});
        tour.push_back({start.focus.variant, {{start.swept, stops[stops.size() / 3]}}});
    }
    tour.push_back({other, start.focus.settings});
    tour.push_back(start.focus);
    rig.session.setMode(Mode::Live);
    for (const Focus& focus : tour) {
        rig.timeToFirstSample([&] { rig.session.setFocus(focus); });
        Rig::runFor(restSeconds);
    }
    saveScreenshots(rig, folder, start.experiment.id + "-live");
    rig.session.setMode(Mode::Sweep);
    rig.runUntilIdle();
    saveScreenshots(rig, folder, start.experiment.id + "-sweep");
}

} // namespace ks::ui
