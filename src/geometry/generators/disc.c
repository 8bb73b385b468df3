/* The circle and the ring. */
#include <trefoil/geometry/flat.h>

#include "geometry/generators/revolution.h"

/* `reach` is how far out the rim lies in the texture, whose border is at 1. */
static void add_rim(trf_generator *gen, const trf_heading *around, uint32_t segments, double radius,
                    double reach)
{
    for (uint32_t i = 0; i <= segments; i++) {
        trf_vec2 uv = {(float)((1 + reach * around[i].cosine) / 2),
                       (float)((1 + reach * around[i].sine) / 2)};
        trf_generator_add_vertex(gen, trf_spindle_place(TRF_SPINDLE_Z_FROM_X, around[i], radius, 0),
                                 (trf_vec3){0, 0, 1}, uv);
    }
}

static void build_circle(trf_generator *gen, const trf_circle_desc *circle, uint32_t segments)
{
    if (!trf_generator_allocate(gen, segments + 2, 3 * segments)) {
        return;
    }
    const trf_heading *around =
        trf_generator_arc(gen, circle->theta_start, circle->theta_length, segments);
    if (around) {
        trf_generator_add_vertex(gen, (trf_vec3){0, 0, 0}, (trf_vec3){0, 0, 1},
                                 (trf_vec2){0.5f, 0.5f});
        add_rim(gen, around, segments, circle->radius, 1);
        for (uint32_t i = 1; i <= segments; i++) {
            trf_generator_add_triangle(gen, i, i + 1, 0);
        }
    }
}

void trf_circle_desc_init(trf_circle_desc *desc, uint32_t struct_size)
{
    static const trf_circle_desc defaults = {
        .radius = 1,
        .segments = 32,
        .theta_length = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_circle(trf_context *ctx, const trf_circle_desc *desc,
                                      trf_geometry *out_geometry)
{
    trf_circle_desc circle = trf_circle_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_CIRCLE, desc, sizeof circle, &circle);
    TRF_CHECK_FINITE(&gen, &circle, radius);
    TRF_CHECK_FINITE(&gen, &circle, theta_start);
    TRF_CHECK_FINITE(&gen, &circle, theta_length);
    build_circle(&gen, &circle, TRF_CHECK_SEGMENTS(&gen, &circle, segments, 3));
    return trf_generator_finish(&gen, out_geometry);
}

static void fill_ring(trf_generator *gen, const trf_ring_desc *ring, uint32_t rows,
                      uint32_t columns)
{
    const trf_heading *around =
        trf_generator_arc(gen, ring->theta_start, ring->theta_length, columns);
    for (uint32_t row = 0; around && row <= rows; row++) {
        double t = (double)row / rows;
        double radius = (1 - t) * ring->inner_radius + t * ring->outer_radius;
        add_rim(gen, around, columns, radius,
                ring->outer_radius != 0 ? radius / ring->outer_radius : t);
    }
    trf_generator_add_grid(gen, 0, rows, columns, TRF_GRID_RISING);
}

void trf_ring_desc_init(trf_ring_desc *desc, uint32_t struct_size)
{
    static const trf_ring_desc defaults = {
        .inner_radius = 0.5f,
        .outer_radius = 1,
        .theta_segments = 32,
        .phi_segments = 1,
        .theta_length = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_ring(trf_context *ctx, const trf_ring_desc *desc,
                                    trf_geometry *out_geometry)
{
    trf_ring_desc ring = trf_ring_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_RING, desc, sizeof ring, &ring);
    TRF_CHECK_FINITE(&gen, &ring, inner_radius);
    TRF_CHECK_FINITE(&gen, &ring, outer_radius);
    TRF_CHECK_FINITE(&gen, &ring, theta_start);
    TRF_CHECK_FINITE(&gen, &ring, theta_length);
    uint32_t columns = TRF_CHECK_SEGMENTS(&gen, &ring, theta_segments, 3);
    uint32_t rows = TRF_CHECK_SEGMENTS(&gen, &ring, phi_segments, 1);
    if (trf_generator_allocate_grid(&gen, rows, columns)) {
        fill_ring(&gen, &ring, rows, columns);
    }
    return trf_generator_finish(&gen, out_geometry);
}
