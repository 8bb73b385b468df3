/* A shot's life: its options, its frames and their pictures. */
#include "app/shot.h"

#include <trefoil/io/image_file.h>
#include <trefoil/scene.h>

#include "base/context.h"
#include "base/memory.h"

void trf_shot_desc_init(trf_shot_desc *desc, uint32_t struct_size)
{
    const trf_render_target_desc target = trf_render_target_desc_default();
    const trf_shot_desc defaults = {
        .width = target.width,
        .height = target.height,
        .samples = target.samples,
        .up = {0, 1, 0},
        .background_alpha = 1,
        .frames = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_node root_of(const trf_context *ctx, trf_node node)
{
    for (trf_node parent; (parent = trf_node_get_parent(ctx, node)).id;) {
        node = parent;
    }
    return node;
}

/* NULL, or what is wrong with the options for the camera. */
static const char *find_camera_fault(const trf_shot_desc *desc)
{
    bool has_intrinsics = desc->focal_length.x != 0 || desc->focal_length.y != 0;
    if (desc->camera.id && desc->eye) {
        return "there is both a camera and an eye";
    }
    if ((desc->camera.id || desc->eye) && (desc->azimuth || desc->elevation)) {
        return "a camera or an eye takes no azimuth or elevation";
    }
    if (desc->orthographic && (desc->camera.id || has_intrinsics)) {
        return "an orthographic view takes no camera and no focal length";
    }
    if (has_intrinsics && desc->fov != 0) {
        return "there is both a focal length and a field of view";
    }
    if ((desc->eye && !trf_vec3_is_finite(*desc->eye)) ||
        (desc->target && !trf_vec3_is_finite(*desc->target))) {
        return "the eye or the target is not finite";
    }
    if ((desc->azimuth && !isfinite(*desc->azimuth)) ||
        (desc->elevation && !isfinite(*desc->elevation))) {
        return "the azimuth or the elevation is not finite";
    }
    float length = trf_vec3_length(desc->up);
    return isfinite(length) && length > 0 ? NULL : "up is no direction";
}

/* The lens, the size and the look are checked where they are used. */
static trf_result check_options(trf_context *ctx, trf_node subject, const trf_shot_desc *desc)
{
    trf_node stage = desc->stage;
    if (!trf_node_is_valid(ctx, subject) || (stage.id && !trf_node_is_valid(ctx, stage))) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "shot: the subject or the stage is gone");
    }
    if (trf_node_get_parent(ctx, stage).id || stage.id == root_of(ctx, subject).id) {
        return trf_fail_argument(ctx, "shot: the stage must be the root of another tree");
    }
    if ((unsigned)desc->pass > TRF_PASS_ID || !isfinite(desc->bloom) || desc->bloom < 0) {
        return trf_fail_argument(ctx, "shot: the pass is unknown, or the bloom is no strength");
    }
    const char *fault = desc->frames ? find_camera_fault(desc) : "there are no frames";
    return fault ? trf_fail_argument(ctx, "shot: %s", fault) : TRF_OK;
}

/* The tree's own camera was placed for one view, and might crop a turntable. */
static trf_node choose_camera(const trf_shot *shot)
{
    const trf_shot_desc *desc = &shot->desc;
    if (desc->camera.id || desc->eye || desc->azimuth || desc->elevation || desc->orthographic) {
        return desc->camera;
    }
    trf_node staged = trf_node_find_kind(shot->ctx, desc->stage, TRF_NODE_CAMERA);
    return staged.id || desc->ignore_cameras || desc->turntable
               ? staged
               : trf_node_find_kind(shot->ctx, shot->tree, TRF_NODE_CAMERA);
}

static trf_result set_up(trf_shot *shot)
{
    trf_shot_desc *desc = &shot->desc;
    trf_render_target_desc target = trf_render_target_desc_default();
    target.width = desc->width;
    target.height = desc->height;
    target.samples = desc->samples;
    TRF_TRY(trf_render_target_create(shot->ctx, &target, &shot->target));

    shot->tree = root_of(shot->ctx, shot->subject);
    shot->followed = choose_camera(shot);
    TRF_TRY(trf_shot_build_scene(shot));
    TRF_TRY(trf_shot_plan_camera(shot));
    desc->eye = desc->target = NULL;
    desc->azimuth = desc->elevation = NULL;
    desc->background = NULL;
    desc->tone_mapping = NULL;
    return trf_shot_move_camera(shot, 0);
}

