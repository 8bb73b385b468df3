file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded/shaders.inc)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=${embedded}
        -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    COMMENT "Embedding shaders"
    VERBATIM)

trefoil_add_library(trefoil-render render)
target_sources(trefoil-render PRIVATE ${embedded})
target_include_directories(trefoil-render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(trefoil-render PUBLIC trefoil PRIVATE ${CMAKE_DL_LIBS})

if(NOT EMSCRIPTEN)
    # The headers give only types and constants: the driver is opened when a renderer is created.
    find_path(TREFOIL_GLES_INCLUDE_DIR GLES3/gl3.h REQUIRED)
    find_path(TREFOIL_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
    target_include_directories(trefoil-render SYSTEM PRIVATE
        ${TREFOIL_GLES_INCLUDE_DIR} ${TREFOIL_EGL_INCLUDE_DIR})
endif()
