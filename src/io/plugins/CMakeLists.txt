# The optional libraries, each behind a shared object that trefoil-io opens when a file needs it.

# trefoil_add_plugin(<source> <library> <version>)
function(trefoil_add_plugin source library version)
    cmake_path(GET source STEM name)
    add_library(trefoil-${name} MODULE ${source})
    trefoil_configure_target(trefoil-${name})
    target_compile_options(trefoil-${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fexceptions -frtti>)
    target_include_directories(trefoil-${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(trefoil-${name} PRIVATE ${library})
    set_target_properties(trefoil-${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${plugin_folder})
    add_dependencies(trefoil-io trefoil-${name})
    if(TREFOIL_INSTALL)
        install(TARGETS trefoil-${name} LIBRARY DESTINATION ${TREFOIL_INSTALL_PLUGINDIR} COMPONENT runtime)
    endif()
    set(${name}_version ${version} PARENT_SCOPE)
endfunction()

set(plugin_folder ${PROJECT_BINARY_DIR}/src/trefoil-${PROJECT_VERSION}) # beside the shared library

# This puts the folder into the run path of whatever links trefoil-io, where dlopen() looks first.
target_link_directories(trefoil-io INTERFACE
    $<BUILD_INTERFACE:${plugin_folder}> $<INSTALL_INTERFACE:${TREFOIL_INSTALL_PLUGINDIR}>)

# For programs without a run path. An installed library must not name its build folder, since
# anyone may later put a plugin there.
set(fallback_folder ${plugin_folder})
if(TREFOIL_INSTALL)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX ${TREFOIL_INSTALL_PLUGINDIR} OUTPUT_VARIABLE fallback_folder)
endif()

if(TREFOIL_DRACO)
    pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
    trefoil_add_plugin(draco.cpp PkgConfig::draco ${draco_VERSION})
endif()

if(TREFOIL_MESHOPT)
    find_package(meshoptimizer REQUIRED)
    trefoil_add_plugin(meshopt.c meshoptimizer::meshoptimizer ${meshoptimizer_VERSION})
endif()

if(TREFOIL_ASSIMP)
    pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.2)
    trefoil_add_plugin(assimp.cpp PkgConfig::assimp ${assimp_VERSION})
    # For the layout of its structs. Nothing of it is linked.
    target_include_directories(trefoil-io SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
endif()

set(definitions
    TRF_PLUGIN_FOLDER="${fallback_folder}/" TRF_DRACO_VERSION="${draco_version}"
    TRF_MESHOPT_VERSION="${meshopt_version}" TRF_ASSIMP_VERSION="${assimp_version}")
set_source_files_properties(../plugin.c TARGET_DIRECTORY trefoil-io
    PROPERTIES COMPILE_DEFINITIONS "${definitions}")
