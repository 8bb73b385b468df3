#include <trefoil/control/orbit.h>

#include <trefoil/math.h>
#include <trefoil/scene.h>

#include "base/context.h"
#include "base/memory.h"

#define FULL_TURN      (2 * TRF_PI_DOUBLE)
#define ZOOM_PER_NOTCH 0.95

/* Endless zooming stops here, where squares still fit a float and it can be undone. */
#define LEAST_SCALE 1e-15
#define MOST_SCALE  1e15

/* With less of its arm off the axis than this, a camera's position tells no azimuth. */
#define AT_POLE 1e-5F

/* Once a move is this small, in radians, notches or arms, the rest is made at once. */
#define SETTLED 1e-5

static const trf_vec3 X_AXIS = {1, 0, 0};
static const trf_vec3 Y_AXIS = {0, 1, 0};

typedef struct arm {
    double azimuth;
    double polar;
    double distance;
} arm;

/* What has been asked for and not yet done. */
typedef struct moves {
    double azimuth;
    double polar;
    double notches;
    trf_vec3 pan;
} moves;

struct trf_orbit {
    trf_context *ctx;
    trf_node camera;
    trf_orbit_desc desc;
    trf_vec3 target;
    moves pending;

    /* Reading the arm back from floats would let it creep, so it holds while these are unchanged.
     */
    arm arm;
    bool has_arm;
    trf_vec3 eye;
    trf_vec3 up;
};

void trf_orbit_desc_init(trf_orbit_desc *desc, uint32_t struct_size)
{
    const trf_orbit_desc defaults = {
        .max_distance = INFINITY,
        .max_zoom = INFINITY,
        .max_polar = (float)TRF_PI_DOUBLE,
        .min_azimuth = -INFINITY,
        .max_azimuth = INFINITY,
        .rotate_speed = 1,
        .pan_speed = 1,
        .zoom_speed = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static bool is_range(float low, float high)
{
    return low >= 0 && isfinite(low) && low <= high;
}

static trf_result read_desc(trf_context *ctx, const trf_orbit_desc *given, trf_orbit_desc *desc)
{
    *desc = trf_orbit_desc_default();
    TRF_TRY(trf_read_desc(ctx, given, sizeof *desc, desc));
    if (!is_range(desc->min_distance, desc->max_distance) ||
        !is_range(desc->min_zoom, desc->max_zoom) || !is_range(desc->min_polar, desc->max_polar) ||
        isnan(desc->min_azimuth) || isnan(desc->max_azimuth)) {
        return trf_fail_argument(ctx, "orbit: a limit is negative, NaN or beyond its other end");
    }
    if (!isfinite(desc->rotate_speed + desc->pan_speed + desc->zoom_speed + desc->auto_rotate +
                  desc->damping) ||
        desc->damping < 0) {
        return trf_fail_argument(ctx, "orbit: a speed is not finite, or the damping is negative");
    }
    return TRF_OK;
}

static trf_result read_lens(trf_context *ctx, trf_node camera, trf_camera_desc *lens)
{
    *lens = trf_camera_desc_default();
    if (trf_camera_get_desc(ctx, camera, lens) != TRF_OK) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE,
                        "orbit: the camera is destroyed, or is none");
    }
    return TRF_OK;
}

trf_result trf_orbit_create(trf_context *ctx, trf_node camera, const trf_orbit_desc *desc,
                            trf_orbit **out_orbit)
{
    TRF_CLEAR_OUTPUT(ctx, out_orbit);
    trf_orbit orbit = {.ctx = ctx, .camera = camera};
    trf_camera_desc lens;
    TRF_TRY(read_desc(ctx, desc, &orbit.desc));
    TRF_TRY(read_lens(ctx, camera, &lens));
    *out_orbit = trf_alloc_copy(&ctx->allocator, &orbit, 1, sizeof orbit);
    return *out_orbit ? TRF_OK : trf_fail_memory(ctx);
}

void trf_orbit_destroy(trf_orbit *orbit)
{
    if (orbit) {
        trf_free(&orbit->ctx->allocator, orbit);
    }
}

static trf_result check(const trf_orbit *orbit, bool valid, const char *fault)
{
    if (!orbit) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    return valid ? TRF_OK : trf_fail_argument(orbit->ctx, "orbit: %s", fault);
}

trf_result trf_orbit_set_desc(trf_orbit *orbit, const trf_orbit_desc *desc)
{
    if (!orbit) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_orbit_desc options;
    TRF_TRY(read_desc(orbit->ctx, desc, &options));
    orbit->desc = options;
    return TRF_OK;
}

