#include "app/window_command.h"

#include "ui/window/application.h"
#include "ui/window/main_window.h"

namespace ks {

int runWindow(const WindowOptions& options) {
    const ui::Application application(ui::Application::Screen::Desktop);
    ui::Workbench bench(options.inProcess ? inProcessExecutors() : runnerExecutors());
    bench.devices.list(options.runner, options.device);
    ui::MainWindow window(bench);
    window.open(options.target);
    window.show();
    return QApplication::exec();
}

} // namespace ks
