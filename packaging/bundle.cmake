# Packs the programs with Qt, its plugins and a font. The bundle target runs this script.
cmake_minimum_required(VERSION 3.25)

if(NOT PATCHELF OR NOT FONT)
    message(FATAL_ERROR "The bundle needs patchelf and the DejaVu fonts. Install patchelf and fonts-dejavu-core, "
                        "and configure again.")
endif()

set(root "${OUTPUT}/${NAME}")
file(REMOVE_RECURSE "${root}")

# Copies `source` into the bundle, where it looks for libraries in `library_path`.
function(carry source destination library_path)
    cmake_path(GET destination PARENT_PATH folder)
    file(MAKE_DIRECTORY "${root}/${folder}")
    file(REAL_PATH "${source}" real)
    file(COPY_FILE "${real}" "${root}/${destination}")
    if(folder STREQUAL "bin")
        execute_process(COMMAND "${STRIP}" "${root}/${destination}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    execute_process(COMMAND "${PATCHELF}" --set-rpath "${library_path}" "${root}/${destination}"
                    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(programs "${BIN}/kernelscope" "${BIN}/kernelscope-runner")
foreach(program IN LISTS programs)
    cmake_path(GET program FILENAME name)
    carry("${program}" "bin/${name}" "$ORIGIN/../lib")
endforeach()

set(plugin_patterns
    platforms/libqoffscreen.so platforms/libqxcb.so platforms/libqwayland-generic.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/*.so iconengines/libqsvgicon.so
    imageformats/libqsvg.so)
list(TRANSFORM plugin_patterns PREPEND "${QT_PLUGINS}/")
file(GLOB plugins ${plugin_patterns})
foreach(plugin IN LISTS plugins)
    cmake_path(RELATIVE_PATH plugin BASE_DIRECTORY "${QT_PLUGINS}" OUTPUT_VARIABLE name)
    carry("${plugin}" "plugins/${name}" "$ORIGIN/../../lib")
endforeach()

# The machine's own OpenCL loader knows its drivers, and those need the machine's own C and C++ runtimes.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^libOpenCL" "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    carry("${library}" "lib/${name}" "$ORIGIN")
endforeach()

string(REPLACE ".ttf" "-Bold.ttf" bold_font "${FONT}")
string(REPLACE "Sans.ttf" "SansMono.ttf" code_font "${FONT}")
file(COPY "${FONT}" "${bold_font}" "${code_font}" DESTINATION "${root}/share/kernelscope/fonts")
file(COPY "${SOURCE}/LICENSE" "${SOURCE}/README.md" "${SOURCE}/docs" DESTINATION "${root}")
file(WRITE "${root}/bin/qt.conf" "[Paths]\nPrefix = ..\nPlugins = plugins\n")

# Each carried library keeps its licence, where the package manager can name it.
list(TRANSFORM libraries REPLACE "^.*/" "*/" OUTPUT_VARIABLE patterns)
execute_process(COMMAND dpkg-query --search ${patterns} "${FONT}" OUTPUT_VARIABLE owners ERROR_QUIET)
string(REGEX MATCHALL "(^|\n)[^:\n]+" packages "${owners}")
file(MAKE_DIRECTORY "${root}/share/licences")
foreach(package IN LISTS packages)
    string(STRIP "${package}" package)
    if(EXISTS "/usr/share/doc/${package}/copyright")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${root}/share/licences/${package}.txt")
    endif()
endforeach()

execute_process(COMMAND tar --create --xz --owner=0 --group=0 --file "${NAME}.tar.xz" "${NAME}"
                WORKING_DIRECTORY "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Wrote ${root}.tar.xz")
