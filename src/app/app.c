/* An app's parts, and its frame. */
#include "app/app.h"

#include <trefoil/render/gl.h>
#include <trefoil/scene.h>

#include "app/shot.h"
#include "base/context.h"
#include "base/memory.h"

typedef struct loop {
    trf_app *app;
    trf_app_update *update;
    void *user;
} loop;

void trf_app_desc_init(trf_app_desc *desc, uint32_t struct_size)
{
    const trf_app_desc defaults = {.samples = trf_render_target_desc_default().samples};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result fit_target(const trf_app *app, float resolution, uint32_t samples)
{
    trf_vec2 size = trf_window_get_size(app->window);
    trf_render_target_desc shape = trf_render_target_desc_default();
    TRF_TRY(trf_render_target_get_desc(app->ctx, app->target, &shape));
    shape.width = (uint32_t)ceilf(size.x * resolution);
    shape.height = (uint32_t)ceilf(size.y * resolution);
    shape.samples = samples;
    return trf_render_target_set_desc(app->ctx, app->target, &shape);
}

static trf_result begin_frame(const trf_app *app)
{
    trf_vec2 size = trf_window_get_size(app->window);
    TRF_TRY(fit_target(app, app->resolution, app->samples));
    return trf_overlay_begin(app->overlay, (uint32_t)size.x, (uint32_t)size.y,
                             trf_window_get_pixel_ratio(app->window));
}

static trf_result set_up(trf_app *app, const trf_app_desc *desc)
{
    trf_context *ctx = app->ctx;
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.samples = app->samples = app->full_samples = desc->samples;
    app->resolution = 1;
    TRF_TRY(trf_render_target_create(ctx, &shape, &app->target));
    TRF_TRY(trf_camera_create(ctx, TRF_NO_NODE, NULL, &app->blank));
    TRF_TRY(trf_overlay_create(ctx, &app->overlay));
    TRF_TRY(trf_window_create(ctx, desc->window, &app->window));
    TRF_TRY(trf_renderer_create_gl(ctx, trf_window_get_loader(app->window), &app->renderer));
    trf_renderer_set_exclusive(app->renderer, true);
    return begin_frame(app);
}

trf_result trf_app_create(trf_context *ctx, const trf_app_desc *desc, trf_app **out_app)
{
    TRF_CLEAR_OUTPUT(ctx, out_app);
    trf_app_desc options = trf_app_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    trf_app *app = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *app);
    if (!app) {
        return trf_fail_memory(ctx);
    }
    app->ctx = ctx;
    trf_result result = set_up(app, &options);
    if (result != TRF_OK) {
        trf_app_destroy(app);
        return result;
    }
    *out_app = app;
    return TRF_OK;
}

void trf_app_destroy(trf_app *app)
{
    if (!app) {
        return;
    }
    trf_exhibit_close(&app->exhibit);
    trf_overlay_destroy(app->overlay);
    trf_renderer_destroy(app->renderer);
    trf_window_destroy(app->window);
    trf_render_target_release(app->ctx, app->target);
    if (trf_node_is_valid(app->ctx, app->blank)) {
        trf_node_destroy(app->ctx, app->blank);
    }
    trf_free(&app->ctx->allocator, app);
}

/* A lens that fits is left alone, since setting it would drop a projection matrix. */
static trf_result fit_camera(const trf_app *app)
{
    trf_camera_desc lens = trf_camera_desc_default();
    if (trf_camera_get_desc(app->ctx, app->camera, &lens) != TRF_OK) {
        return TRF_OK; // the update may yet replace it; else drawing fails
    }
    trf_vec2 size = trf_window_get_size(app->window);
    float aspect = size.x / size.y;
    if (lens.projection == TRF_PROJECTION_PERSPECTIVE) {
        return lens.aspect == aspect ? TRF_OK
                                     : trf_camera_set_aspect(app->ctx, app->camera, aspect);
    }
    float width = fabsf(lens.top - lens.bottom) * aspect;
    float growth = copysignf(width, lens.right - lens.left) - (lens.right - lens.left);
    if (fabsf(growth) * size.x < width / 2) { // less than half a pixel
        return TRF_OK;
    }
    lens.left -= growth / 2;
    lens.right += growth / 2;
    return trf_camera_set_desc(app->ctx, app->camera, &lens);
}

