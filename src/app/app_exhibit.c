/* A model on show: it starts as a shot, and from then on the mouse moves the camera. */
#include "app/app.h"

#include <trefoil/scene.h>

#include "app/shot.h"
#include "base/context.h"

#define BACKDROP 0x2b2f36 /* a window cannot be transparent, and black would hide dark models */
#define DAMPING  0.04F

/* How near and how far the wheel leads, in radii of the scene. */
#define NEAREST_PER_RADIUS  1e-3F
#define FURTHEST_PER_RADIUS 1e3F

static trf_result measure_sphere(trf_context *ctx, trf_node root, trf_sphere *out)
{
    trf_measure measure = trf_measure_default();
    TRF_TRY(trf_node_measure(ctx, root, &measure));
    float radius = trf_vec3_length(trf_box3_size(measure.bounds)) / 2;
    *out = (trf_sphere){trf_box3_center(measure.bounds), radius > 0 ? radius : 1};
    return TRF_OK;
}

/* On the line of sight, so that the picture stays as the shot has it, and level with `middle`. */
static trf_vec3 choose_target(const trf_shot *shot, trf_vec3 middle, float radius)
{
    trf_transform view = trf_node_get_transform(shot->ctx, shot->camera);
    trf_vec3 ahead = trf_quat_rotate(view.rotation, (trf_vec3){0, 0, -1});
    float depth = trf_vec3_dot(trf_vec3_sub(middle, view.position), ahead);
    bool is_ahead = depth > radius * NEAREST_PER_RADIUS;
    return trf_vec3_add_scaled(view.position, ahead, is_ahead ? depth : radius / 4);
}

