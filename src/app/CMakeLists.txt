trefoil_add_library(trefoil-app app window)
target_link_libraries(trefoil-app PUBLIC trefoil-io trefoil-render PRIVATE ${CMAKE_DL_LIBS})

if(EMSCRIPTEN)
    trefoil_drop_sources(trefoil-app "/src/window/sdl/")
else()
    # The header gives only types and constants: SDL is opened when a window is created.
    find_path(TREFOIL_SDL_INCLUDE_DIR SDL2/SDL.h REQUIRED)
    target_include_directories(trefoil-app SYSTEM PRIVATE ${TREFOIL_SDL_INCLUDE_DIR})
endif()
