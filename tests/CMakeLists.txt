find_package(GTest REQUIRED)
include(GoogleTest)

add_compile_definitions(KERNELSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        KERNELSCOPE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Tests leave the user's settings and caches alone. PoCL's compiled kernels are kept between tests.
# They load no other driver: some do not survive the sanitizers, and the kernels that hang must not reach a GPU.
set(test_environment
    "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/test-home/config" "XDG_DATA_HOME=${PROJECT_BINARY_DIR}/test-home/data"
    "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-home/cache" "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/test-home/pocl"
    "QT_QPA_PLATFORM=offscreen" "OCL_ICD_VENDORS=pocl.icd")

# A GoogleTest program of the files in some folders: kernelscope_test(NAME FOLDERS ... LIBRARIES ...)
function(kernelscope_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
    kernelscope_sources(sources ${arg_FOLDERS})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest)
    # The code under test is optimised in its libraries. Optimising the tests too would double their build time.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    kernelscope_needs_simulator(${name})
    set_property(TARGET ${name} PROPERTY CROSSCOMPILING_EMULATOR "${CMAKE_COMMAND}" -E env ${test_environment})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

kernelscope_layer(ks_test_support support PUBLIC ks_engine PRIVATE Qt6::Core)
add_subdirectory(faults)
add_subdirectory(core)
add_subdirectory(fuzz)
add_subdirectory(kernels)
add_subdirectory(benchmarks/search)
add_subdirectory(benchmarks/trust)
if(KERNELSCOPE_GUI)
    kernelscope_test(cli-tests FOLDERS cli LIBRARIES ks_test_support Qt6::Gui GTest::gtest_main)
    add_dependencies(cli-tests kernelscope)
    add_subdirectory(capture)
    add_subdirectory(drivers)
    add_subdirectory(profile)
    add_subdirectory(ui)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    kernelscope_test(teaching-tests FOLDERS lessons sharing access LIBRARIES ks_ui_window ks_test_support Qt6::Test)
    target_sources(teaching-tests PRIVATE ui/main.cpp ui/window_fixture.cpp)
    target_precompile_headers(teaching-tests PRIVATE <QMainWindow> <QTest> <QTreeWidget> <gmock/gmock.h>)
    add_dependencies(teaching-tests kernelscope kernelscope-test-program)
    kernelscope_test(authoring-tests FOLDERS authoring explain tuning verdicts LIBRARIES ks_test_support ks_language ks_report GTest::gtest_main)
    target_compile_definitions(authoring-tests PRIVATE FAULT_LAYER="$<TARGET_FILE:fault-layer>")
    add_dependencies(authoring-tests kernelscope fault-layer)
    kernelscope_test(editor-tests FOLDERS editor LIBRARIES ks_ui_window ks_test_support Qt6::Test)
    target_sources(editor-tests PRIVATE ui/main.cpp ui/window_fixture.cpp)
    add_dependencies(editor-tests kernelscope kernelscope-test-program)
    add_subdirectory(benchmarks/window)
    add_subdirectory(benchmarks/overlays)
endif()
