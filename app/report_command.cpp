#include "app/report_command.h"

#include "ui/compare/html_report.h"
#include "ui/window/application.h"

#include <filesystem>

namespace ks {

ExitStatus reportCommand(const ReportOptions& options) {
    std::vector<SavedRunPtr> runs;
    for (const std::string& path : options.runs) {
        runs.push_back(std::make_shared<SavedRun>(readSavedRun(path)));
        if (std::error_code missing; std::filesystem::equivalent(path, options.html, missing))
            throw ProblemError({"The report would replace this run.", "Give --html a file of its own.", {path}});
    }
    const ui::Application application(ui::Application::Screen::None);
    Console({}).deliver(options.html, ui::htmlReport(runs));
    return Success;
}

} // namespace ks
