/* A shot's scene: gathering the trees, lighting them, drawing them and handing them back. */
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

/* The lens, the size and the background are checked where they are used. */
static trf_result check_options(trf_context *ctx, trf_node subject, const trf_shot_desc *desc)
{
    trf_node stage = desc->stage;
    if (!trf_node_is_valid(ctx, subject) || (stage.id && !trf_node_is_valid(ctx, stage))) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "shot: the subject or the stage is gone");
    }
    if (trf_node_get_parent(ctx, stage).id || stage.id == root_of(ctx, subject).id) {
        return trf_fail_argument(ctx, "shot: the stage must be the root of another tree");
    }
    if (desc->camera.id && desc->eye) {
        return trf_fail_argument(ctx, "shot: there is both a camera and an eye");
    }
    if ((desc->eye && !trf_vec3_is_finite(*desc->eye)) ||
        (desc->target && !trf_vec3_is_finite(*desc->target))) {
        return trf_fail_argument(ctx, "shot: the eye or the target is not finite");
    }
    return desc->frames ? TRF_OK : trf_fail_argument(ctx, "shot: there are no frames");
}

static trf_scene_desc choose_backdrop(const trf_shot *shot)
{
    // Each keeps the defaults if its node is not a scene.
    trf_scene_desc own = trf_scene_desc_default();
    trf_scene_desc staged = trf_scene_desc_default();
    trf_scene_get_desc(shot->ctx, shot->tree, &own);
    trf_scene_get_desc(shot->ctx, shot->desc.stage, &staged);
    if (staged.fog != TRF_FOG_NONE) {
        own.fog = staged.fog;
        own.fog_color = staged.fog_color;
        own.fog_near = staged.fog_near;
        own.fog_far = staged.fog_far;
        own.fog_density = staged.fog_density;
    }
    if (shot->desc.background) {
        own.background = *shot->desc.background;
        own.background_alpha = shot->desc.background_alpha;
    } else if (staged.background_alpha > 0) {
        own.background = staged.background;
        own.background_alpha = staged.background_alpha;
    }
    return own;
}

static trf_node find_first(const trf_shot *shot, trf_node_kind kind)
{
    trf_node found = trf_node_find_kind(shot->ctx, shot->desc.stage, kind);
    return found.id ? found : trf_node_find_kind(shot->ctx, shot->tree, kind);
}

static trf_result add_studio(trf_context *ctx, trf_node camera)
{
    trf_node studio;
    TRF_TRY(trf_light_create_studio(ctx, camera, &studio));
    for (trf_node node = studio; node.id; node = trf_node_get_next(ctx, studio, node)) {
        trf_node_set_layers(ctx, node, UINT32_MAX); // whichever the camera sees
    }
    return TRF_OK;
}

static trf_result build_scene(trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    trf_scene_desc backdrop = choose_backdrop(shot);
    TRF_TRY(trf_scene_create(ctx, &backdrop, &shot->scene));
    TRF_TRY(trf_camera_create(ctx, shot->scene, NULL, &shot->camera));
    if (!find_first(shot, TRF_NODE_LIGHT).id) {
        TRF_TRY(add_studio(ctx, shot->camera));
    }
    TRF_TRY(trf_node_set_parent(ctx, shot->tree, shot->scene));
    return shot->desc.stage.id ? trf_node_set_parent(ctx, shot->desc.stage, shot->scene) : TRF_OK;
}

static trf_result set_up(trf_shot *shot)
{
    trf_render_target_desc target = trf_render_target_desc_default();
    target.width = shot->desc.width;
    target.height = shot->desc.height;
    target.samples = shot->desc.samples;
    TRF_TRY(trf_render_target_create(shot->ctx, &target, &shot->target));

    shot->tree = root_of(shot->ctx, shot->subject);
    bool chosen = shot->desc.camera.id || shot->desc.eye;
    shot->followed = chosen ? shot->desc.camera : find_first(shot, TRF_NODE_CAMERA);
    TRF_TRY(build_scene(shot));
    TRF_TRY(trf_shot_plan_camera(shot));
    shot->desc.eye = shot->desc.target = NULL;
    shot->desc.background = NULL;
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

/* Whatever hangs there by now, but for the camera, is the user's. A new root needs no memory. */
static void dismantle_scene(const trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    for (trf_node child; (child = trf_node_get_first_child(ctx, shot->scene)).id;) {
        trf_result result = child.id == shot->camera.id
                                ? trf_node_destroy(ctx, child)
                                : trf_node_set_parent(ctx, child, TRF_NO_NODE);
        if (result != TRF_OK) {
            return; // inside a traversal; the context frees the scene in the end
        }
    }
    trf_node_destroy(ctx, shot->scene);
}

void trf_shot_destroy(trf_shot *shot)
{
    if (!shot) {
        return;
    }
    if (trf_node_is_valid(shot->ctx, shot->scene)) {
        dismantle_scene(shot);
    }
    trf_render_target_release(shot->ctx, shot->target);
    trf_free(&shot->ctx->allocator, shot);
}

trf_result trf_shot_pose(const trf_shot *shot, uint32_t frame)
{
    return shot->desc.pose ? shot->desc.pose(shot->ctx, frame, shot->desc.pose_user) : TRF_OK;
}

trf_result trf_shot_draw(trf_shot *shot, trf_renderer *renderer, uint32_t frame)
{
    if (!shot || !renderer) {
        return shot ? trf_fail_argument(shot->ctx, "shot: the renderer is NULL")
                    : TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(trf_shot_pose(shot, frame));
    TRF_TRY(trf_shot_move_camera(shot, frame));
    return trf_renderer_draw(renderer, shot->scene, shot->camera, shot->target, NULL);
}

trf_result trf_shot_save(trf_shot *shot, trf_renderer *renderer, const char *path)
{
    if (!shot || !renderer) {
        return shot ? trf_fail_argument(shot->ctx, "shot: the renderer is NULL")
                    : TRF_ERROR_INVALID_ARGUMENT;
    }
    return trf_save_target(shot->ctx, renderer, shot->target, path);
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
