if(KERNELSCOPE_GUI)
    find_program(PATCHELF patchelf)
    find_file(BUNDLE_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)
    add_custom_target(
        bundle
        COMMAND
            "${CMAKE_COMMAND}" "-DNAME=kernelscope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}"
            "-DOUTPUT=${PROJECT_BINARY_DIR}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
            "-DQT_PLUGINS=${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}" "-DFONT=${BUNDLE_FONT}"
            "-DPATCHELF=${PATCHELF}" "-DSTRIP=${CMAKE_STRIP}" -P "${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake"
        DEPENDS kernelscope kernelscope-runner
        COMMENT "Packing the relocatable archive"
        VERBATIM)
endif()
