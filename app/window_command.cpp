#include "app/window_command.h"

#include "ui/window/application.h"
#include "ui/window/main_window.h"

namespace ks {

int runWindow(const WindowOptions& options) {
    const std::vector<std::string>& targets = options.targets;
    if (targets.size() > 1 && !std::ranges::all_of(targets, namesSavedRun))
        throw ProblemError(
            {"Only saved runs can be opened together.", "Name one experiment, or files that end in .json."});
    const ui::Application application(ui::Application::Screen::Desktop);
    ui::WindowState state(options.inProcess ? inProcessExecutors() : runnerExecutors());
    state.devices.list(options.runner, options.device);
    ui::MainWindow window(state);
    window.open(targets.size() == 1 ? targets.front() : std::string());
    if (const std::optional<Problem> doubt = targets.empty() ? std::nullopt : doubtAbout(targets.front()))
        window.report(*doubt);
    if (targets.size() > 1)
        window.sharing().open(targets);
    window.showWithinScreen();
    return QApplication::exec();
}

} // namespace ks
