# See the note on exponents in that file.
set_source_files_properties(json/parse.cpp PROPERTIES COMPILE_OPTIONS -fwrapv)

if(EMSCRIPTEN)
    include(web/Library.cmake)
    return()
endif()

find_package(PkgConfig REQUIRED)
set(TREFOIL_IO_REQUIRES spng libturbojpeg libdeflate libwebp harfbuzz>=4 CACHE INTERNAL
    "What trefoil-io links, by the names of pkg-config")
pkg_check_modules(trefoil_codecs REQUIRED IMPORTED_TARGET ${TREFOIL_IO_REQUIRES})
pkg_check_modules(stb REQUIRED stb)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET RapidJSON)
find_package(FastFloat REQUIRED)

trefoil_add_library(trefoil-io io)
target_link_libraries(trefoil-io PUBLIC trefoil PRIVATE PkgConfig::trefoil_codecs Threads::Threads ${CMAKE_DL_LIBS})
# These are only headers, which those who link an installed Trefoil do not need.
target_link_libraries(trefoil-io PRIVATE
    $<BUILD_INTERFACE:PkgConfig::rapidjson> $<BUILD_INTERFACE:FastFloat::fast_float>)
target_include_directories(trefoil-io SYSTEM PRIVATE ${stb_INCLUDE_DIRS})

get_target_property(sources trefoil-io SOURCES)
list(FILTER sources EXCLUDE REGEX "/io/plugins/")
if(TREFOIL_ASSIMP)
    target_compile_definitions(trefoil-io PRIVATE TRF_WITH_ASSIMP)
else()
    list(FILTER sources EXCLUDE REGEX "/io/assimp/(clips|materials|meshes|nodes|skins).c$")
endif()
set_target_properties(trefoil-io PROPERTIES SOURCES "${sources}")
add_subdirectory(plugins)
