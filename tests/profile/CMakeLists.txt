kernelscope_test(profile-tests FOLDERS . LIBRARIES ks_test_support ks_report Qt6::Gui GTest::gtest_main)
add_dependencies(profile-tests kernelscope)
