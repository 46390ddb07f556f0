#include "app/chart_file.h"

#include "ui/charts/sheet.h"
#include "ui/window/application.h"

namespace ks {

void writeRunChart(const std::string& path, const Run& run, const Focus& focus, const DeviceProfile* profile) {
    const ui::Application application(ui::Application::Screen::None);
    ui::writeSheet(path, ui::sweepSheet(run, focus, profile));
}

void writeTuneChart(const std::string& path, const Run& run, const TuneState& state) {
    const ui::Application application(ui::Application::Screen::None);
    ui::writeSheet(path, ui::tuneSheet(run, state));
}

void writeProfileChart(const std::string& path, const DeviceProfile& profile) {
    const ui::Application application(ui::Application::Screen::None);
    ui::writeSheet(path, ui::profileSheet(profile));
}

} // namespace ks
