# What all of Trefoil's own targets have in common.

# A page pays for every byte, so there the code that no frame waits on is compiled for size.
set(TREFOIL_SMALL $<$<AND:$<BOOL:${EMSCRIPTEN}>,$<NOT:$<CONFIG:Debug>>>:-Os>)
set(TREFOIL_SMALL_MODULES "curve|geometry/(generators|tools)|io|render/gl|window|app")

# Language level, warnings, and the floating-point rules that keep results the same on every CPU.
function(trefoil_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON)
    if(EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${target} PRIVATE -msimd128)
    endif()
    target_compile_definitions(${target} PRIVATE
        _XOPEN_SOURCE=700 $<$<BOOL:${TREFOIL_SCALAR}>:TRF_SIMD_SCALAR>)
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-math-errno $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
        -Wall -Wextra -Wpedantic -Wshadow -Wundef -Wvla -Wformat=2 -Wfloat-conversion
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
        $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>
        $<$<BOOL:${TREFOIL_WERROR}>:-Werror>)
endfunction()

# A folder named web holds a browser's sources. Each replaces its namesake in the folder above.
function(trefoil_choose_sources list)
    set(chosen ${${list}})
    foreach(source IN LISTS ${list})
        if(source MATCHES "^(.*)/web/([^/]*)$")
            if(EMSCRIPTEN)
                list(REMOVE_ITEM chosen ${CMAKE_MATCH_1}/${CMAKE_MATCH_2})
            else()
                list(REMOVE_ITEM chosen ${source})
            endif()
        endif()
    endforeach()
    set(${list} ${chosen} PARENT_SCOPE)
endfunction()

# trefoil_drop_sources(<target> <regex>)
function(trefoil_drop_sources target regex)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources EXCLUDE REGEX ${regex})
    set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

# trefoil_add_library(<name> <module>...): a library of all the sources in those folders of src/.
function(trefoil_add_library name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE folders)
    list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE c_patterns)
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE shim_patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${c_patterns} ${shim_patterns})
    trefoil_choose_sources(sources)
    add_library(${name} STATIC ${sources})
    if(EMSCRIPTEN)
        list(FILTER sources INCLUDE REGEX "/src/(${TREFOIL_SMALL_MODULES})/")
        set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${TREFOIL_SMALL})
    endif()
    add_library(Trefoil::${name} ALIAS ${name})
    trefoil_configure_target(${name})
    target_include_directories(${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# trefoil_add_program(<name> SOURCES <file>... LIBRARIES <target>...): it sees public headers only.
function(trefoil_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${program_SOURCES})
    trefoil_configure_target(${name})
    target_link_libraries(${name} PRIVATE ${program_LIBRARIES})
    if(CMAKE_C_FLAGS MATCHES -fsanitize)
        # A sanitizer's dlopen() looks for plugins in a program's RPATH, but not in its RUNPATH.
        target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
    endif()
    if(TREFOIL_PROGRAM_SOURCES)
        target_sources(${name} PRIVATE ${TREFOIL_PROGRAM_SOURCES})
    endif()
endfunction()
