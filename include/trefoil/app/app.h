/**
 * @file An app: a window, a renderer, a multisampled target and an overlay, joined by a frame loop.
 *
 *     trf_app_create(ctx, NULL, &app);
 *     trf_app_show(app, model, NULL);
 *     trf_app_run(app, update, &state);
 *
 * Each frame gathers input, fits the target and the camera to the window, calls `update`, draws the
 * scene and then the overlay, and shows the result. Calls are made from the main thread.
 */
#ifndef TRF_APP_APP_H
#define TRF_APP_APP_H

#include <trefoil/app/overlay.h>
#include <trefoil/app/shot.h>
#include <trefoil/control/orbit.h>
#include <trefoil/window.h>

TRF_BEGIN_DECLS

/** A window with all that draws in it. Free it with trf_app_destroy(). */
typedef struct trf_app trf_app;

/** App options. Start from trf_app_desc_default(). */
typedef struct trf_app_desc {
    uint32_t struct_size;
    uint32_t samples;              /**< For each pixel; 1 turns multisampling off; 4. */
    const trf_window_desc *window; /**< NULL for defaults. */
} trf_app_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_app_desc_init(trf_app_desc *desc, uint32_t struct_size);

/** The default window, with 4 samples. */
static inline trf_app_desc trf_app_desc_default(void)
{
    trf_app_desc desc;
    trf_app_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Opens a window that shows nothing yet.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_app NULL on failure.
 * @return TRF_ERROR_DEVICE if there is no display, as for trf_window_create().
 */
TRF_API trf_result trf_app_create(trf_context *ctx, const trf_app_desc *desc, trf_app **out_app);

/** Closes the window and frees the app: before its context, not from a frame. NULL is ignored. */
TRF_API void trf_app_destroy(trf_app *app);

/**
 * Shows a model in place of what was shown: framed and lit as in a shot, and with orbit controls.
 * The left button turns it, the right pans (as does the left with Shift), and the wheel zooms. Its
 * tree hangs below a scene of the app's until something else is shown.
 *
 * @param desc NULL for defaults. Its size and samples are not used, and the camera is only started
 *        where the first frame has it.
 */
TRF_API trf_result trf_app_show(trf_app *app, trf_node subject, const trf_shot_desc *desc);

/**
 * Draws the program's own scene through its own camera from now on, with nothing supplied. Only the
 * camera's aspect is kept to the window's; an orthographic one gets a box of that shape.
 *
 * @param scene Null, with a null camera, for nothing.
 */
TRF_API trf_result trf_app_set_view(trf_app *app, trf_node scene, trf_node camera);

/** Advances the program by `seconds`, as trf_window_frame counts them. A failure ends the loop. */
typedef trf_result trf_app_update(trf_app *app, double seconds, void *user);

/**
 * Runs frames until the window is closed, as trf_window_run() does.
 *
 * @param update NULL if nothing but the camera moves.
 */
TRF_API trf_result trf_app_run(trf_app *app, trf_app_update *update, void *user);

/**
 * Trades sharpness for speed. The overlay stays sharp, and screenshots keep the window's size and
 * the samples that the app was created with.
 *
 * @param resolution The share of the window's width and height at which the scene is drawn before
 *        it is stretched; 1 at first.
 */
TRF_API trf_result trf_app_set_quality(trf_app *app, float resolution, uint32_t samples);

/** Draws the scene as it stands, without the overlay, and saves it as trf_image_save() does. */
TRF_API trf_result trf_app_save_screenshot(trf_app *app, const char *path);

/** The app's context. This and the getters below give NULL or null for NULL. */
TRF_API trf_context *trf_app_get_context(const trf_app *app);

/** The window: to close it, capture the mouse or ask for its size. */
TRF_API trf_window *trf_app_get_window(const trf_app *app);

/** The window's input. */
TRF_API trf_input *trf_app_get_input(const trf_app *app);

/** The overlay. It is begun before each `update`, which adds what the frame is to show. */
TRF_API trf_overlay *trf_app_get_overlay(const trf_app *app);

/** The renderer. To draw with GL beside it, undo trf_renderer_set_exclusive(). */
TRF_API trf_renderer *trf_app_get_renderer(const trf_app *app);

/** The target, which at full resolution has the window's size. It holds the last frame. */
TRF_API trf_render_target trf_app_get_target(const trf_app *app);

/** The camera that is drawn through, or null. */
TRF_API trf_node trf_app_get_camera(const trf_app *app);

/** The controls of the last trf_app_show(), while its model is shown; else NULL. */
TRF_API trf_orbit *trf_app_get_orbit(const trf_app *app);

TRF_END_DECLS

#endif
