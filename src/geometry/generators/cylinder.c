/* The cylinder, and the cone, which is one with no radius at the top. */
#include <trefoil/geometry/round.h>

#include "geometry/generators/revolution.h"

enum {
    SIDE,
    TOP,
    BOTTOM
};

static void add_side_vertices(trf_generator *gen, const trf_cylinder_desc *cylinder,
                              const trf_revolution *revolution, uint32_t rows)
{
    double upright = trf_side_of(cylinder->height);
    double flare = (double)cylinder->radius_bottom - cylinder->radius_top;
    trf_heading normal =
        trf_heading_towards(upright * cylinder->height, upright * flare, (trf_heading){1, 0});
    for (uint32_t row = 0; row <= rows; row++) {
        double t = (double)row / rows;
        trf_profile_point point = {
            .radius = (1 - t) * cylinder->radius_top + t * cylinder->radius_bottom,
            .height = (0.5 - t) * cylinder->height,
            .normal = normal,
            .v = 1 - t,
        };
        trf_generator_add_circle(gen, revolution, point);
    }
}

/* A cell that touches a tip is one triangle. */
static void add_side_cells(trf_generator *gen, const trf_cylinder_desc *cylinder, uint32_t rows,
                           uint32_t columns)
{
    for (uint32_t column = 0; column < columns; column++) {
        for (uint32_t row = 0; row < rows; row++) {
            uint32_t above = row * (columns + 1) + column;
            uint32_t below = above + columns + 1;
            if (row > 0 || cylinder->radius_top != 0) {
                trf_generator_add_triangle(gen, above, below, above + 1);
            }
            if (row + 1 < rows || cylinder->radius_bottom != 0) {
                trf_generator_add_triangle(gen, below, below + 1, above + 1);
            }
        }
    }
    trf_generator_end_group(gen, SIDE);
}

static void add_cap(trf_generator *gen, const trf_revolution *revolution, uint32_t end,
                    double radius, double height)
{
    float up = end == TOP ? 1 : -1;
    trf_vec3 normal = {0, up, 0};
    uint32_t centre = gen->next_vertex;
    uint32_t rim = centre + revolution->segments;
    for (uint32_t i = 0; i < revolution->segments; i++) {
        trf_generator_add_vertex(gen, trf_round_to_vec3(0, up * height / 2, 0), normal,
                                 (trf_vec2){0.5f, 0.5f});
        trf_generator_add_triangle(gen, rim + i + (end != TOP), rim + i + (end == TOP), centre + i);
    }
    for (uint32_t i = 0; i <= revolution->segments; i++) {
        trf_heading heading = revolution->around[i];
        trf_vec3 position =
            trf_spindle_place(revolution->spindle, heading, radius, up * height / 2);
        trf_vec2 uv = {(float)((1 + heading.cosine) / 2), (float)((1 + up * heading.sine) / 2)};
        trf_generator_add_vertex(gen, position, normal, uv);
    }
    trf_generator_end_group(gen, end);
}

static void build_cylinder(trf_generator *gen, const trf_cylinder_desc *cylinder)
{
    TRF_CHECK_FINITE(gen, cylinder, height);
    TRF_CHECK_FINITE(gen, cylinder, theta_start);
    TRF_CHECK_FINITE(gen, cylinder, theta_length);
    uint32_t columns = TRF_CHECK_SEGMENTS(gen, cylinder, radial_segments, 1);
    uint32_t rows = TRF_CHECK_SEGMENTS(gen, cylinder, height_segments, 1);
    uint32_t tips = (cylinder->radius_top == 0) + (cylinder->radius_bottom == 0);
    uint32_t caps = cylinder->open_ended ? 0 : 2 - tips;
    uint32_t triangles_per_column = 2 * rows - tips + caps;
    // With no triangles there are no indices, and vertices would be drawn in order.
    if (triangles_per_column == 0) {
        trf_generator_allocate(gen, 0, 0);
        return;
    }
    if (!trf_generator_allocate(gen,
                                trf_grid_vertex_count(rows, columns) + caps * (2 * columns + 1),
                                3 * (uint64_t)columns * triangles_per_column)) {
        return;
    }
    trf_revolution revolution = trf_generator_revolution(
        gen, TRF_SPINDLE_Y_FROM_Z, cylinder->theta_start, cylinder->theta_length, columns);
    if (!revolution.around) {
        return;
    }
    add_side_vertices(gen, cylinder, &revolution, rows);
    add_side_cells(gen, cylinder, rows, columns);
    if (caps && cylinder->radius_top != 0) {
        add_cap(gen, &revolution, TOP, cylinder->radius_top, cylinder->height);
    }
    if (caps && cylinder->radius_bottom != 0) {
        add_cap(gen, &revolution, BOTTOM, cylinder->radius_bottom, cylinder->height);
    }
}

void trf_cylinder_desc_init(trf_cylinder_desc *desc, uint32_t struct_size)
{
    static const trf_cylinder_desc defaults = {
        .radius_top = 1,
        .radius_bottom = 1,
        .height = 1,
        .radial_segments = 32,
        .height_segments = 1,
        .theta_length = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_cylinder(trf_context *ctx, const trf_cylinder_desc *desc,
                                        trf_geometry *out_geometry)
{
    trf_cylinder_desc cylinder = trf_cylinder_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_CYLINDER, desc, sizeof cylinder, &cylinder);
    TRF_CHECK_FINITE(&gen, &cylinder, radius_top);
    TRF_CHECK_FINITE(&gen, &cylinder, radius_bottom);
    build_cylinder(&gen, &cylinder);
    return trf_generator_finish(&gen, out_geometry);
}

void trf_cone_desc_init(trf_cone_desc *desc, uint32_t struct_size)
{
    static const trf_cone_desc defaults = {
        .radius = 1,
        .height = 1,
        .radial_segments = 32,
        .height_segments = 1,
        .theta_length = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_cone(trf_context *ctx, const trf_cone_desc *desc,
                                    trf_geometry *out_geometry)
{
    trf_cone_desc cone = trf_cone_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_CONE, desc, sizeof cone, &cone);
    TRF_CHECK_FINITE(&gen, &cone, radius);
    trf_cylinder_desc cylinder = {
        .radius_bottom = cone.radius,
        .height = cone.height,
        .radial_segments = cone.radial_segments,
        .height_segments = cone.height_segments,
        .open_ended = cone.open_ended,
        .theta_start = cone.theta_start,
        .theta_length = cone.theta_length,
    };
    build_cylinder(&gen, &cylinder);
    return trf_generator_finish(&gen, out_geometry);
}
