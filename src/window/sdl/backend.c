/* Opening SDL, its window and a GL context, and pacing the frames. */
#include "window/sdl/backend.h"

#include "base/context.h"
#include "base/memory.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_REFRESH_RATE 60
#define SHORTEST_FRAME     0.95 /* of the screen's, so that real vsync still sets the pace */

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static trf_result fail_no_display(trf_context *ctx, const char *cause)
{
    return trf_fail(ctx, TRF_ERROR_DEVICE, "there is no display to open a window on: %s", cause);
}

static trf_result load_library(trf_window *window)
{
    // It stays open: the program may use SDL too, and drivers do not unload cleanly.
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_LOCAL);
    trf_backend *sdl = window->backend;
    bool complete =
        library && (*(void **)&window->loader = dlsym(library, "SDL_GL_GetProcAddress"));
#define LOAD(name) complete = complete && (*(void **)&sdl->name = dlsym(library, "SDL_" #name));
    TRF_SDL_FUNCTIONS(LOAD)
#undef LOAD
    if (!complete) {
        return trf_fail(window->ctx, TRF_ERROR_DEVICE,
                        "a window needs SDL2; install libsdl2-2.0-0 (%s)", dlerror());
    }
    return TRF_OK;
}

/* The user's environment variables hold over these. */
static void set_hints(const trf_backend *sdl)
{
    // While a GLX context is current no EGL one can be, so a headless renderer would fail.
    sdl->SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl->SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    sdl->SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // by position, as keys go
    // Trying Wayland where there is none prints a complaint.
    sdl->SetHint(SDL_HINT_VIDEODRIVER, is_set("WAYLAND_DISPLAY") ? "" : "x11");
}

static trf_result start_video(trf_window *window)
{
    trf_backend *sdl = window->backend;
    if (sdl->WasInit(SDL_INIT_VIDEO)) {
        return trf_fail(window->ctx, TRF_ERROR_BUSY, "window: one is open already");
    }
    set_hints(sdl);
    if (sdl->InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return fail_no_display(window->ctx, sdl->GetError());
    }
    sdl->subsystems = SDL_INIT_VIDEO;
    const char *driver = sdl->GetCurrentVideoDriver();
    if (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")) {
        return fail_no_display(window->ctx, "SDL has only a driver that shows nothing");
    }
    sdl->StopTextInput(); // or an input method takes the keys
    if (sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        sdl->subsystems |= SDL_INIT_GAMECONTROLLER;
    } else {
        trf_warn(window->ctx, "gamepads will not work: %s", sdl->GetError());
    }
    return TRF_OK;
}

static trf_result open_window(trf_window *window, const trf_window_desc *desc)
{
    trf_backend *sdl = window->backend;
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    sdl->GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    sdl->GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    sdl->GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    sdl->GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    uint32_t flags = SDL_WINDOW_OPENGL | (desc->resizable ? SDL_WINDOW_RESIZABLE : 0) |
                     (desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) |
                     (desc->high_dpi ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    sdl->handle = sdl->CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    (int)desc->width, (int)desc->height, flags);
    sdl->gl = sdl->handle ? sdl->GL_CreateContext(sdl->handle) : NULL;
    if (!sdl->gl) {
        return trf_fail(window->ctx, TRF_ERROR_DEVICE,
                        "cannot open a window with OpenGL ES 3 (%s); install libegl1, libgles2 and "
                        "a driver such as libgl1-mesa-dri",
                        sdl->GetError());
    }
    sdl->set_viewport = (void (*)(int, int, int, int))window->loader("glViewport");
    sdl->vsync = desc->vsync;
    sdl->GL_SetSwapInterval(desc->vsync);
    return TRF_OK;
}

static void measure(trf_window *window)
{
    const trf_backend *sdl = window->backend;
    int width;
    int height;
    int points;
    sdl->GL_GetDrawableSize(sdl->handle, &width, &height);
    sdl->GetWindowSize(sdl->handle, &points, NULL);
    window->size = (trf_vec2){(float)TRF_MAX(width, 1), (float)TRF_MAX(height, 1)};
    window->pixel_ratio = window->size.x / (float)TRF_MAX(points, 1);
    sdl->set_viewport(0, 0, width, height);
}

trf_result trf_backend_open(trf_window *window, const trf_window_desc *desc)
{
    trf_context *ctx = window->ctx;
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
        return fail_no_display(ctx, "neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    window->backend = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *window->backend);
    if (!window->backend) {
        return trf_fail_memory(ctx);
    }
    TRF_TRY(load_library(window));
    TRF_TRY(start_video(window));
    TRF_TRY(open_window(window, desc));
    measure(window);
    return TRF_OK;
}

void trf_backend_close(trf_window *window)
{
    const trf_backend *sdl = window->backend;
    if (sdl && sdl->gl) {
        sdl->GL_DeleteContext(sdl->gl);
    }
    if (sdl && sdl->handle) {
        sdl->DestroyWindow(sdl->handle);
    }
    if (sdl && sdl->subsystems) {
        sdl->QuitSubSystem(sdl->subsystems);
        if (!sdl->WasInit(0)) { // the program may have its sound there
            sdl->Quit();
        }
    }
    trf_free(&window->ctx->allocator, sdl);
}

/* Software drivers and hidden windows ignore vsync, and the loop would spin. */
static void keep_pace(const trf_backend *sdl, double frame_start)
{
    SDL_DisplayMode mode;
    bool known = sdl->GetCurrentDisplayMode(sdl->GetWindowDisplayIndex(sdl->handle), &mode) == 0 &&
                 mode.refresh_rate > 0;
    double period = 1.0 / (known ? mode.refresh_rate : USUAL_REFRESH_RATE);
    double early_ms = (frame_start + SHORTEST_FRAME * period - trf_time_now()) * 1000;
    if (early_ms >= 1) {
        sdl->Delay((uint32_t)(early_ms + 0.5));
    }
}

trf_result trf_backend_loop(trf_window *window)
{
    const trf_backend *sdl = window->backend;
    while (!window->closing) {
        double start = trf_time_now();
        TRF_TRY(trf_sdl_feed_events(window));
        measure(window);
        TRF_TRY(trf_window_step(window));
        sdl->GL_SwapWindow(sdl->handle);
        if (sdl->vsync && !window->closing) {
            keep_pace(sdl, start);
        }
    }
    return TRF_OK;
}

/* SDL's relative mode reads the device raw where it can: XInput2, or Wayland's relative pointer. */
void trf_backend_capture_mouse(trf_window *window, bool capture)
{
    bool done = window->backend->SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE) == 0;
    trf_mouse_capture if_asked = done ? TRF_MOUSE_CAPTURE_ON : TRF_MOUSE_CAPTURE_REFUSED;
    trf_input_feed_capture(window->input, capture ? if_asked : TRF_MOUSE_CAPTURE_OFF);
}

void trf_backend_set_title(trf_window *window, const char *title)
{
    window->backend->SetWindowTitle(window->backend->handle, title);
}

void trf_backend_set_fullscreen(trf_window *window, bool fullscreen)
{
    const trf_backend *sdl = window->backend;
    sdl->SetWindowFullscreen(sdl->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
