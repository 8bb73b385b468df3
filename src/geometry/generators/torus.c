#include <trefoil/geometry/torus.h>

#include "geometry/generators/revolution.h"

static void fill_torus(trf_generator *gen, const trf_torus_desc *torus, uint32_t rows,
                       uint32_t columns)
{
    trf_revolution revolution =
        trf_generator_revolution(gen, TRF_SPINDLE_Z_FROM_X, 0, torus->arc, columns);
    const trf_heading *section =
        trf_generator_arc(gen, torus->theta_start, torus->theta_length, rows);
    double outward = trf_side_of(torus->tube);
    for (uint32_t row = 0; section && row <= rows; row++) {
        trf_profile_point point = {
            .radius = torus->radius + torus->tube * section[row].cosine,
            .height = torus->tube * section[row].sine,
            .normal = {outward * section[row].cosine, outward * section[row].sine},
            .v = (double)row / rows,
        };
        trf_generator_add_circle(gen, &revolution, point);
    }
    trf_generator_add_grid(gen, 0, rows, columns, TRF_GRID_BACK_FALLING);
}

void trf_torus_desc_init(trf_torus_desc *desc, uint32_t struct_size)
{
    static const trf_torus_desc defaults = {
        .radius = 1,
        .tube = 0.4f,
        .radial_segments = 12,
        .tubular_segments = 48,
        .arc = 2 * TRF_PI,
        .theta_length = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_torus(trf_context *ctx, const trf_torus_desc *desc,
                                     trf_geometry *out_geometry)
{
    trf_torus_desc torus = trf_torus_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_TORUS, desc, sizeof torus, &torus);
    TRF_CHECK_FINITE(&gen, &torus, radius);
    TRF_CHECK_FINITE(&gen, &torus, tube);
    TRF_CHECK_FINITE(&gen, &torus, arc);
    TRF_CHECK_FINITE(&gen, &torus, theta_start);
    TRF_CHECK_FINITE(&gen, &torus, theta_length);
    uint32_t rows = TRF_CHECK_SEGMENTS(&gen, &torus, radial_segments, 1);
    uint32_t columns = TRF_CHECK_SEGMENTS(&gen, &torus, tubular_segments, 1);
    if (trf_generator_allocate_grid(&gen, rows, columns)) {
        fill_torus(&gen, &torus, rows, columns);
    }
    return trf_generator_finish(&gen, out_geometry);
}
