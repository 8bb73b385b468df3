/* What a window does alike on every platform. */
#include "window/window.h"

#include "base/context.h"
#include "base/memory.h"

#define MAX_SIDE          16384
#define MAX_FRAME_SECONDS 0.25

void trf_window_desc_init(trf_window_desc *desc, uint32_t struct_size)
{
    const trf_window_desc defaults = {
        .width = 1280,
        .height = 720,
        .resizable = true,
        .vsync = true,
        .high_dpi = true,
        .title = "Trefoil",
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_window_create(trf_context *ctx, const trf_window_desc *desc, trf_window **out_window)
{
    TRF_CLEAR_OUTPUT(ctx, out_window);
    trf_window_desc options = trf_window_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    if (!options.width || !options.height || TRF_MAX(options.width, options.height) > MAX_SIDE) {
        return trf_fail_argument(ctx, "window: the size is %ux%u; each side must be from 1 to %d",
                                 options.width, options.height, MAX_SIDE);
    }
    options.title = options.title ? options.title : "";
    trf_window *window = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *window);
    if (!window) {
        return trf_fail_memory(ctx);
    }
    window->ctx = ctx;
    trf_result result = trf_input_create(ctx, &window->input);
    if (result == TRF_OK) {
        result = trf_backend_open(window, &options);
    }
    if (result != TRF_OK) {
        trf_window_destroy(window);
        return result;
    }
    *out_window = window;
    return TRF_OK;
}

void trf_window_destroy(trf_window *window)
{
    if (window) {
        trf_backend_close(window);
        trf_input_destroy(window->input);
        trf_free(&window->ctx->allocator, window);
    }
}

trf_result trf_window_run(trf_window *window, trf_window_frame *frame, void *user)
{
    if (!window || !frame) {
        return window ? trf_fail_argument(window->ctx, "window: the frame function is NULL")
                      : TRF_ERROR_INVALID_ARGUMENT;
    }
    if (window->frame) {
        return trf_fail(window->ctx, TRF_ERROR_BUSY, "window: its loop is running already");
    }
    window->frame = frame;
    window->frame_user = user;
    window->closing = false;
    trf_clock_pause(&window->clock);
    trf_result result = trf_backend_loop(window);
    window->frame = NULL;
    return result;
}

trf_result trf_window_step(trf_window *window)
{
    double seconds = trf_clock_tick(&window->clock);
    trf_result result =
        window->frame(window, TRF_MIN(seconds, MAX_FRAME_SECONDS), window->frame_user);
    trf_input_next_frame(window->input);
    window->has_new_context = false;
    return result;
}

static bool is_captured(const trf_window *window)
{
    return trf_input_get_capture(window->input) == TRF_MOUSE_CAPTURE_ON;
}

/* A browser keeps that Escape to itself, so a program sees the same on every platform. */
void trf_window_feed_key(trf_window *window, trf_button key, bool down)
{
    if (key == TRF_KEY_ESCAPE && down && is_captured(window)) {
        trf_backend_capture_mouse(window, false);
    } else {
        trf_input_feed_button(window->input, key, down);
    }
}

void trf_window_feed_focus(trf_window *window, bool focused)
{
    window->focused = focused;
    if (!focused) {
        trf_input_release_all(window->input);
        trf_window_capture_mouse(window, false);
    }
}

void trf_window_capture_mouse(trf_window *window, bool capture)
{
    if (!window || (capture && is_captured(window))) {
        return;
    }
    if (capture && !window->focused) {
        trf_input_feed_capture(window->input, TRF_MOUSE_CAPTURE_REFUSED);
    } else {
        trf_backend_capture_mouse(window, capture);
    }
}

void trf_window_close(trf_window *window)
{
    if (window) {
        window->closing = true;
    }
}

void trf_window_set_title(trf_window *window, const char *title)
{
    if (window) {
        trf_backend_set_title(window, title ? title : "");
    }
}

void trf_window_set_fullscreen(trf_window *window, bool fullscreen)
{
    if (window) {
        trf_backend_set_fullscreen(window, fullscreen);
    }
}

trf_input *trf_window_get_input(const trf_window *window)
{
    return window ? window->input : NULL;
}

trf_vec2 trf_window_get_size(const trf_window *window)
{
    return window ? window->size : (trf_vec2){0, 0};
}

float trf_window_get_pixel_ratio(const trf_window *window)
{
    return window ? window->pixel_ratio : 1;
}

bool trf_window_has_focus(const trf_window *window)
{
    return window && window->focused;
}

bool trf_window_has_new_context(const trf_window *window)
{
    return window && window->has_new_context;
}

trf_window_loader *trf_window_get_loader(const trf_window *window)
{
    return window ? window->loader : NULL;
}
