find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
if(NOT TARGET trefoil-app)
    list(FILTER sources EXCLUDE REGEX "/(render|render_options|frames).c$")
    add_compile_definitions(WITHOUT_RENDERER)
endif()
trefoil_add_program(trefoil-cli SOURCES ${sources} LIBRARIES trefoil-io $<TARGET_NAME_IF_EXISTS:trefoil-app> Threads::Threads)
set_target_properties(trefoil-cli PROPERTIES
    OUTPUT_NAME trefoil RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
