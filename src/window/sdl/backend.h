/* The back end on SDL2, whose header gives only types: the library is opened at run time. */
#ifndef TRF_SRC_WINDOW_SDL_BACKEND_H
#define TRF_SRC_WINDOW_SDL_BACKEND_H

#include "window/window.h"

#define SDL_DISABLE_IMMINTRIN_H
#include <SDL2/SDL.h>

#define TRF_SDL_FUNCTIONS(X)                                                                       \
    X(CreateWindow)                                                                                \
    X(Delay)                                                                                       \
    X(DestroyWindow)                                                                               \
    X(GL_CreateContext)                                                                            \
    X(GL_DeleteContext)                                                                            \
    X(GL_GetDrawableSize)                                                                          \
    X(GL_SetAttribute)                                                                             \
    X(GL_SetSwapInterval)                                                                          \
    X(GL_SwapWindow)                                                                               \
    X(GameControllerClose)                                                                         \
    X(GameControllerFromInstanceID)                                                                \
    X(GameControllerOpen)                                                                          \
    X(GetCurrentDisplayMode)                                                                       \
    X(GetCurrentVideoDriver)                                                                       \
    X(GetError)                                                                                    \
    X(GetWindowDisplayIndex)                                                                       \
    X(GetWindowSize)                                                                               \
    X(InitSubSystem)                                                                               \
    X(PollEvent)                                                                                   \
    X(Quit)                                                                                        \
    X(QuitSubSystem)                                                                               \
    X(SetHint)                                                                                     \
    X(SetRelativeMouseMode)                                                                        \
    X(SetWindowFullscreen)                                                                         \
    X(SetWindowTitle)                                                                              \
    X(StopTextInput)                                                                               \
    X(WasInit)                                                                                     \
    X(free)

struct trf_backend {
#define DECLARE(name) __typeof__(SDL_##name) *name; // NOLINT(bugprone-macro-parentheses): a name
    TRF_SDL_FUNCTIONS(DECLARE)
#undef DECLARE
    void (*set_viewport)(int x, int y, int width, int height);

    uint32_t subsystems; /* those that this window has started */
    SDL_Window *handle;
    SDL_GLContext gl;
    bool vsync;
    float axes[SDL_CONTROLLER_AXIS_MAX]; /* SDL tells of one at a time, and a stick has two */
};

/* Feeds the window all that has happened since the last call. */
trf_result trf_sdl_feed_events(trf_window *window);

#endif
