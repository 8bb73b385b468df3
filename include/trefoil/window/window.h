/**
 * @file A window to draw in, and its frame loop. Most programs want app/app.h, which owns one.
 *
 * A process has one window at a time, and makes all calls on it from its main thread. SDL2 is
 * loaded when the window is created, so a program that opens none runs without it.
 */
#ifndef TRF_WINDOW_WINDOW_H
#define TRF_WINDOW_WINDOW_H

#include <trefoil/window/input.h>

TRF_BEGIN_DECLS

/** A window and its graphics context. Free it with trf_window_destroy(). */
typedef struct trf_window trf_window;

/** Window options. Start from trf_window_desc_default(). */
typedef struct trf_window_desc {
    uint32_t struct_size;
    uint32_t width;    /**< In points, which a dense screen shows as more pixels; 1280. */
    uint32_t height;   /**< 720. Each is from 1 to 16384. */
    bool resizable;    /**< True. */
    bool fullscreen;   /**< False. */
    bool vsync;        /**< Frames keep the screen's pace; true. */
    bool high_dpi;     /**< Draw every pixel of a dense screen; true. */
    const char *title; /**< UTF-8; "Trefoil". */
} trf_window_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_window_desc_init(trf_window_desc *desc, uint32_t struct_size);

/** A resizable window of 1280 by 720. */
static inline trf_window_desc trf_window_desc_default(void)
{
    trf_window_desc desc;
    trf_window_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Opens a window, and makes its graphics context current.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_window NULL on failure.
 * @return TRF_ERROR_DEVICE, with a message that names the cause, if there is no display, no SDL2
 *         or no driver; TRF_ERROR_BUSY if a window is open.
 */
TRF_API trf_result trf_window_create(trf_context *ctx, const trf_window_desc *desc,
                                     trf_window **out_window);

/** Closes and frees a window: before its context, and not from a frame. NULL is ignored. */
TRF_API void trf_window_destroy(trf_window *window);

/**
 * Draws one frame. A failure ends the loop.
 *
 * @param seconds Since the last frame: 0 at the first, and at most 0.25, so that nothing leaps
 *        after a stall.
 */
typedef trf_result trf_window_frame(trf_window *window, double seconds, void *user);

/**
 * Gathers input, calls `frame` and shows what it drew, again and again until the window is closed.
 * Where the platform owns the loop, as a browser does, this call does not return.
 *
 * @return The failure of `frame`, if any; TRF_ERROR_BUSY from a frame.
 */
TRF_API trf_result trf_window_run(trf_window *window, trf_window_frame *frame, void *user);

/** Ends the loop after this frame, as the user's closing the window does. It can be run again. */
TRF_API void trf_window_close(trf_window *window);

/** What the user is doing. It lives as long as the window. NULL for NULL. */
TRF_API trf_input *trf_window_get_input(const trf_window *window);

/** The width and height in pixels, each at least 1, which change only between frames; or zero. */
TRF_API trf_vec2 trf_window_get_size(const trf_window *window);

/** Pixels to a point: 2 on many dense screens, else 1. Scale a HUD by it. */
TRF_API float trf_window_get_pixel_ratio(const trf_window *window);

/** Whether keys go to this window. */
TRF_API bool trf_window_has_focus(const trf_window *window);

/** Replaces the title, which is UTF-8. */
TRF_API void trf_window_set_title(trf_window *window, const char *title);

/** Fills the screen, or becomes a window again. */
TRF_API void trf_window_set_fullscreen(trf_window *window, bool fullscreen);

/**
 * Asks for the mouse, or gives it back. Ask on a click: browsers refuse otherwise, and any system
 * does while the window lacks the focus. trf_input_get_capture() tells the outcome, perhaps only in
 * a later frame. Losing the focus gives the mouse back, and so does Escape, which then does not
 * count as a key.
 */
TRF_API void trf_window_capture_mouse(trf_window *window, bool capture);

/**
 * Whether the graphics context was lost and has been replaced since the last frame, as happens in
 * browsers. No frames run in between. An app then restarts its renderer by itself.
 */
TRF_API bool trf_window_has_new_context(const trf_window *window);

/** Any function of the graphics driver. */
typedef void (*trf_window_function)(void);

/** Finds the graphics driver's functions by name. */
typedef trf_window_function trf_window_loader(const char *name);

/** The loader to create a renderer in this window with, as render/gl.h describes; or NULL. */
TRF_API trf_window_loader *trf_window_get_loader(const trf_window *window);

TRF_END_DECLS

#endif