trf_result trf_orbit_get_desc(const trf_orbit *orbit, trf_orbit_desc *out_desc)
{
    return orbit ? trf_desc_export(&orbit->desc, sizeof orbit->desc, out_desc)
                 : TRF_ERROR_INVALID_ARGUMENT;
}

trf_result trf_orbit_set_target(trf_orbit *orbit, trf_vec3 target)
{
    TRF_TRY(check(orbit, trf_vec3_is_finite(target), "the target is not finite"));
    orbit->target = target;
    orbit->pending = (moves){0};
    orbit->has_arm = false;
    return TRF_OK;
}

trf_vec3 trf_orbit_get_target(const trf_orbit *orbit)
{
    return orbit ? orbit->target : (trf_vec3){0, 0, 0};
}

/* From the space in which the angles are measured, where +Y is up, to the world. */
static trf_quat upright_to_world(trf_vec3 up)
{
    return trf_quat_from_unit_vectors(Y_AXIS, trf_vec3_normalize(up));
}

static trf_quat rotation_at(arm at, trf_vec3 up)
{
    trf_quat turn = trf_quat_from_axis_angle(Y_AXIS, (float)at.azimuth);
    trf_quat tilt = trf_quat_from_axis_angle(X_AXIS, (float)(at.polar - FULL_TURN / 4));
    return trf_quat_multiply(upright_to_world(up), trf_quat_multiply(turn, tilt));
}

static arm find_arm(const trf_orbit *orbit)
{
    trf_vec3 eye = trf_node_get_world_position(orbit->ctx, orbit->camera);
    trf_vec3 up = trf_node_get_up(orbit->ctx, orbit->camera);
    if (orbit->has_arm && trf_vec3_equals(eye, orbit->eye) && trf_vec3_equals(up, orbit->up)) {
        return orbit->arm;
    }
    trf_quat to_upright = trf_quat_conjugate(upright_to_world(up));
    trf_vec3 offset = trf_quat_rotate(to_upright, trf_vec3_sub(eye, orbit->target));
    float across = trf_vec2_length((trf_vec2){offset.x, offset.z});
    arm found = {trf_atan2(offset.x, offset.z), trf_atan2(across, offset.y),
                 trf_vec3_length(offset)};
    if (across <= AT_POLE * found.distance) {
        trf_quat facing = trf_node_get_world_rotation(orbit->ctx, orbit->camera);
        trf_vec3 right = trf_quat_rotate(trf_quat_multiply(to_upright, facing), X_AXIS);
        found.azimuth = trf_atan2(-right.z, right.x);
    }
    return found;
}

trf_result trf_orbit_rotate(trf_orbit *orbit, trf_vec2 drag)
{
    TRF_TRY(check(orbit, trf_vec2_is_finite(drag), "the drag is not finite"));
    orbit->pending.azimuth -= FULL_TURN * orbit->desc.rotate_speed * drag.x;
    orbit->pending.polar -= FULL_TURN * orbit->desc.rotate_speed * drag.y;
    return TRF_OK;
}

/* How much of the world the view's height spans at the target. */
static double view_height(const trf_camera_desc *lens, double distance)
{
    bool flat = lens->projection == TRF_PROJECTION_ORTHOGRAPHIC;
    return (flat ? lens->top - lens->bottom : 2 * distance * trf_tan(lens->fov / 2)) / lens->zoom;
}

trf_result trf_orbit_pan(trf_orbit *orbit, trf_vec2 drag)
{
    TRF_TRY(check(orbit, trf_vec2_is_finite(drag), "the drag is not finite"));
    trf_camera_desc lens;
    TRF_TRY(read_lens(orbit->ctx, orbit->camera, &lens));
    arm at = find_arm(orbit);
    at.polar = orbit->desc.pan_on_ground ? 0 : at.polar; // seen from above, the view is the ground
    float span = (float)(orbit->desc.pan_speed * view_height(&lens, at.distance));
    trf_vec3 slide = trf_quat_rotate(rotation_at(at, trf_node_get_up(orbit->ctx, orbit->camera)),
                                     (trf_vec3){-drag.x * span, drag.y * span, 0});
    slide = trf_vec3_add(orbit->pending.pan, slide);
    TRF_TRY(check(orbit, trf_vec3_is_finite(slide), "the drag is too long"));
    orbit->pending.pan = slide;
    return TRF_OK;
}

