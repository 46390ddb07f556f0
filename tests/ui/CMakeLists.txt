find_package(Qt6 REQUIRED COMPONENTS Test)
kernelscope_test(ui_tests FOLDERS . LIBRARIES ks_ui_window Qt6::Test)
target_precompile_headers(ui_tests PRIVATE <QMainWindow> <QTest> <QTreeWidget> <gmock/gmock.h>)
add_dependencies(ui_tests kernelscope-runner)
