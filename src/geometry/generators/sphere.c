#include <trefoil/geometry/round.h>

#include "geometry/generators/revolution.h"

#include <math.h>

typedef struct globe {
    uint32_t rows, columns;
    /* A cell that touches a pole is one triangle. */
    bool top_is_pole, bottom_is_pole;
} globe;

static void add_cells(trf_generator *gen, const globe *grid)
{
    for (uint32_t row = 0; row < grid->rows; row++) {
        bool has_upper = row > 0 || !grid->top_is_pole;
        bool has_lower = row + 1 < grid->rows || !grid->bottom_is_pole;
        for (uint32_t column = 0; column < grid->columns; column++) {
            uint32_t above = row * (grid->columns + 1) + column;
            uint32_t below = above + grid->columns + 1;
            if (has_upper) {
                trf_generator_add_triangle(gen, above + 1, above, below + 1);
            }
            if (has_lower) {
                trf_generator_add_triangle(gen, above, below, below + 1);
            }
        }
    }
}

static void add_parallels(trf_generator *gen, const trf_sphere_desc *sphere, const globe *grid)
{
    trf_revolution revolution = trf_generator_revolution(
        gen, TRF_SPINDLE_Y_FROM_MINUS_X, sphere->phi_start, sphere->phi_length, grid->columns);
    const trf_heading *down =
        trf_generator_arc(gen, sphere->theta_start, sphere->theta_length, grid->rows);
    for (uint32_t row = 0; down && row <= grid->rows; row++) {
        trf_profile_point point = {
            .radius = fabs(sphere->radius * down[row].sine),
            .height = sphere->radius * down[row].cosine,
            .normal = {fabs(down[row].sine), trf_side_of(sphere->radius) * down[row].cosine},
            .v = 1 - (double)row / grid->rows,
        };
        // A pole's vertex takes the u of the middle of its triangle.
        if (row == 0 && grid->top_is_pole) {
            point.u_shift = 0.5 / grid->columns;
        } else if (row == grid->rows && grid->bottom_is_pole) {
            point.u_shift = -0.5 / grid->columns;
        }
        trf_generator_add_circle(gen, &revolution, point);
    }
}

void trf_sphere_desc_init(trf_sphere_desc *desc, uint32_t struct_size)
{
    static const trf_sphere_desc defaults = {
        .radius = 1,
        .width_segments = 32,
        .height_segments = 16,
        .phi_length = 2 * TRF_PI,
        .theta_length = TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_sphere(trf_context *ctx, const trf_sphere_desc *desc,
                                      trf_geometry *out_geometry)
{
    trf_sphere_desc sphere = trf_sphere_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_SPHERE, desc, sizeof sphere, &sphere);
    TRF_CHECK_FINITE(&gen, &sphere, radius);
    TRF_CHECK_FINITE(&gen, &sphere, phi_start);
    TRF_CHECK_FINITE(&gen, &sphere, phi_length);
    TRF_CHECK_FINITE(&gen, &sphere, theta_start);
    TRF_CHECK_FINITE(&gen, &sphere, theta_length);
    globe grid = {
        .top_is_pole = sphere.theta_start <= 0,
        .bottom_is_pole = trf_turns((double)sphere.theta_start + sphere.theta_length) >= 0.5,
    };
    grid.columns = TRF_CHECK_SEGMENTS(&gen, &sphere, width_segments, 3);
    grid.rows = TRF_CHECK_SEGMENTS(&gen, &sphere, height_segments, 2);
    uint64_t triangles_per_column = 2 * grid.rows - grid.top_is_pole - grid.bottom_is_pole;
    if (trf_generator_allocate(&gen, trf_grid_vertex_count(grid.rows, grid.columns),
                               3 * triangles_per_column * grid.columns)) {
        add_parallels(&gen, &sphere, &grid);
        add_cells(&gen, &grid);
    }
    return trf_generator_finish(&gen, out_geometry);
}