trf_result trf_orbit_zoom(trf_orbit *orbit, float notches)
{
    TRF_TRY(check(orbit, isfinite(notches), "the zoom is not finite"));
    orbit->pending.notches += (double)orbit->desc.zoom_speed * notches;
    return TRF_OK;
}

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Measured from the middle of the range, so that a drag of any length stops at the end it ran to.
 */
static double turn_within(const trf_orbit_desc *desc, double azimuth, double turn)
{
    double width = (double)desc->max_azimuth - desc->min_azimuth;
    if (!isfinite(width) || width >= FULL_TURN) {
        return remainder(azimuth + turn, FULL_TURN);
    }
    double half = (width - FULL_TURN * floor(width / FULL_TURN)) / 2;
    double middle = desc->min_azimuth + half;
    return middle + clamp(remainder(azimuth - middle, FULL_TURN) + turn, -half, half);
}

/* The share of the pending moves that is made in this time. */
static double share_due(const trf_orbit *orbit, double distance, double seconds)
{
    const moves *left = &orbit->pending;
    bool settled = fabs(left->azimuth) + fabs(left->polar) + fabs(left->notches) < SETTLED &&
                   trf_vec3_length(left->pan) <= SETTLED * distance;
    return orbit->desc.damping > 0 && !settled ? 1 - exp2(-seconds / orbit->desc.damping) : 1;
}

static moves scale_moves(moves all, double share)
{
    return (moves){all.azimuth * share, all.polar * share, all.notches * share,
                   trf_vec3_scale(all.pan, (float)share)};
}

static trf_result place_camera(trf_orbit *orbit, arm at, trf_vec3 target)
{
    trf_context *ctx = orbit->ctx;
    trf_vec3 up = trf_node_get_up(ctx, orbit->camera);
    trf_quat rotation = rotation_at(at, up);
    trf_vec3 offset = trf_quat_rotate(rotation, (trf_vec3){0, 0, (float)at.distance});
    TRF_TRY(trf_node_set_world_position(ctx, orbit->camera, trf_vec3_add(target, offset)));
    trf_node parent = trf_node_get_parent(ctx, orbit->camera);
    if (parent.id) {
        trf_quat to_parent = trf_quat_conjugate(trf_node_get_world_rotation(ctx, parent));
        rotation = trf_quat_multiply(to_parent, rotation);
    }
    TRF_TRY(trf_node_set_rotation(ctx, orbit->camera, rotation));
    orbit->target = target;
    orbit->arm = at;
    orbit->has_arm = true;
    orbit->eye = trf_node_get_world_position(ctx, orbit->camera);
    orbit->up = up;
    return TRF_OK;
}

static trf_result magnify(const trf_orbit *orbit, trf_camera_desc lens, double scale)
{
    double zoom = clamp(lens.zoom / scale, orbit->desc.min_zoom, orbit->desc.max_zoom);
    float before = lens.zoom;
    lens.zoom = (float)clamp(zoom, LEAST_SCALE, MOST_SCALE);
    return lens.zoom == before ? TRF_OK : trf_camera_set_desc(orbit->ctx, orbit->camera, &lens);
}

trf_result trf_orbit_update(trf_orbit *orbit, double seconds)
{
    TRF_TRY(check(orbit, seconds >= 0 && isfinite(seconds), "the time is negative or not finite"));
    const trf_orbit_desc *desc = &orbit->desc;
    trf_camera_desc lens;
    TRF_TRY(read_lens(orbit->ctx, orbit->camera, &lens));
    bool flat = lens.projection == TRF_PROJECTION_ORTHOGRAPHIC;

    arm at = find_arm(orbit);
    double share = share_due(orbit, at.distance, seconds);
    moves now = scale_moves(orbit->pending, share);
    double scale = clamp(pow(ZOOM_PER_NOTCH, now.notches), LEAST_SCALE, MOST_SCALE);
    at.azimuth = turn_within(desc, at.azimuth, now.azimuth - desc->auto_rotate * seconds);
    at.polar = fmin(clamp(at.polar + now.polar, desc->min_polar, desc->max_polar), FULL_TURN / 2);
    at.distance = clamp(at.distance * (flat ? 1 : scale), desc->min_distance, desc->max_distance);
    at.distance = clamp(at.distance, LEAST_SCALE, MOST_SCALE);

    TRF_TRY(place_camera(orbit, at, trf_vec3_add(orbit->target, now.pan)));
    orbit->pending = scale_moves(orbit->pending, 1 - share);
    return flat ? magnify(orbit, lens, scale) : TRF_OK;
}
