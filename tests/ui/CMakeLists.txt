find_package(Qt6 REQUIRED COMPONENTS Test)
kernelscope_test(ui-tests FOLDERS . LIBRARIES ks_ui_window ks_test_support Qt6::Test)
target_precompile_headers(ui-tests PRIVATE <QMainWindow> <QTest> <QTreeWidget> <gmock/gmock.h>)
add_dependencies(ui-tests kernelscope-runner)
