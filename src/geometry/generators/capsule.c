#include <trefoil/geometry/round.h>

#include "geometry/generators/revolution.h"

typedef struct outline {
    double radius, height;
    uint32_t cap_rows, side_rows;
} outline;

/* Rows count up from the lower pole, and v follows the length of the outline. */
static trf_profile_point profile_at(const outline *capsule, uint32_t row)
{
    uint32_t side_row = TRF_MIN(row - TRF_MIN(row, capsule->cap_rows), capsule->side_rows);
    double along_side = (double)side_row / capsule->side_rows;
    double along_caps = (double)(row - side_row) / (2 * capsule->cap_rows);
    trf_heading latitude = trf_heading_at(along_caps / 2 - 0.25);

    double outward = trf_side_of(capsule->radius);
    double caps_length = TRF_PI_DOUBLE * outward * capsule->radius;
    double side_share = capsule->height > 0 ? capsule->height / (capsule->height + caps_length) : 0;
    return (trf_profile_point){
        .radius = capsule->radius * latitude.cosine,
        .height = capsule->radius * latitude.sine + (along_side - 0.5) * capsule->height,
        .normal = {outward * latitude.cosine, outward * latitude.sine},
        .v = along_caps * (1 - side_share) + along_side * side_share,
    };
}

static void build_capsule(trf_generator *gen, const outline *capsule, uint32_t columns)
{
    uint32_t rows = 2 * capsule->cap_rows + capsule->side_rows;
    if (!trf_generator_allocate_grid(gen, rows, columns)) {
        return;
    }
    trf_revolution revolution =
        trf_generator_revolution(gen, TRF_SPINDLE_Y_FROM_MINUS_X, 0, 2 * TRF_PI_DOUBLE, columns);
    for (uint32_t row = 0; revolution.around && row <= rows; row++) {
        trf_profile_point point = profile_at(capsule, row);
        point.u_shift = ((row == 0) - (row == rows)) * 0.5 / columns;
        trf_generator_add_circle(gen, &revolution, point);
    }
    trf_generator_add_grid(gen, 0, rows, columns, TRF_GRID_BACK_RISING);
}

void trf_capsule_desc_init(trf_capsule_desc *desc, uint32_t struct_size)
{
    static const trf_capsule_desc defaults = {
        .radius = 1,
        .height = 1,
        .cap_segments = 4,
        .radial_segments = 8,
        .height_segments = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_capsule(trf_context *ctx, const trf_capsule_desc *desc,
                                       trf_geometry *out_geometry)
{
    trf_capsule_desc capsule = trf_capsule_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_CAPSULE, desc, sizeof capsule, &capsule);
    TRF_CHECK_FINITE(&gen, &capsule, radius);
    TRF_CHECK_FINITE(&gen, &capsule, height);
    outline profile = {.radius = capsule.radius, .height = trf_max(capsule.height, 0)};
    profile.cap_rows = TRF_CHECK_SEGMENTS(&gen, &capsule, cap_segments, 1);
    profile.side_rows = TRF_CHECK_SEGMENTS(&gen, &capsule, height_segments, 1);
    build_capsule(&gen, &profile, TRF_CHECK_SEGMENTS(&gen, &capsule, radial_segments, 3));
    return trf_generator_finish(&gen, out_geometry);
}
