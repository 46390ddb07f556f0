kernelscope_layer(ks_model model PUBLIC fmt::fmt)
target_compile_definitions(ks_model PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}")

kernelscope_layer(ks_language language PUBLIC ks_model)

if(WIN32)
    kernelscope_layer(ks_system "system;system/windows" PUBLIC ks_model)
    target_compile_definitions(ks_system PRIVATE WIN32_LEAN_AND_MEAN)
else()
    kernelscope_layer(ks_system "system;system/posix" PUBLIC ks_model PRIVATE ${CMAKE_DL_LIBS})
endif()
kernelscope_layer(ks_sensors sensors PUBLIC ks_system)

kernelscope_layer(ks_measure measure PUBLIC ks_model Threads::Threads)
kernelscope_layer(ks_opencl opencl PUBLIC ks_measure PRIVATE ks_language ks_sensors OpenCL::OpenCL)
file(READ opencl/support.cl support_source)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS opencl/support.cl)
configure_file(opencl/support_source.cpp.in support_source.cpp @ONLY)
target_sources(ks_opencl PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/support_source.cpp")
target_precompile_headers(ks_opencl PRIVATE opencl/api.h)

kernelscope_layer(ks_runner runner PUBLIC ks_system PRIVATE nlohmann_json::nlohmann_json)
if(KERNELSCOPE_RUNNER_ONLY)
    return()
endif()

kernelscope_layer(ks_scenario scenario PUBLIC ks_model
                  PRIVATE ks_language Qt6::Core tomlplusplus::tomlplusplus PkgConfig::muparser)
file(GLOB_RECURSE built_in_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*")
qt_add_resources(ks_scenario built_in_scenarios BASE "${PROJECT_SOURCE_DIR}" PREFIX / FILES ${built_in_files})

if(KERNELSCOPE_SIMULATOR)
    kernelscope_layer(ks_simulator simulator PUBLIC ks_model PRIVATE ks_language Oclgrind::Oclgrind)
    target_precompile_headers(ks_simulator PRIVATE simulator/oclgrind.h)
endif()

# The parent's end stands apart, so that the runner itself needs no Qt.
kernelscope_layer(ks_supervision runner/supervision PUBLIC ks_runner PRIVATE Qt6::Core)
target_compile_definitions(ks_supervision PRIVATE
                           KERNELSCOPE_SIMULATOR_PATH="../${KERNELSCOPE_SIMULATOR_DIR}/kernelscope-simulator")
kernelscope_layer(ks_report report PUBLIC ks_model PRIVATE Qt6::Core nlohmann_json::nlohmann_json)
file(GLOB_RECURSE recordings CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/recordings/*.json")
qt_add_resources(ks_report recordings BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${recordings})
kernelscope_layer(ks_lesson lesson PUBLIC ks_scenario ks_report)
kernelscope_layer(ks_authoring authoring PUBLIC ks_scenario PRIVATE ks_language Qt6::Core)
kernelscope_layer(ks_listing listing PUBLIC ks_model PRIVATE Qt6::Core)
kernelscope_layer(ks_explain explain PUBLIC ks_model)
kernelscope_layer(ks_capture capture PUBLIC ks_authoring ks_report Qt6::Core
                  PRIVATE ks_language ks_listing nlohmann_json::nlohmann_json)
target_compile_definitions(ks_capture PRIVATE CL_TARGET_OPENCL_VERSION=120
                           KERNELSCOPE_LOADER_LINK="${KERNELSCOPE_LOADER_LINK}")
if(KERNELSCOPE_GUI)
    add_subdirectory(capture/recorder)
endif()
kernelscope_layer(ks_engine "engine;engine/tuning" PUBLIC ks_authoring ks_capture ks_explain ks_listing
                  PRIVATE ks_supervision ks_opencl Qt6::Core Eigen3::Eigen)
# Alone, Eigen is compiled only when this file changes.
set_source_files_properties(engine/tuning/gaussian_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(ks_engine PRIVATE
                           KERNELSCOPE_RECORDER_PATH="../${KERNELSCOPE_RECORDER_DIR}/libkernelscope-recorder.so")
