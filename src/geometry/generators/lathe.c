#include <trefoil/geometry/round.h>

#include "geometry/generators/revolution.h"

/* The normal of the line between two points, or `otherwise` where they coincide. */
static trf_heading normal_between(trf_vec2 from, trf_vec2 to, trf_heading otherwise)
{
    return trf_heading_towards((double)to.y - from.y, (double)from.x - to.x, otherwise);
}

static void trace_profile(const trf_vec2 *points, uint32_t count, trf_profile_point *profile)
{
    // Where its neighbours coincide, a point takes the normal of the last segment with a length,
    // or before there is one, of the first.
    trf_heading latest = {1, 0};
    for (uint32_t i = count - 1; i > 0; i--) {
        latest = normal_between(points[i - 1], points[i], latest);
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_vec2 before = points[i > 0 ? i - 1 : i];
        trf_vec2 after = points[i + 1 < count ? i + 1 : i];
        latest = normal_between(before, points[i], latest);
        profile[i] = (trf_profile_point){
            .radius = points[i].x,
            .height = points[i].y,
            .normal = normal_between(before, after, latest),
            .v = (double)i / (count - 1),
        };
    }
}

static void fill_lathe(trf_generator *gen, const trf_lathe_desc *lathe, uint32_t segments)
{
    trf_revolution revolution =
        trf_generator_revolution(gen, TRF_SPINDLE_Y_FROM_Z, lathe->phi_start,
                                 trf_clamp(lathe->phi_length, 0, 2 * TRF_PI), segments);
    trf_profile_point *profile = trf_generator_scratch(gen, lathe->point_count, sizeof *profile);
    if (!profile) {
        return;
    }
    trace_profile(lathe->points, lathe->point_count, profile);
    for (uint32_t step = 0; step <= segments; step++) {
        for (uint32_t i = 0; i < lathe->point_count; i++) {
            trf_generator_add_turned(gen, &revolution, &profile[i], step);
        }
    }
    trf_generator_add_grid(gen, 0, segments, lathe->point_count - 1, TRF_GRID_RISING_LATHE);
}

void trf_lathe_desc_init(trf_lathe_desc *desc, uint32_t struct_size)
{
    static const trf_vec2 points[] = {{0, -0.5f}, {0.5f, 0}, {0, 0.5f}};
    static const trf_lathe_desc defaults = {
        .segments = 12,
        .phi_length = 2 * TRF_PI,
        .point_count = TRF_COUNT_OF(points),
        .points = points,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_lathe(trf_context *ctx, const trf_lathe_desc *desc,
                                     trf_geometry *out_geometry)
{
    trf_lathe_desc lathe = trf_lathe_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_LATHE, desc, sizeof lathe, &lathe);
    TRF_CHECK_FINITE(&gen, &lathe, phi_start);
    TRF_CHECK_FINITE(&gen, &lathe, phi_length);
    trf_generator_check_points(&gen, "points", lathe.points, lathe.point_count, 2, 2);
    uint32_t segments = TRF_CHECK_SEGMENTS(&gen, &lathe, segments, 1);
    if (trf_generator_allocate_grid(&gen, segments, lathe.point_count - 1)) {
        fill_lathe(&gen, &lathe, segments);
        trf_generator_keep_array(&gen, &lathe.points, lathe.point_count, sizeof *lathe.points);
    }
    return trf_generator_finish(&gen, out_geometry);
}
