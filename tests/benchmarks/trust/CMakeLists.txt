add_executable(kernelscope-trust-benchmark main.cpp)
target_link_libraries(kernelscope-trust-benchmark PRIVATE ks_test_support)
add_dependencies(kernelscope-trust-benchmark kernelscope-runner)
