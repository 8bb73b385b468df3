# Each NAME.c is a program, built as examples/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    # The server shows that it needs neither the renderer nor the window.
    trefoil_add_program(example-${name} SOURCES ${source}
        LIBRARIES $<IF:$<STREQUAL:${name},server>,trefoil-io,trefoil-app>)
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

# live_view/ is a project of its own. Here it is built for its test.
if(TREFOIL_TESTS AND NOT EMSCRIPTEN)
    find_package(glfw3 3.3 REQUIRED)
    find_package(OpenGL REQUIRED)
    trefoil_add_program(example-live_view SOURCES live_view/main.cpp live_view/live_view.cpp
        LIBRARIES trefoil-app glfw OpenGL::GL)
    set_target_properties(example-live_view PROPERTIES OUTPUT_NAME live_view RUNTIME_OUTPUT_DIRECTORY live_view)
endif()
