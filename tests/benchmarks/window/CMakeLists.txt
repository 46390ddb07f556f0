kernelscope_sources(sources .)
add_executable(kernelscope-window-benchmark ${sources})
target_link_libraries(kernelscope-window-benchmark PRIVATE ks_ui_window ks_test_support CLI11::CLI11)
add_dependencies(kernelscope-window-benchmark kernelscope-runner)
