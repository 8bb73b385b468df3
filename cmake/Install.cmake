# What `cmake --install` copies, in the components runtime, development and command. The installed
# files name each other by relative paths, so the whole can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Trefoil)
set(site_folder ${CMAKE_INSTALL_DATADIR}/trefoil)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The path from one folder of the installation to another.
function(trefoil_relative_path from to out_path)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX ${from} OUTPUT_VARIABLE from)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX ${to} OUTPUT_VARIABLE to)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE path)
    set(${out_path} ${path} PARENT_SCOPE)
endfunction()

# One run path serves before and after installing. To have room for rewriting it, CMake would add
# an empty entry, with which libraries are loaded from the current folder.
function(trefoil_point_at_plugins target folder path_in_build)
    trefoil_relative_path(${folder} ${TREFOIL_INSTALL_PLUGINDIR} path)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${path_in_build} $ORIGIN/${path})
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

function(trefoil_install_pkgconfig name libs requires)
    trefoil_relative_path(${pkgconfig_folder} ${CMAKE_INSTALL_LIBDIR} libdir)
    trefoil_relative_path(${pkgconfig_folder} ${CMAKE_INSTALL_INCLUDEDIR} includedir)
    list(JOIN requires ", " requires)
    string(REPLACE ">=" " >= " requires "${requires}")
    configure_file(cmake/trefoil.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig_folder} COMPONENT development)
endfunction()

# Libraries and headers

foreach(target trefoil trefoil-io trefoil-render trefoil-app trefoil-shared trefoil-harfbuzz)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT Trefoil
            ARCHIVE COMPONENT development
            LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
endforeach()
install(DIRECTORY include/trefoil TYPE INCLUDE COMPONENT development)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/trefoil COMPONENT runtime)

# pkg-config. The core's archive is named in full, since -ltrefoil would take the shared library.

set(core "-l:libtrefoil.a -lm -pthread")
if(NOT EMSCRIPTEN)
    trefoil_install_pkgconfig(trefoil-core "${core}" "")
endif()
if(TARGET trefoil-shared)
    trefoil_point_at_plugins(trefoil-shared ${CMAKE_INSTALL_LIBDIR} trefoil-${PROJECT_VERSION})
    trefoil_install_pkgconfig(trefoil "-ltrefoil -lm" "")
    trefoil_install_pkgconfig(trefoil-static
        "-ltrefoil-app -ltrefoil-render -ltrefoil-io ${core} -ldl -Wl,-rpath,\${libdir}/trefoil-${PROJECT_VERSION}"
        "${TREFOIL_IO_REQUIRES}")
endif()

# The CMake package, with trefoil_add_site() and all that it puts into a site

install(EXPORT Trefoil NAMESPACE Trefoil:: FILE TrefoilTargets.cmake
    DESTINATION ${package_folder} COMPONENT development)
configure_package_config_file(cmake/TrefoilConfig.cmake.in TrefoilConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS site_folder)
write_basic_package_version_file(TrefoilConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/TrefoilConfig.cmake ${PROJECT_BINARY_DIR}/TrefoilConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT development)
install(FILES cmake/Site.cmake cmake/WriteSite.cmake DESTINATION ${site_folder}/cmake COMPONENT development)

if(TARGET trefoil-libwebp)
    set_property(TARGET trefoil-libwebp PROPERTY EXCLUDE_FROM_ALL OFF)
    install(FILES web/index.html $<TARGET_FILE:trefoil-libwebp> $<TARGET_FILE_DIR:trefoil-libwebp>/libwebp.wasm
        DESTINATION ${site_folder}/web COMPONENT development)
    install(DIRECTORY web/runtime DESTINATION ${site_folder}/web COMPONENT development)
    install(DIRECTORY web/node_modules/draco3d web/node_modules/meshoptimizer
        DESTINATION ${site_folder}/web/node_modules COMPONENT development
        FILES_MATCHING REGEX "/(draco_decoder[^/]*|meshopt_decoder\\.mjs|LICENSE[^/]*)$")
endif()

# The command

if(TARGET trefoil-cli AND NOT EMSCRIPTEN)
    trefoil_point_at_plugins(trefoil-cli ${CMAKE_INSTALL_BINDIR} src/trefoil-${PROJECT_VERSION})
    install(TARGETS trefoil-cli COMPONENT command)
    install(FILES cli/manual/completion.bash RENAME trefoil
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT command)
    # Writing it runs the command.
    if(NOT CMAKE_CROSSCOMPILING)
        set(writer ${PROJECT_SOURCE_DIR}/cli/manual/write_man_page)
        add_custom_command(OUTPUT trefoil.1
            COMMAND ${writer} $<TARGET_FILE:trefoil-cli> trefoil.1
            DEPENDS trefoil-cli ${writer} cli/manual/help.awk cli/manual/trefoil.1.in
            VERBATIM)
        add_custom_target(trefoil-man-page ALL DEPENDS trefoil.1)
        install(FILES ${PROJECT_BINARY_DIR}/trefoil.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
    endif()
endif()
