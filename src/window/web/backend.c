/* The back end on a canvas. The page listens and keeps time: see web/runtime/canvas.js. */
#include "window/window.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/web/page.h"

#include <emscripten/html5.h>

#define CANVAS "#trefoil-canvas"

struct trf_backend {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl;
    void (*set_viewport)(int x, int y, int width, int height);
};

/* A width and height of 0 fill the page's stage. False if a window is open. */
TRF_PAGE_FUNCTION(bool, trf_page_open, (trf_window * window, int width, int height, bool high_dpi),
                  openWindow)
TRF_PAGE_FUNCTION(void, trf_page_close, (void), closeWindow)
TRF_PAGE_FUNCTION(void, trf_page_end, (const char *failure), end)
TRF_PAGE_FUNCTION(void, trf_page_explain, (const char *failure), explain)
TRF_PAGE_FUNCTION(void, trf_page_start_frames, (void), canvas.startFrames)
TRF_PAGE_FUNCTION(void, trf_page_capture, (bool capture), canvas.captureMouse)
TRF_PAGE_FUNCTION(void, trf_page_set_title, (const char *title), canvas.setTitle)
TRF_PAGE_FUNCTION(void, trf_page_set_fullscreen, (bool fullscreen), canvas.setFullscreen)

static trf_window_function find_function(const char *name)
{
    return (trf_window_function)emscripten_webgl_get_proc_address(name);
}

/* As the native window's: opaque, with depth, and of one sample, so that a target can be shown. */
static trf_result create_context(trf_window *window)
{
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = false;
    wanted.antialias = false;
    wanted.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    window->backend->gl = emscripten_webgl_create_context(CANVAS, &wanted);
    if (!window->backend->gl) {
        const char *cause = "this browser offers no WebGL 2: update it, or turn on its graphics "
                            "acceleration";
        trf_page_explain(cause);
        return trf_fail(window->ctx, TRF_ERROR_DEVICE, "%s", cause);
    }
    emscripten_webgl_make_context_current(window->backend->gl);
    return TRF_OK;
}

trf_result trf_backend_open(trf_window *window, const trf_window_desc *desc)
{
    if (!trf_page_open(window, desc->resizable ? 0 : (int)desc->width,
                       desc->resizable ? 0 : (int)desc->height, desc->high_dpi)) {
        return trf_fail(window->ctx, TRF_ERROR_BUSY, "window: one is open already");
    }
    window->backend = trf_alloc_zeroed(&window->ctx->allocator, 1, sizeof *window->backend);
    if (!window->backend) {
        trf_page_close();
        return trf_fail_memory(window->ctx);
    }
    window->loader = find_function;
    window->backend->set_viewport = (void (*)(int, int, int, int))find_function("glViewport");
    trf_page_set_title(desc->title);
    trf_page_set_fullscreen(desc->fullscreen);
    return create_context(window);
}

void trf_backend_close(trf_window *window)
{
    if (window->backend) {
        if (window->backend->gl) {
            emscripten_webgl_destroy_context(window->backend->gl);
        }
        trf_page_close();
        trf_free(&window->ctx->allocator, window->backend);
    }
}

/* The callers' variables stay where they are, since the frames are built on top of them. */
trf_result trf_backend_loop(trf_window *window)
{
    (void)window;
    trf_page_start_frames();
    emscripten_unwind_to_js_event_loop();
}

/* No caller is left to hear of a failure, so the page shows it. */
static void end_loop(const trf_window *window, trf_result result)
{
    const trf_error *error = trf_context_get_error(window->ctx);
    const char *failure = error->code == result ? error->message : trf_result_describe(result);
    trf_page_end(result == TRF_OK ? NULL : failure);
}

TRF_FOR_PAGE void trf_canvas_frame(trf_window *window)
{
    window->backend->set_viewport(0, 0, (int)window->size.x, (int)window->size.y);
    trf_result result = trf_window_step(window);
    if (emscripten_is_webgl_context_lost(window->backend->gl)) {
        result = TRF_OK; // whatever failed will work in the next context
    }
    if (result != TRF_OK || window->closing) {
        end_loop(window, result);
    }
}

/* Asking the canvas again gives the same context, whose extensions that turns back on. */
TRF_FOR_PAGE void trf_canvas_restored(trf_window *window)
{
    emscripten_webgl_destroy_context(window->backend->gl);
    trf_result result = create_context(window);
    window->has_new_context = true;
    if (result != TRF_OK) {
        end_loop(window, result);
    }
}

void trf_backend_capture_mouse(trf_window *window, bool capture)
{
    if (!capture) {
        trf_input_feed_capture(window->input, TRF_MOUSE_CAPTURE_OFF);
    }
    trf_page_capture(capture);
}

void trf_backend_set_title(trf_window *window, const char *title)
{
    (void)window;
    trf_page_set_title(title);
}

void trf_backend_set_fullscreen(trf_window *window, bool fullscreen)
{
    (void)window;
    trf_page_set_fullscreen(fullscreen);
}

/* The page's events. It cannot pass a struct. */

TRF_FOR_PAGE void trf_canvas_size(trf_window *window, float width, float height, float pixel_ratio)
{
    window->size = (trf_vec2){width, height};
    window->pixel_ratio = pixel_ratio;
}

TRF_FOR_PAGE void trf_canvas_focus(trf_window *window, bool focused)
{
    trf_window_feed_focus(window, focused);
}

TRF_FOR_PAGE void trf_canvas_button(trf_window *window, trf_button button, bool down)
{
    trf_window_feed_key(window, button, down);
}

TRF_FOR_PAGE void trf_canvas_motion(trf_window *window, float x, float y, float right, float down)
{
    trf_input_feed_motion(window->input, (trf_vec2){x, y}, (trf_vec2){right, down});
}

TRF_FOR_PAGE void trf_canvas_wheel(trf_window *window, float right, float up)
{
    trf_input_feed_wheel(window->input, (trf_vec2){right, up});
}

TRF_FOR_PAGE void trf_canvas_stick(trf_window *window, trf_stick stick, float right, float up)
{
    trf_input_feed_stick(window->input, stick, (trf_vec2){right, up});
}

TRF_FOR_PAGE void trf_canvas_capture(trf_window *window, trf_mouse_capture capture)
{
    trf_input_feed_capture(window->input, capture);
}

TRF_FOR_PAGE void trf_canvas_release_all(trf_window *window)
{
    trf_input_release_all(window->input);
}

TRF_FOR_PAGE void trf_canvas_drop(trf_window *window, const char *path)
{
    if (trf_input_feed_drop(window->input, path) != TRF_OK) {
        trf_warn(window->ctx, "there is no memory to take the dropped file %s", path);
    }
}