trf_result trf_app_show(trf_app *app, trf_node subject, const trf_shot_desc *desc)
{
    if (!app) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_shot_desc options = trf_shot_desc_default();
    TRF_TRY(trf_read_desc(app->ctx, desc, sizeof options, &options));
    trf_vec2 size = trf_window_get_size(app->window);
    options.width = (uint32_t)size.x;
    options.height = (uint32_t)size.y;
    options.samples = 1; // the shot's own target is never drawn into
    TRF_TRY(trf_exhibit_replace(app->ctx, &app->exhibit, subject, &options));
    app->scene = app->exhibit.shot->scene;
    app->camera = app->exhibit.shot->camera;
    return fit_camera(app);
}

trf_result trf_app_set_view(trf_app *app, trf_node scene, trf_node camera)
{
    if (!app) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    bool is_view = trf_node_is_valid(app->ctx, scene) &&
                   trf_node_get_kind(app->ctx, camera) == TRF_NODE_CAMERA;
    if (!is_view && (scene.id || camera.id)) {
        return trf_fail(app->ctx, TRF_ERROR_INVALID_HANDLE,
                        "app: the scene or the camera is destroyed, or is none");
    }
    if (app->exhibit.shot && (scene.id == app->scene.id || camera.id == app->camera.id)) {
        return trf_fail_argument(app->ctx, "app: that scene or camera ends with the model's show");
    }
    trf_exhibit_close(&app->exhibit);
    app->scene = scene;
    app->camera = camera;
    return fit_camera(app);
}

static trf_result draw_scene(const trf_app *app)
{
    if (!app->scene.id) {
        return trf_renderer_draw(app->renderer, app->blank, app->blank, app->target, NULL);
    }
    return trf_renderer_draw(app->renderer, app->scene, app->camera, app->target, NULL);
}

/* Text goes on after a picture has been stretched, so that it stays sharp. */
static trf_result present(const trf_app *app)
{
    if (app->resolution < 1) {
        TRF_TRY(trf_renderer_present(app->renderer, app->target));
        return trf_overlay_draw(app->overlay, app->renderer, (trf_render_target){0});
    }
    TRF_TRY(trf_overlay_draw(app->overlay, app->renderer, app->target));
    return trf_renderer_present(app->renderer, app->target);
}

/* The camera moves before the update, whose picks and labels must agree with what is drawn. */
static trf_result run_frame(trf_window *window, double seconds, void *user)
{
    const loop *running = user;
    trf_app *app = running->app;
    if (trf_window_has_new_context(window)) {
        TRF_TRY(trf_renderer_restart(app->renderer, trf_window_get_loader(window)));
    }
    TRF_TRY(begin_frame(app));
    TRF_TRY(fit_camera(app));
    if (app->exhibit.shot) {
        TRF_TRY(trf_exhibit_steer(&app->exhibit, window, seconds));
    }
    if (running->update) {
        TRF_TRY(running->update(app, seconds, running->user));
    }
    TRF_TRY(fit_target(app, app->resolution, app->samples)); // the update may have changed it
    TRF_TRY(draw_scene(app));
    return present(app);
}

trf_result trf_app_run(trf_app *app, trf_app_update *update, void *user)
{
    loop running = {app, update, user};
    return trf_window_run(trf_app_get_window(app), run_frame, &running);
}

trf_result trf_app_set_quality(trf_app *app, float resolution, uint32_t samples)
{
    if (!app || !(resolution > 0 && resolution <= 1)) {
        return trf_fail_argument(trf_app_get_context(app),
                                 "app: a resolution is above 0 and at most 1");
    }
    TRF_TRY(fit_target(app, resolution, samples));
    app->resolution = resolution;
    app->samples = samples;
    return TRF_OK;
}

trf_result trf_app_save_screenshot(trf_app *app, const char *path)
{
    if (!app) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(fit_target(app, 1, app->full_samples));
    TRF_TRY(draw_scene(app));
    return trf_save_target(app->ctx, app->renderer, app->target, path);
}

trf_context *trf_app_get_context(const trf_app *app)
{
    return app ? app->ctx : NULL;
}

trf_window *trf_app_get_window(const trf_app *app)
{
    return app ? app->window : NULL;
}

trf_input *trf_app_get_input(const trf_app *app)
{
    return trf_window_get_input(trf_app_get_window(app));
}

trf_overlay *trf_app_get_overlay(const trf_app *app)
{
    return app ? app->overlay : NULL;
}

trf_renderer *trf_app_get_renderer(const trf_app *app)
{
    return app ? app->renderer : NULL;
}

trf_render_target trf_app_get_target(const trf_app *app)
{
    return app ? app->target : (trf_render_target){0};
}

trf_node trf_app_get_camera(const trf_app *app)
{
    return app ? app->camera : TRF_NO_NODE;
}

trf_orbit *trf_app_get_orbit(const trf_app *app)
{
    return app ? app->exhibit.orbit : NULL;
}
