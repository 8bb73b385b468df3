/* Placing a camera so that a subject fills its view. */
#include "scene/framing.h"

#include <trefoil/scene/transform.h>

#include "scene/camera.h"
#include "scene/surface.h"

/* The share of the view's width or height that the subject takes. */
#define FILL 0.88F

/* How much nearer and further than the subject the planes lie, so that it can move. */
#define DEPTH_ROOM 10.0F

/* How far a level circle of radius 1 reaches along a direction of the view, times its length. */
static float reach(trf_vec3 up, float x, float y, float z)
{
    return trf_vec3_length(trf_vec3_cross(up, trf_vec3_make(x, y, z)));
}

trf_outline trf_outline_start(const trf_context *ctx, trf_node camera, const trf_vec3 *pivot)
{
    trf_camera_desc lens = trf_camera_desc_default();
    trf_camera_get_desc(ctx, camera, &lens);
    float half_height = (float)trf_tan(lens.fov / 2) / lens.zoom;
    trf_vec2 half = {half_height * lens.aspect, half_height};
    trf_vec2 low = trf_vec2_mul(half, trf_vec2_make(lens.shift.x - FILL, lens.shift.y - FILL));
    trf_vec2 high = trf_vec2_mul(half, trf_vec2_make(lens.shift.x + FILL, lens.shift.y + FILL));
    trf_quat to_view = trf_quat_conjugate(trf_camera_pose(ctx, camera).rotation);
    trf_vec3 up = trf_quat_rotate(to_view, trf_vec3_make(0, 1, 0));
    return (trf_outline){
        .to_view = to_view,
        .low_slope = low,
        .high_slope = high,
        .box = trf_box3_empty(),
        .orbits = pivot != NULL,
        .pivot = pivot ? *pivot : trf_vec3_make(0, 0, 0),
        .box_reach = {reach(up, 1, 0, 0), reach(up, 0, 1, 0), reach(up, 0, 0, 1)},
        .low_reach = {reach(up, 1, 0, low.x), reach(up, 0, 1, low.y)},
        .high_reach = {reach(up, 1, 0, high.x), reach(up, 0, 1, high.y)},
    };
}

static void add_circle(trf_outline *seen, trf_vec3 center, float radius)
{
    if (trf_box3_is_empty(seen->box)) {
        seen->origin = center;
    }
    trf_vec3 point = trf_quat_rotate(seen->to_view, trf_vec3_sub(center, seen->origin));
    trf_vec2 across = {point.x, point.y};
    trf_vec2 low = trf_vec2_add_scaled(across, seen->low_slope, point.z);
    trf_vec2 high = trf_vec2_add_scaled(across, seen->high_slope, point.z);
    seen->low = trf_vec2_min(seen->low, trf_vec2_add_scaled(low, seen->low_reach, -radius));
    seen->high = trf_vec2_max(seen->high, trf_vec2_add_scaled(high, seen->high_reach, radius));
    seen->box.min =
        trf_vec3_min(seen->box.min, trf_vec3_add_scaled(point, seen->box_reach, -radius));
    seen->box.max =
        trf_vec3_max(seen->box.max, trf_vec3_add_scaled(point, seen->box_reach, radius));
}

static void add_point(trf_outline *seen, trf_vec3 world)
{
    if (!trf_vec3_is_finite(world)) {
        return;
    }
    if (seen->orbits) {
        trf_vec3 center = {seen->pivot.x, world.y, seen->pivot.z};
        add_circle(seen, center, trf_vec3_distance(center, world));
    } else {
        add_circle(seen, world, 0);
    }
}

static trf_result add_surface(const trf_surface *surface, void *user)
{
    for (uint64_t i = 0; i < surface->index_count; i++) {
        add_point(user, surface->positions[surface->indices[i]]);
    }
    return TRF_OK;
}

trf_result trf_outline_add(trf_context *ctx, trf_outline *seen, trf_node subject)
{
    return trf_node_visit_positions(ctx, subject, add_surface, seen);
}

/* Gives a subject of no size, or none at all, the size of a unit cube. */
static void add_unit_cube(trf_outline *seen)
{
    trf_vec3 middle = seen->origin;
    for (int corner = 0; corner < 8; corner++) {
        trf_vec3 offset = {corner & 1 ? 0.5F : -0.5F, corner & 2 ? 0.5F : -0.5F,
                           corner & 4 ? 0.5F : -0.5F};
        add_point(seen, trf_vec3_add(middle, offset));
    }
}

/* Both return the eye's place relative to the outline, and adjust the lens. */
static trf_vec3 fit_perspective(const trf_outline *seen, trf_camera_desc *lens)
{
    trf_vec2 span = trf_vec2_sub(seen->high, seen->low);
    trf_vec2 spread = trf_vec2_sub(seen->high_slope, seen->low_slope);
    float clearance = trf_vec3_length(trf_box3_size(seen->box)) / DEPTH_ROOM;
    float z = trf_max(trf_max(span.x / spread.x, span.y / spread.y), seen->box.max.z + clearance);
    trf_vec2 middle = trf_vec2_lerp(seen->low, seen->high, 0.5F);
    middle =
        trf_vec2_add_scaled(middle, trf_vec2_lerp(seen->low_slope, seen->high_slope, 0.5F), -z);
    lens->near_plane = (z - seen->box.max.z) / DEPTH_ROOM;
    lens->far_plane = (z - seen->box.min.z) * DEPTH_ROOM;
    return trf_vec3_make(middle.x, middle.y, z);
}

static trf_vec3 fit_box(const trf_outline *seen, trf_camera_desc *lens)
{
    trf_vec3 size = trf_box3_size(seen->box);
    float diagonal = trf_vec3_length(size);
    float aspect = fabsf((lens->right - lens->left) / (lens->top - lens->bottom));
    float height = trf_max(size.y, size.x / aspect);
    lens->top = (height > 0 ? height : diagonal) / FILL / 2;
    lens->bottom = -lens->top;
    lens->right = lens->top * aspect;
    lens->left = -lens->right;
    lens->zoom = 1;
    lens->near_plane = 0;
    lens->far_plane = diagonal * DEPTH_ROOM;
    trf_vec3 middle = trf_box3_center(seen->box);
    return trf_vec3_make(middle.x, middle.y, middle.z + lens->far_plane / 2);
}

trf_result trf_outline_frame(trf_context *ctx, trf_outline *seen, trf_node camera)
{
    trf_camera_data *data = trf_camera_find(ctx, camera);
    if (!data) {
        return trf_fail_handle(ctx, "camera");
    }
    if (!(trf_vec3_length(trf_box3_size(seen->box)) > 0)) {
        add_unit_cube(seen);
    }
    trf_camera_data before = *data;
    trf_camera_desc lens = data->desc;
    bool perspective = lens.projection == TRF_PROJECTION_PERSPECTIVE;
    trf_vec3 eye = perspective ? fit_perspective(seen, &lens) : fit_box(seen, &lens);
    eye = trf_vec3_add(seen->origin, trf_quat_rotate(trf_quat_conjugate(seen->to_view), eye));
    TRF_TRY(trf_camera_set_desc(ctx, camera, &lens));
    trf_result result = trf_node_set_world_position(ctx, camera, eye);
    if (result != TRF_OK) {
        *data = before;
    }
    return result;
}

trf_result trf_camera_frame(trf_context *ctx, trf_node camera, trf_node subject)
{
    trf_outline seen = trf_outline_start(ctx, camera, NULL);
    TRF_TRY(trf_outline_add(ctx, &seen, subject));
    return trf_outline_frame(ctx, &seen, camera);
}
