# Each trefoil/NAME.c is Trefoil's side of some work, built as bench/NAME when it is asked for.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)

if(EMSCRIPTEN)
    trefoil_add_program(bench-web-submit SOURCES web/submit.c LIBRARIES trefoil-app)
    target_include_directories(bench-web-submit PRIVATE trefoil)
    trefoil_add_site(bench-web-submit)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(BENCH_EGL REQUIRED IMPORTED_TARGET egl)

file(GLOB support CONFIGURE_DEPENDS protocol/*.c trefoil/support/*.c)
add_library(bench-support STATIC ${support})
trefoil_configure_target(bench-support)
target_include_directories(bench-support PUBLIC protocol)
target_link_libraries(bench-support PUBLIC trefoil-app PRIVATE PkgConfig::BENCH_EGL)

file(GLOB sources CONFIGURE_DEPENDS trefoil/*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    trefoil_add_program(bench-${name} SOURCES ${source} LIBRARIES bench-support)
    set_target_properties(bench-${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
