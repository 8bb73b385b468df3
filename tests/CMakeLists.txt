include(${PROJECT_SOURCE_DIR}/cmake/Cmocka.cmake)

if(EMSCRIPTEN)
    # Node's files for the fixtures, and an exit status. Linking with -O0 skips a slow pass over
    # each program, and leaves its code as optimised as it was compiled.
    add_link_options(-O0 -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
trefoil_configure_target(test-support)
target_include_directories(test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test-support PUBLIC TEST_ORACLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/oracle/data")
target_link_libraries(test-support PUBLIC trefoil cmocka::cmocka)

# Each <module>/test_<topic>.c is a program and a test, "<module>/<topic>". The folder's other
# sources are helpers that its tests share.
function(trefoil_add_tests module)
    file(GLOB tests CONFIGURE_DEPENDS ${module}/test_*.c)
    file(GLOB helpers CONFIGURE_DEPENDS ${module}/*.c)
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
    set(libraries test-support ${ARGN})
    if(helpers)
        add_library(test-${module}-helpers STATIC ${helpers})
        trefoil_configure_target(test-${module}-helpers)
        target_link_libraries(test-${module}-helpers PUBLIC ${libraries})
        set(libraries test-${module}-helpers)
    endif()
    foreach(source IN LISTS tests)
        string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" topic ${source})
        trefoil_add_program(test-${module}-${topic} SOURCES ${source} LIBRARIES ${libraries})
        add_test(NAME ${module}/${topic} COMMAND test-${module}-${topic})
        set_tests_properties(${module}/${topic} PROPERTIES TIMEOUT 300)
    endforeach()
endfunction()

foreach(module base math curve image geometry collide scene animation query control)
    trefoil_add_tests(${module})
endforeach()
trefoil_add_tests(bake test-scene-helpers)

if(NOT TREFOIL_CORE_ONLY)
    trefoil_add_tests(io trefoil-io)
    add_subdirectory(fuzz)
    trefoil_add_tests(render trefoil-render EGL GLESv2)
    trefoil_add_tests(window trefoil-app X11 SDL2)
    trefoil_add_tests(app trefoil-app test-io-helpers test-render-helpers test-window-helpers)
endif()

if(TARGET trefoil-cli)
    trefoil_add_tests(cli test-io-helpers test-window-helpers)
    target_compile_definitions(test-cli-helpers PUBLIC TEST_COMMAND="$<TARGET_FILE:trefoil-cli>")
    add_dependencies(test-cli-helpers trefoil-cli)
endif()
