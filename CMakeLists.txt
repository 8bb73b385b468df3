cmake_minimum_required(VERSION 3.21)
project(Trefoil VERSION 0.1.0 DESCRIPTION "A 3D engine in C" LANGUAGES C)

option(TREFOIL_CORE_ONLY "Build only the library that needs nothing but libc and libm" OFF)
option(TREFOIL_PROGRAMS "Build the command, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TREFOIL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TREFOIL_INSTALL "Make the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(TREFOIL_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(TREFOIL_SCALAR "Use the scalar twin of the SIMD wrapper" OFF)
option(TREFOIL_DRACO "Read Draco in glTF, with libdraco" ON)
option(TREFOIL_MESHOPT "Read meshopt in glTF, with meshoptimizer" ON)
option(TREFOIL_ASSIMP "Read FBX and Collada, with assimp" ON)

if(NOT TREFOIL_CORE_ONLY)
    enable_language(CXX)
endif()

include(GNUInstallDirs)
# It grows when programs must be built again: see "Compatibility" in docs/install.md.
set(TREFOIL_SOVERSION 0)
# Plugins share private structs with the library, so each version has its own.
set(TREFOIL_INSTALL_PLUGINDIR ${CMAKE_INSTALL_LIBDIR}/trefoil-${PROJECT_VERSION})

include(cmake/Targets.cmake)
include(cmake/Site.cmake)

add_subdirectory(src)

if(TREFOIL_PROGRAMS AND NOT TREFOIL_CORE_ONLY)
    if(EMSCRIPTEN)
        add_subdirectory(examples EXCLUDE_FROM_ALL) # The gallery picks those with a window.
        add_subdirectory(web)
    else()
        add_subdirectory(cli)
        add_subdirectory(examples)
    endif()
    add_subdirectory(bench)
endif()

if(TREFOIL_INSTALL)
    include(cmake/Install.cmake)
endif()

if(TREFOIL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