trf_result trf_shot_create(trf_context *ctx, trf_node subject, const trf_shot_desc *desc,
                           trf_shot **out_shot)
{
    TRF_CLEAR_OUTPUT(ctx, out_shot);
    trf_shot_desc options = trf_shot_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    TRF_TRY(check_options(ctx, subject, &options));
    trf_shot *shot = trf_alloc(&ctx->allocator, 1, sizeof *shot);
    if (!shot) {
        return trf_fail_memory(ctx);
    }
    *shot = (trf_shot){.ctx = ctx, .desc = options, .subject = subject};
    trf_result result = set_up(shot);
    if (result != TRF_OK) {
        trf_shot_destroy(shot);
        return result;
    }
    *out_shot = shot;
    return TRF_OK;
}

void trf_shot_destroy(trf_shot *shot)
{
    if (!shot) {
        return;
    }
    trf_shot_dismantle_scene(shot);
    trf_free(&shot->ctx->allocator, shot->values);
    trf_free(&shot->ctx->allocator, shot->meshes.items);
    trf_render_target_release(shot->ctx, shot->target);
    trf_free(&shot->ctx->allocator, shot);
}

trf_result trf_shot_pose(const trf_shot *shot, uint32_t frame)
{
    return shot->desc.pose ? shot->desc.pose(shot->ctx, frame, shot->desc.pose_user) : TRF_OK;
}

static trf_result check_call(const trf_shot *shot, const trf_renderer *renderer)
{
    if (!shot) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    return renderer ? TRF_OK : trf_fail_argument(shot->ctx, "shot: the renderer is NULL");
}

static trf_result draw_color(const trf_shot *shot, trf_renderer *renderer)
{
    trf_effect_desc effects[2];
    trf_draw_desc draw = trf_draw_desc_default();
    draw.fixed_lights = true;
    draw.effects = effects;
    if (shot->desc.bloom > 0) {
        effects[draw.effect_count] = trf_effect_desc_default(TRF_EFFECT_BLOOM);
        effects[draw.effect_count++].strength = shot->desc.bloom;
    }
    if (shot->desc.fxaa) {
        effects[draw.effect_count++] = trf_effect_desc_default(TRF_EFFECT_FXAA);
    }
    return trf_renderer_draw(renderer, shot->scene, shot->camera, shot->target, &draw);
}

trf_result trf_shot_draw(trf_shot *shot, trf_renderer *renderer, uint32_t frame)
{
    TRF_TRY(check_call(shot, renderer));
    TRF_TRY(trf_shot_pose(shot, frame));
    TRF_TRY(trf_shot_move_camera(shot, frame));
    return shot->desc.pass == TRF_PASS_COLOR ? draw_color(shot, renderer)
                                             : trf_shot_capture(shot, renderer);
}

trf_result trf_shot_save(trf_shot *shot, trf_renderer *renderer, const char *path)
{
    TRF_TRY(check_call(shot, renderer));
    return shot->desc.pass == TRF_PASS_COLOR
               ? trf_save_target(shot->ctx, renderer, shot->target, path)
               : trf_shot_save_pass(shot, path);
}

trf_result trf_shot_read_pixels(trf_shot *shot, trf_renderer *renderer, size_t capacity,
                                void *out_pixels)
{
    TRF_TRY(check_call(shot, renderer));
    return shot->desc.pass == TRF_PASS_COLOR
               ? trf_renderer_read_pixels(renderer, shot->target, capacity, out_pixels)
               : trf_shot_paint_pass(shot, capacity, out_pixels);
}

trf_result trf_save_target(trf_context *ctx, trf_renderer *renderer, trf_render_target target,
                           const char *path)
{
    trf_image *image;
    TRF_TRY(trf_renderer_read_image(renderer, target, &image));
    trf_result result = trf_image_save(image, path, &ctx->error);
    trf_image_destroy(image);
    return result;
}

trf_render_target trf_shot_get_target(const trf_shot *shot)
{
    return shot ? shot->target : (trf_render_target){0};
}

trf_node trf_shot_get_camera(const trf_shot *shot)
{
    return shot ? shot->camera : TRF_NO_NODE;
}

trf_result trf_node_save_picture(trf_context *ctx, trf_node subject, const char *path,
                                 const trf_shot_desc *desc)
{
    trf_shot *shot;
    TRF_TRY(trf_shot_create(ctx, subject, desc, &shot));
    trf_renderer *renderer;
    trf_result result = trf_renderer_create(ctx, NULL, &renderer);
    if (result == TRF_OK) {
        result = trf_shot_draw(shot, renderer, 0);
    }
    if (result == TRF_OK) {
        result = trf_shot_save(shot, renderer, path);
    }
    trf_renderer_destroy(renderer);
    trf_shot_destroy(shot);
    return result;
}
