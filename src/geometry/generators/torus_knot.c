#include <trefoil/geometry/torus.h>

#include "geometry/generators/revolution.h"
#include "math/wide.h"

/* Each section is square to a chord this many turns long, which puts vertices where three.js does.
 */
#define CHORD (0.01 / (2 * TRF_PI_DOUBLE))

typedef struct section {
    wide3 centre, inward, sideways;
} section;

/* The point of a knot of radius 1 after so many turns about the axis and through the hole. */
static wide3 knot_point(double about, double through)
{
    trf_heading around = trf_heading_at(about);
    trf_heading winding = trf_heading_at(through);
    double distance = 1 + winding.cosine / 2;
    return (wide3){distance * around.cosine, distance * around.sine, winding.sine / 2};
}

static section section_at(const trf_torus_knot_desc *knot, uint32_t row, uint32_t rows)
{
    // With whole turns dropped, the last section of a closed knot is the first, bit for bit.
    double about = fmod((double)knot->p * row / rows, 1);
    double through = fmod((double)knot->q * row / rows, 1);
    wide3 here = knot_point(about, through);
    wide3 ahead = knot_point(about + CHORD, through + CHORD * knot->q / knot->p);
    wide3 sideways = wide_normalize(wide_cross(ahead, here));
    wide3 inward = wide_normalize(wide_cross(wide_sub(ahead, here), sideways));
    return (section){wide_scale(here, knot->radius), wide_scale(inward, trf_side_of(knot->radius)),
                     sideways};
}

static void fill_knot(trf_generator *gen, const trf_torus_knot_desc *knot, uint32_t rows,
                      uint32_t columns)
{
    const trf_heading *around = trf_generator_arc(gen, 0, 2 * TRF_PI_DOUBLE, columns);
    double outward = trf_side_of(knot->tube);
    for (uint32_t row = 0; around && row <= rows; row++) {
        section cut = section_at(knot, row, rows);
        float u = (float)row / (float)rows;
        for (uint32_t column = 0; column <= columns; column++) {
            wide3 spoke = wide_add_scaled(wide_scale(cut.inward, around[column].cosine),
                                          cut.sideways, around[column].sine);
            wide3 point = wide_add_scaled(cut.centre, spoke, knot->tube);
            trf_generator_add_vertex(gen, trf_round_to_vec3(point.x, point.y, point.z),
                                     narrow(wide_scale(spoke, outward)),
                                     (trf_vec2){u, (float)column / (float)columns});
        }
    }
    trf_generator_add_grid(gen, 0, rows, columns, TRF_GRID_RISING);
}

void trf_torus_knot_desc_init(trf_torus_knot_desc *desc, uint32_t struct_size)
{
    static const trf_torus_knot_desc defaults = {
        .radius = 1,
        .tube = 0.4f,
        .tubular_segments = 64,
        .radial_segments = 8,
        .p = 2,
        .q = 3,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_torus_knot(trf_context *ctx, const trf_torus_knot_desc *desc,
                                          trf_geometry *out_geometry)
{
    trf_torus_knot_desc knot = trf_torus_knot_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_TORUS_KNOT, desc, sizeof knot, &knot);
    TRF_CHECK_FINITE(&gen, &knot, radius);
    TRF_CHECK_FINITE(&gen, &knot, tube);
    TRF_CHECK_FINITE(&gen, &knot, p);
    TRF_CHECK_FINITE(&gen, &knot, q);
    if (knot.p == 0) {
        trf_generator_fail(&gen, TRF_ERROR_INVALID_ARGUMENT, "p is 0, but the knot must turn");
    }
    uint32_t rows = TRF_CHECK_SEGMENTS(&gen, &knot, tubular_segments, 1);
    uint32_t columns = TRF_CHECK_SEGMENTS(&gen, &knot, radial_segments, 1);
    if (trf_generator_allocate_grid(&gen, rows, columns)) {
        fill_knot(&gen, &knot, rows, columns);
    }
    return trf_generator_finish(&gen, out_geometry);
}
