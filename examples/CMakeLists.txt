# Each NAME.c is a program, built as examples/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    # The server shows that it needs neither the renderer nor the window.
    trefoil_add_program(example-${name} SOURCES ${source}
        LIBRARIES $<IF:$<STREQUAL:${name},server>,trefoil-io,trefoil-app>)
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
