#include "ui/window/application.h"

#include <QSettings>
#include <QTemporaryDir>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // Tests run side by side, and each remembers a layout and a profile of its own.
    const QTemporaryDir home;
    qputenv("XDG_CACHE_HOME", home.filePath("cache").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    if (qEnvironmentVariableIsEmpty("POCL_CACHE_DIR"))
        qputenv("POCL_CACHE_DIR", KERNELSCOPE_BIN_DIR "/../test-home/pocl");
    const ks::ui::Application application(ks::ui::Application::Screen::None);
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.filePath("config"));
    return RUN_ALL_TESTS();
}
