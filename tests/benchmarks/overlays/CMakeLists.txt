add_executable(kernelscope-overlay-benchmark main.cpp)
target_link_libraries(kernelscope-overlay-benchmark PRIVATE ks_ui_window)
