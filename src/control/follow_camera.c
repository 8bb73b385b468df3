#include <trefoil/control/follow_camera.h>

#include <trefoil/query/world_query.h>
#include <trefoil/scene.h>

#include "base/context.h"
#include "base/memory.h"

#define LN_2 0.6931471805599453

/* Keeps rounding from putting a corner of the near plane in a wall. */
#define SAFETY 1.02F

/* The share of the arm by which the eye may trail, so that a long fall stays in view. */
#define MOST_LAG 0.2F

struct trf_follow_camera {
    trf_context *ctx;
    trf_node camera;
    trf_world world;
    trf_follow_camera_desc desc;

    bool placed; /* the three below are those of an earlier update */
    float pivot_height;
    float lag; /* how far the eye trails above where the arm would have it */
    float length;
};

void trf_follow_camera_desc_init(trf_follow_camera_desc *desc, uint32_t struct_size)
{
    const trf_follow_camera_desc defaults = {
        .offset = {0, 2, -5},
        .min_pitch = -TRF_PI / 8,
        .max_pitch = TRF_PI / 8,
        .clearance = 0.2F,
        .climb = 0.7F,
        .ease = 0.15F,
        .height_lag = 0.06F,
        .layers = UINT32_MAX,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static bool is_amount(float value)
{
    return value >= 0 && isfinite(value);
}

static trf_result read_desc(trf_context *ctx, const trf_follow_camera_desc *given,
                            trf_follow_camera_desc *desc)
{
    *desc = trf_follow_camera_desc_default();
    TRF_TRY(trf_read_desc(ctx, given, sizeof *desc, desc));
    float length = trf_vec3_length(desc->offset);
    if (length == 0 || !isfinite(length)) {
        return trf_fail_argument(ctx, "follow camera: the offset is zero or not finite");
    }
    if (!(desc->min_pitch <= desc->max_pitch)) {
        return trf_fail_argument(ctx, "follow camera: min_pitch is NaN or above max_pitch");
    }
    if (!is_amount(desc->clearance) || !is_amount(desc->climb) || !is_amount(desc->ease) ||
        !is_amount(desc->height_lag)) {
        return trf_fail_argument(ctx, "follow camera: a length or time is negative or not finite");
    }
    return TRF_OK;
}

static trf_result check_handles(const trf_follow_camera *follow)
{
    if (trf_node_get_kind(follow->ctx, follow->camera) != TRF_NODE_CAMERA ||
        (follow->world.id && !trf_world_is_valid(follow->ctx, follow->world))) {
        return trf_fail(follow->ctx, TRF_ERROR_INVALID_HANDLE,
                        "follow camera: the camera or the world is destroyed, or is none");
    }
    return TRF_OK;
}

trf_result trf_follow_camera_create(trf_context *ctx, trf_node camera, trf_world world,
                                    const trf_follow_camera_desc *desc,
                                    trf_follow_camera **out_follow)
{
    TRF_CLEAR_OUTPUT(ctx, out_follow);
    trf_follow_camera follow = {.ctx = ctx, .camera = camera, .world = world};
    TRF_TRY(read_desc(ctx, desc, &follow.desc));
    TRF_TRY(check_handles(&follow));
    *out_follow = trf_alloc_copy(&ctx->allocator, &follow, 1, sizeof follow);
    return *out_follow ? TRF_OK : trf_fail_memory(ctx);
}

void trf_follow_camera_destroy(trf_follow_camera *follow)
{
    if (follow) {
        trf_free(&follow->ctx->allocator, follow);
    }
}

trf_result trf_follow_camera_set_desc(trf_follow_camera *follow, const trf_follow_camera_desc *desc)
{
    if (!follow) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_follow_camera_desc checked;
    TRF_TRY(read_desc(follow->ctx, desc, &checked));
    follow->desc = checked;
    return TRF_OK;
}

trf_result trf_follow_camera_get_desc(const trf_follow_camera *follow,
                                      trf_follow_camera_desc *out_desc)
{
    return follow ? trf_desc_export(&follow->desc, sizeof follow->desc, out_desc)
                  : TRF_ERROR_INVALID_ARGUMENT;
}

void trf_follow_camera_cut(trf_follow_camera *follow)
{
    if (follow) {
        follow->placed = false;
    }
}

/* The camera's rotation. Its +Z runs along the arm, from the pivot to the eye. */
static trf_quat aim(const trf_follow_camera_desc *desc, float yaw, float pitch)
{
    trf_spherical arm = trf_spherical_from_vec3(desc->offset);
    float polar = arm.phi - trf_clamp(pitch, desc->min_pitch, desc->max_pitch);
    float tilt = trf_clamp(polar, 0, TRF_PI) - TRF_PI / 2;
    return trf_quat_from_euler((trf_euler){tilt, arm.theta + yaw, 0, TRF_EULER_YXZ});
}

/* The radius of a ball about the eye that holds the whole near plane. */
static float measure_room(const trf_follow_camera *follow)
{
    trf_mat4 to_view = trf_camera_get_inverse_projection_matrix(follow->ctx, follow->camera);
    float room = follow->desc.clearance;
    for (int i = 0; i < 4; i++) {
        trf_vec3 corner = {i & 1 ? 1.0F : -1.0F, i & 2 ? 1.0F : -1.0F, -1};
        room = trf_max(room, SAFETY * trf_vec3_length(trf_mat4_transform_point(to_view, corner)));
    }
    return room;
}

/* Solved exactly for a pivot that rises steadily, so it is the same at every frame rate. */
static float next_lag(const trf_follow_camera *follow, float pivot_height, double seconds)
{
    if (!follow->placed || follow->desc.height_lag == 0) {
        return 0;
    }
    double decay = LN_2 * seconds / follow->desc.height_lag;
    double unmatched = decay > 0 ? -expm1(-decay) / decay : 1;
    double lag = follow->lag * exp(-decay) - (pivot_height - follow->pivot_height) * unmatched;
    float limit = MOST_LAG * trf_vec3_length(follow->desc.offset);
    return trf_clamp((float)lag, -limit, limit);
}

static float next_length(const trf_follow_camera *follow, float free_length, double seconds)
{
    if (!follow->placed || follow->desc.ease == 0 || free_length <= follow->length) {
        return free_length;
    }
    return trf_lerp(free_length, follow->length, (float)exp2(-seconds / follow->desc.ease));
}

static trf_world_filter filter_of(const trf_follow_camera *follow)
{
    trf_world_filter filter = trf_world_filter_default();
    filter.layers = follow->desc.layers;
    return filter;
}

/* The share of `motion` that the ball can make. */
static float sweep(const trf_follow_camera *follow, trf_sphere ball, trf_vec3 motion)
{
    trf_world_filter filter = filter_of(follow);
    trf_world_hit hit;
    return trf_world_sweep_sphere(follow->ctx, follow->world, ball, motion, &filter, &hit) ? hit.t
                                                                                           : 1;
}

/* A pivot may be nearer to a wall than the near plane is wide. */
static trf_sphere free_ball(const trf_follow_camera *follow, trf_vec3 pivot)
{
    trf_sphere ball = {pivot, measure_room(follow)};
    trf_world_filter filter = filter_of(follow);
    trf_world_hit hit;
    if (trf_world_push_capsule(follow->ctx, follow->world,
                               trf_capsule_make(pivot, pivot, ball.radius), &filter, &hit)) {
        ball.center = trf_vec3_add_scaled(pivot, hit.normal, hit.depth);
    }
    return ball;
}

/* Backed against a wall, the view is over the character's head and not from inside its belt. */
static trf_vec3 climb(const trf_follow_camera *follow, trf_sphere ball, float share_of_arm)
{
    float lost = 1 - share_of_arm;
    trf_vec3 rise = {0, follow->desc.climb * lost * lost, 0};
    return rise.y > 0 ? trf_vec3_add_scaled(ball.center, rise, sweep(follow, ball, rise))
                      : ball.center;
}

trf_result trf_follow_camera_update(trf_follow_camera *follow, trf_vec3 pivot, float yaw,
                                    float pitch, double seconds)
{
    if (!follow) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (!trf_vec3_is_finite(pivot) || !isfinite(yaw + pitch + seconds) || seconds < 0) {
        return trf_fail_argument(follow->ctx,
                                 "follow camera: a value is not finite, or the time is negative");
    }
    TRF_TRY(check_handles(follow));
    trf_quat rotation = aim(&follow->desc, yaw, pitch);
    float lag = next_lag(follow, pivot.y, seconds);
    trf_vec3 arm =
        trf_quat_rotate(rotation, (trf_vec3){0, 0, trf_vec3_length(follow->desc.offset)});
    arm.y += lag;

    trf_sphere ball = free_ball(follow, pivot);
    float nominal = trf_vec3_length(follow->desc.offset);
    float length = next_length(follow, nominal * sweep(follow, ball, arm), seconds);
    ball.center = trf_vec3_add_scaled(ball.center, arm, length / nominal);
    trf_transform pose = {climb(follow, ball, length / nominal), rotation, {1, 1, 1}};
    TRF_TRY(trf_node_set_world_matrix(follow->ctx, follow->camera, trf_mat4_compose(pose)));

    follow->placed = true;
    follow->pivot_height = pivot.y;
    follow->lag = lag;
    follow->length = length;
    return TRF_OK;
}