/* A camera that leans, as in a file where +Z is up, circles its own vertical. */
static trf_result choose_up(const trf_shot *shot)
{
    trf_quat rotation = trf_node_get_rotation(shot->ctx, shot->camera);
    trf_vec3 right = trf_quat_rotate(rotation, (trf_vec3){1, 0, 0});
    trf_vec3 top = trf_quat_rotate(rotation, (trf_vec3){0, 1, 0});
    const float level = 1e-3F;
    const trf_vec3 candidates[] = {{0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        if (fabsf(trf_vec3_dot(right, candidates[i])) < level &&
            trf_vec3_dot(top, candidates[i]) > -level) {
            return trf_node_set_up(shot->ctx, shot->camera, candidates[i]);
        }
    }
    return trf_node_set_up(shot->ctx, shot->camera, top);
}

static trf_result add_controls(trf_exhibit *exhibit, const trf_vec3 *wanted_target)
{
    const trf_shot *shot = exhibit->shot;
    trf_context *ctx = shot->ctx;
    trf_sphere subject;
    TRF_TRY(measure_sphere(ctx, shot->subject, &subject));
    exhibit->bounds = subject;
    if (shot->desc.stage.id || shot->subject.id != shot->tree.id) {
        TRF_TRY(measure_sphere(ctx, shot->scene, &exhibit->bounds));
    }
    trf_vec3 target =
        choose_target(shot, wanted_target ? *wanted_target : subject.center, subject.radius);
    float distance = trf_vec3_distance(trf_node_get_position(ctx, shot->camera), target);

    trf_orbit_desc desc = trf_orbit_desc_default();
    desc.damping = DAMPING;
    desc.min_distance = trf_min(distance, subject.radius * NEAREST_PER_RADIUS);
    desc.max_distance = trf_max(distance, exhibit->bounds.radius * FURTHEST_PER_RADIUS);
    TRF_TRY(choose_up(shot));
    TRF_TRY(trf_orbit_create(ctx, shot->camera, &desc, &exhibit->orbit));
    return trf_orbit_set_target(exhibit->orbit, target);
}

static trf_result set_up(trf_context *ctx, trf_exhibit *exhibit, trf_node subject,
                         const trf_shot_desc *desc)
{
    TRF_TRY(trf_shot_create(ctx, subject, desc, &exhibit->shot));
    const trf_shot *shot = exhibit->shot;
    trf_scene_desc backdrop = trf_scene_desc_default();
    TRF_TRY(trf_scene_get_desc(ctx, shot->scene, &backdrop));
    if (!desc->background && backdrop.background_alpha == 0) {
        TRF_TRY(trf_scene_set_background(ctx, shot->scene, trf_color_from_hex(BACKDROP)));
    }
    trf_camera_desc lens = trf_camera_desc_default();
    TRF_TRY(trf_camera_get_desc(ctx, shot->camera, &lens));
    exhibit->near_plane = lens.near_plane;
    exhibit->far_plane = lens.far_plane;
    return add_controls(exhibit, desc->target);
}

static void move_tree(trf_context *ctx, trf_node tree, trf_node from, trf_node to)
{
    if (trf_node_is_valid(ctx, tree) && trf_node_get_parent(ctx, tree).id == from.id) {
        trf_node_set_parent(ctx, tree, to);
    }
}

/* Takes the shot's trees out of its scene or puts them back, if the user has not moved them. */
static void hang_trees(const trf_shot *shot, bool in_scene)
{
    const trf_node places[][2] = {{TRF_NO_NODE, shot->mount}, {TRF_NO_NODE, shot->scene}};
    move_tree(shot->ctx, shot->tree, places[0][!in_scene], places[0][in_scene]);
    move_tree(shot->ctx, shot->desc.stage, places[1][!in_scene], places[1][in_scene]);
    trf_shot_switch_ignored_lights(shot, !in_scene);
}

trf_result trf_exhibit_replace(trf_context *ctx, trf_exhibit *exhibit, trf_node subject,
                               const trf_shot_desc *desc)
{
    // The new shot may be of the same tree or stage, which can be in only one.
    const trf_shot *old = exhibit->shot;
    if (old) {
        hang_trees(old, false);
    }
    trf_exhibit next = {0};
    trf_result result = set_up(ctx, &next, subject, desc);
    if (result == TRF_OK) {
        trf_exhibit_close(exhibit);
        trf_shot_switch_ignored_lights(next.shot, false); // which the old shot may have switched on
        *exhibit = next;
        return TRF_OK;
    }
    trf_exhibit_close(&next);
    if (old) {
        hang_trees(old, true);
    }
    return result;
}

void trf_exhibit_close(trf_exhibit *exhibit)
{
    trf_orbit_destroy(exhibit->orbit);
    trf_shot_destroy(exhibit->shot);
    *exhibit = (trf_exhibit){0};
}

/* The shot's planes suit its one viewpoint. Those that its options gave are kept. */
static trf_result widen_planes(const trf_exhibit *exhibit)
{
    const trf_shot *shot = exhibit->shot;
    trf_vec3 eye = trf_node_get_position(shot->ctx, shot->camera);
    float focus = trf_vec3_distance(eye, trf_orbit_get_target(exhibit->orbit));
    float furthest = trf_vec3_distance(eye, exhibit->bounds.center) + exhibit->bounds.radius;
    trf_camera_desc lens = trf_camera_desc_default();
    TRF_TRY(trf_camera_get_desc(shot->ctx, shot->camera, &lens));
    lens.near_plane = exhibit->near_plane;
    lens.far_plane = exhibit->far_plane;
    if (focus > 0) { // far from the origin, the eye can round to the target
        trf_widen_planes(&lens, focus, furthest);
    }
    lens.near_plane = shot->desc.near_plane != 0 ? exhibit->near_plane : lens.near_plane;
    lens.far_plane = shot->desc.far_plane != 0 ? exhibit->far_plane : lens.far_plane;
    return trf_camera_set_desc(shot->ctx, shot->camera, &lens);
}

trf_result trf_exhibit_steer(const trf_exhibit *exhibit, const trf_window *window, double seconds)
{
    const trf_input *input = trf_window_get_input(window);
    float per_pixel = 1 / trf_window_get_size(window).y;
    trf_vec2 left = trf_vec2_scale(trf_input_get_drag(input, TRF_MOUSE_LEFT), per_pixel);
    trf_vec2 others = trf_vec2_add(trf_input_get_drag(input, TRF_MOUSE_RIGHT),
                                   trf_input_get_drag(input, TRF_MOUSE_MIDDLE));
    bool shifted = trf_input_is_down(input, TRF_KEY_LEFT_SHIFT) ||
                   trf_input_is_down(input, TRF_KEY_RIGHT_SHIFT);
    trf_orbit *orbit = exhibit->orbit;
    TRF_TRY(shifted ? trf_orbit_pan(orbit, left) : trf_orbit_rotate(orbit, left));
    TRF_TRY(trf_orbit_pan(orbit, trf_vec2_scale(others, per_pixel)));
    TRF_TRY(trf_orbit_zoom(orbit, trf_input_get_wheel(input).y));
    TRF_TRY(trf_orbit_update(orbit, seconds));
    return widen_planes(exhibit);
}
