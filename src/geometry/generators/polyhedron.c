#include "geometry/generators/polyhedron.h"

#include "math/wide.h"

typedef struct globe_point {
    wide3 direction;
    double u, v; /* longitude and latitude, from 0 to 1 */
} globe_point;

typedef struct subdivision {
    double radius;
    uint32_t steps;             /* along each edge */
    globe_point *lower, *upper; /* two neighbouring rows of a face */
} subdivision;

static double longitude_of(wide3 direction)
{
    return 0.5 + trf_atan2(direction.z, -direction.x) / (2 * TRF_PI_DOUBLE);
}

/* Whole weights make a point on an edge the same from both of its faces. */
static void trace_row(const subdivision *grid, const wide3 face[3], uint32_t row,
                      globe_point *points)
{
    for (uint32_t i = 0; i + row <= grid->steps; i++) {
        wide3 sum = wide_add_scaled(wide_scale(face[0], grid->steps - row - i), face[1], i);
        sum = wide_add_scaled(sum, face[2], row);
        // -0 would lie on the other side of the seam; adding 0 makes it 0.
        sum.z += 0.0;
        wide3 direction = wide_scale(wide_normalize(sum), trf_side_of(grid->radius));
        double level = sqrt(direction.x * direction.x + direction.z * direction.z);
        points[i] = (globe_point){direction, longitude_of(direction),
                                  0.5 + trf_atan2(direction.y, level) / TRF_PI_DOUBLE};
    }
}

/* A pole has no longitude and the seam has two: a triangle takes those that keep it whole. */
static void unwrap(globe_point corners[3])
{
    wide3 middle = wide_add_scaled(corners[0].direction, corners[1].direction, 1);
    middle = wide_add_scaled(middle, corners[2].direction, 1);
    double least = 1, most = 0;
    for (int i = 0; i < 3; i++) {
        if (corners[i].direction.x == 0 && corners[i].direction.z == 0) {
            corners[i].u = longitude_of(middle);
        } else if (corners[i].u == 1 && middle.z < 0) {
            corners[i].u = 0;
        }
        least = wide_min(least, corners[i].u);
        most = wide_max(most, corners[i].u);
    }
    for (int i = 0; i < 3 && least < 0.1 && most > 0.9; i++) {
        corners[i].u += corners[i].u < 0.2;
    }
}

static void add_triangle(trf_generator *gen, const subdivision *grid, globe_point corners[3])
{
    unwrap(corners);
    wide3 flat = {0};
    if (grid->steps == 1) {
        flat = wide_normalize(wide_cross(wide_sub(corners[1].direction, corners[0].direction),
                                         wide_sub(corners[2].direction, corners[0].direction)));
    }
    for (int i = 0; i < 3; i++) {
        wide3 normal = wide_square(flat) > 0 ? flat : corners[i].direction;
        wide3 point = wide_scale(corners[i].direction, fabs(grid->radius));
        trf_generator_add_vertex(gen, trf_round_to_vec3(point.x, point.y, point.z),
                                 wide_square(normal) > 0 ? narrow(normal) : (trf_vec3){0, 1, 0},
                                 (trf_vec2){(float)corners[i].u, (float)corners[i].v});
    }
}

static void add_face(trf_generator *gen, const subdivision *grid, const wide3 face[3])
{
    globe_point *lower = grid->lower, *upper = grid->upper;
    trace_row(grid, face, 0, lower);
    for (uint32_t row = 1; row <= grid->steps; row++) {
        trace_row(grid, face, row, upper);
        for (uint32_t i = 0; i + row <= grid->steps; i++) {
            if (i > 0) {
                add_triangle(gen, grid, (globe_point[]){lower[i], upper[i], upper[i - 1]});
            }
            add_triangle(gen, grid, (globe_point[]){lower[i + 1], upper[i], lower[i]});
        }
        globe_point *spare = lower;
        lower = upper;
        upper = spare;
    }
}

void trf_generator_build_polyhedron(trf_generator *gen, const trf_polyhedron_desc *polyhedron)
{
    TRF_CHECK_FINITE(gen, polyhedron, radius);
    subdivision grid = {.radius = polyhedron->radius};
    grid.steps = TRF_CHECK_SEGMENTS(gen, polyhedron, detail, 0) + 1;
    if (!trf_generator_allocate(gen, (uint64_t)polyhedron->index_count * grid.steps * grid.steps,
                                0)) {
        return;
    }
    grid.lower = trf_generator_scratch(gen, grid.steps + 1, sizeof *grid.lower);
    grid.upper = trf_generator_scratch(gen, grid.steps + 1, sizeof *grid.upper);
    for (uint32_t first = 0; grid.upper && first < polyhedron->index_count; first += 3) {
        wide3 face[3];
        for (uint32_t i = 0; i < 3; i++) {
            face[i] = widen(polyhedron->vertices[polyhedron->indices[first + i]]);
        }
        add_face(gen, &grid, face);
    }
}

static void check_faces(trf_generator *gen, const trf_polyhedron_desc *polyhedron)
{
    uint32_t count = TRF_CHECK_SEGMENTS(gen, polyhedron, index_count, 0);
    if (count && !polyhedron->indices) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "indices is NULL");
        return;
    }
    if (count % 3) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT,
                           "index_count is %u, but must be a multiple of 3", count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (polyhedron->indices[i] >= polyhedron->vertex_count) {
            trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT,
                               "indices[%u] is %u, out of range for %u vertices", i,
                               polyhedron->indices[i], polyhedron->vertex_count);
        }
    }
}

void trf_polyhedron_desc_init(trf_polyhedron_desc *desc, uint32_t struct_size)
{
    static const trf_polyhedron_desc defaults = {.radius = 1};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_polyhedron(trf_context *ctx, const trf_polyhedron_desc *desc,
                                          trf_geometry *out_geometry)
{
    trf_polyhedron_desc solid = trf_polyhedron_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_POLYHEDRON, desc, sizeof solid, &solid);
    trf_generator_check_points(&gen, "vertices", solid.vertices, solid.vertex_count, 3, 0);
    check_faces(&gen, &solid);
    trf_generator_build_polyhedron(&gen, &solid);
    trf_generator_keep_array(&gen, &solid.vertices, solid.vertex_count, sizeof *solid.vertices);
    trf_generator_keep_array(&gen, &solid.indices, solid.index_count, sizeof *solid.indices);
    return trf_generator_finish(&gen, out_geometry);
}
