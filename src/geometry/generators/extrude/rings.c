/* Where the rings of a sweep lie. */
#include "curve/frames.h"
#include "geometry/generators/extrude/sweep.h"

#include <math.h>

#define QUARTER_TURN 1.57079632679489661923

static void lay_out_along_z(const trf_extrude_desc *desc, uint32_t steps, uint32_t bevel_segments,
                            trf_sweep *sweep)
{
    // Whatever the sign of the depth, rings go towards +Z, so that faces stay outward.
    double back = TRF_MIN(desc->depth, 0), front = TRF_MAX(desc->depth, 0);
    for (uint32_t i = 0; i < bevel_segments; i++) {
        double angle = QUARTER_TURN * i / bevel_segments, rise = desc->bevel_thickness * cos(angle);
        float spread = (float)sin(angle);
        sweep->rings[i] = (trf_sweep_ring){(float)(back - rise), spread};
        sweep->rings[sweep->ring_count - 1 - i] = (trf_sweep_ring){(float)(front + rise), spread};
    }
    for (uint32_t i = 0; i <= steps; i++) {
        sweep->rings[bevel_segments + i] =
            (trf_sweep_ring){(float)(back + (front - back) * i / steps), bevel_segments ? 1 : 0};
    }
    if (sweep->bevelled) {
        sweep->wall_offset = desc->bevel_offset + desc->bevel_size;
        sweep->cap_offset = bevel_segments ? desc->bevel_offset : sweep->wall_offset;
    }
}

static void lay_out_along_path(trf_generator *gen, const trf_curve_data *path, trf_sweep *sweep)
{
    sweep->frames = trf_generator_scratch(gen, sweep->ring_count, sizeof *sweep->frames);
    if (sweep->frames &&
        !trf_curve_frames(path, sweep->ring_count - 1, path->desc.closed, sweep->frames)) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "path has a point that is not finite");
    }
}

static const trf_curve_data *check_path(trf_generator *gen, trf_curve handle)
{
    const trf_curve_data *path = trf_curve_find(gen->ctx, handle);
    if (handle.id && !path) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_HANDLE, "path is destroyed, or not a curve");
    } else if (path && trf_curve_length(path) == 0) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "path has no length");
    }
    return path;
}

bool trf_sweep_begin(trf_generator *gen, const trf_extrude_desc *desc, trf_sweep *sweep)
{
    TRF_CHECK_FINITE(gen, desc, depth);
    TRF_CHECK_FINITE(gen, desc, bevel_thickness);
    TRF_CHECK_FINITE(gen, desc, bevel_size);
    TRF_CHECK_FINITE(gen, desc, bevel_offset);
    uint32_t steps = TRF_CHECK_SEGMENTS(gen, desc, steps, 1);
    uint32_t bevel_segments = TRF_CHECK_SEGMENTS(gen, desc, bevel_segments, 0);
    const trf_curve_data *path = check_path(gen, desc->path);

    *sweep = (trf_sweep){.bevelled = desc->bevel_enabled && !path};
    bevel_segments = sweep->bevelled ? bevel_segments : 0;
    sweep->ring_count = steps + 2 * bevel_segments + 1;
    sweep->columns = trf_generator_scratch(gen, 2 * (size_t)sweep->ring_count, sizeof(trf_vec3));
    if (path) {
        lay_out_along_path(gen, path, sweep);
    } else {
        sweep->rings = trf_generator_scratch(gen, sweep->ring_count, sizeof *sweep->rings);
    }
    if (sweep->rings) {
        lay_out_along_z(desc, steps, bevel_segments, sweep);
    }
    return trf_generator_ok(gen);
}

bool trf_sweep_prepare(trf_generator *gen, const trf_sweep *sweep, trf_profile *profile)
{
    // Nothing that is too large anyway is worth fitting a cap to.
    if (trf_generator_check_size(gen, trf_sweep_wall_vertex_count(sweep, profile)) &&
        sweep->bevelled) {
        trf_generator_check_result(gen, "bevel",
                                   trf_profile_prepare_bevel(gen->ctx, profile, sweep->cap_offset));
    }
    return trf_generator_ok(gen);
}
