# Each NAME.c is a program, built as examples/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    trefoil_add_program(example-${name} SOURCES ${source} LIBRARIES trefoil-app)
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
