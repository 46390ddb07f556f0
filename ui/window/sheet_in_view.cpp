#include "ui/window/sheet_in_view.h"

#include "ui/panels/chart_pair.h"
#include "ui/window/main_window.h"
#include "ui/window/sharing.h"

namespace ks::ui {

bool hasSheetInView(const MainWindow& window) {
    const ExperimentSession& session = window.bench().session;
    if (window.page() == MainWindow::Page::Experiments)
        return !session.run().points.empty();
    return window.page() == MainWindow::Page::Device ? session.profile() != nullptr : window.sharing().hasRunsInView();
}

std::optional<Sheet> sheetInView(const MainWindow& window) {
    const ExperimentSession& session = window.bench().session;
    if (!hasSheetInView(window))
        return std::nullopt;
    if (window.page() == MainWindow::Page::Device)
        return profileSheet(*session.profile());
    if (window.page() == MainWindow::Page::Compare)
        return window.sharing().fieldPanel().sheet();
    return runSheet(session.run(), session.focus(), session.profile(), plotsOf(session));
}

} // namespace ks::ui
