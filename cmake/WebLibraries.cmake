# Other people's libraries, built for a browser from the packages that tools/web.sh installs.

set(sources ${PROJECT_SOURCE_DIR}/build/sources)
foreach(needed ${sources}/harfbuzz ${sources}/libcsv ${sources}/libwebp ${PROJECT_SOURCE_DIR}/web/node_modules)
    if(NOT EXISTS ${needed})
        message(FATAL_ERROR "${needed} is missing: run `${PROJECT_SOURCE_DIR}/run web install` once")
    endif()
endforeach()

# Headers that suit any target. They are linked into a folder of their own, since the host's C
# library lies beside them.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
foreach(name rapidjson fast_float stb/stb_image.h stb/stb_image_write.h)
    cmake_path(GET name FILENAME link)
    file(CREATE_LINK /usr/include/${name} ${headers}/${link} SYMBOLIC)
endforeach()
add_library(trefoil-host-headers INTERFACE)
target_include_directories(trefoil-host-headers SYSTEM INTERFACE ${headers})

# Linked only into programs that open a font.
add_library(trefoil-harfbuzz STATIC EXCLUDE_FROM_ALL ${sources}/harfbuzz/src/harfbuzz.cc)
target_include_directories(trefoil-harfbuzz SYSTEM PUBLIC $<BUILD_INTERFACE:${sources}/harfbuzz/src>)
target_compile_definitions(trefoil-harfbuzz PRIVATE HB_NO_MT HB_NO_AAT HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR)
target_compile_options(trefoil-harfbuzz PRIVATE -Os -w -fno-exceptions -fno-rtti)

# For the command.
add_library(csv STATIC EXCLUDE_FROM_ALL ${sources}/libcsv/libcsv.c)
target_include_directories(csv SYSTEM PUBLIC ${sources}/libcsv)

# A module of its own, which a page fetches when a file needs it.
file(GLOB webp ${sources}/libwebp/src/dec/*.c ${sources}/libwebp/src/dsp/*.c ${sources}/libwebp/src/utils/*.c)
list(FILTER webp EXCLUDE REGEX "(enc|cost|ssim|_mips|_msa|_neon|_sse|bit_writer)[^/]*$")
add_executable(trefoil-libwebp EXCLUDE_FROM_ALL ${webp})
target_include_directories(trefoil-libwebp PRIVATE ${sources}/libwebp)
target_compile_options(trefoil-libwebp PRIVATE -O2 -w)
target_link_options(trefoil-libwebp PRIVATE ${TREFOIL_MODULE_OPTIONS} --no-entry -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=_WebPGetInfo,_WebPDecodeRGBA,_malloc,_free)
set_target_properties(trefoil-libwebp PROPERTIES OUTPUT_NAME libwebp)
