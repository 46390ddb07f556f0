#include "ui/window/application.h"

#include "core/model/problem.h"
#include "core/model/run.h"
#include "ui/models/qt_text.h"
#include "ui/window/appearance.h"

#include <QDir>
#include <QFontDatabase>
#include <QPixmapCache>

#include <algorithm>

namespace ks::ui {
namespace {

/// How many of the arguments Qt is to see. It aborts if it finds no display, so that is looked for first.
int argumentsFor(Application::Screen screen) {
    if (screen == Application::Screen::None) {
        // A desktop's theme plug-in would connect to the display all the same.
        qunsetenv("QT_QPA_PLATFORMTHEME");
        return 3;
    }
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        throw ProblemError({"There is no display for the window.", "Use 'kernelscope run', which needs none."});
#endif
    return 1;
}

} // namespace

Application::Application(Screen screen)
    : m_argumentCount(argumentsFor(screen)), m_application(m_argumentCount, m_arguments.data()) {
    QApplication::setOrganizationName("KernelScope");
    QApplication::setApplicationName("kernelscope");
    QApplication::setApplicationVersion(toQt(programVersion()));
    const QDir fonts(QApplication::applicationDirPath() + "/../share/kernelscope/fonts");
    for (const QFileInfo& file : fonts.entryInfoList({"*.ttf"}))
        QFontDatabase::addApplicationFont(file.filePath());
    applyStyle();
    // The style caches a picture of each control that it has ever drawn, and Qt 6.4 keeps the names of evicted ones.
    QPixmapCache::setCacheLimit(0);
}

} // namespace ks::ui
