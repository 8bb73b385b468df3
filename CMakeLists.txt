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
    # For a browser, only what its pages need is built.
    foreach(folder cli examples bench)
        add_subdirectory(${folder})
        if(EMSCRIPTEN)
            set_property(DIRECTORY ${folder} PROPERTY EXCLUDE_FROM_ALL ON)
        endif()
    endforeach()
    if(EMSCRIPTEN)
        add_subdirectory(web)
    endif()
endif()

if(TREFOIL_INSTALL)
    include(cmake/Install.cmake)
endif()

if(TREFOIL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
