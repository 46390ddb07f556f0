kernelscope_layer(ks_model model PUBLIC fmt::fmt)
target_compile_definitions(ks_model PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}")

kernelscope_layer(ks_scenario scenario PUBLIC ks_model PRIVATE Qt6::Core tomlplusplus::tomlplusplus PkgConfig::muparser)
file(GLOB_RECURSE built_in_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*")
qt_add_resources(ks_scenario built_in_scenarios BASE "${PROJECT_SOURCE_DIR}" PREFIX / FILES ${built_in_files})
