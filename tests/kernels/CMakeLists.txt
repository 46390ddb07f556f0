kernelscope_layer(ks_small_points points PUBLIC ks_scenario ks_opencl)

add_executable(kernelscope-run-once run_once/main.cpp)
target_link_libraries(kernelscope-run-once PRIVATE ks_small_points)

kernelscope_test(kernel-tests FOLDERS . LIBRARIES ks_small_points Qt6::Core GTest::gtest_main)
add_dependencies(kernel-tests kernelscope-run-once)
