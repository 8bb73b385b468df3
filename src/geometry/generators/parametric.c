#include <trefoil/geometry/parametric.h>

#include "geometry/generators/generator.h"
#include "math/wide.h"

/* The step for slopes: long enough to drown a float's rounding, short enough for any bend. */
#define LONGEST_STEP (1.0 / 512)

typedef struct surface {
    trf_generator *gen;
    const trf_parametric_desc *desc;
    uint32_t rows, columns;
    double u_step, v_step;
    wide3 noise; /* on each axis, how far apart rounding may put the same point */
} surface;

static wide3 sample(const surface *sheet, double u, double v)
{
    trf_vec3 point = sheet->desc->function(u, v, sheet->desc->user);
    if (!trf_vec3_is_finite(point)) {
        trf_generator_fail(sheet->gen, TRF_ERROR_INVALID_ARGUMENT,
                           "function gives (%g, %g, %g) at u = %g, v = %g, but must be finite",
                           point.x, point.y, point.z, u, v);
    }
    return widen(point);
}

static bool is_noise(const surface *sheet, wide3 offset)
{
    return fabs(offset.x) <= sheet->noise.x && fabs(offset.y) <= sheet->noise.y &&
           fabs(offset.z) <= sheet->noise.z;
}

/* How the point moves over two steps around (u, v), to second order and from within 0..1. */
static wide3 slope(const surface *sheet, double u, double v, double du, double dv)
{
    double at = du > 0 ? u : v;
    double side = at < du + dv ? 1 : at + du + dv > 1 ? -1 : 0;
    if (side == 0) {
        return wide_sub(sample(sheet, u + du, v + dv), sample(sheet, u - du, v - dv));
    }
    wide3 here = sample(sheet, u, v);
    wide3 one_step = wide_sub(sample(sheet, u + side * du, v + side * dv), here);
    wide3 two_steps = wide_sub(sample(sheet, u + 2 * side * du, v + 2 * side * dv), here);
    return wide_add_scaled(wide_scale(one_step, 4 * side), two_steps, -side);
}

/* Where the surface pinches, as at a pole, the normal is the one a little way towards its middle.
 */
static trf_vec3 normal_at(const surface *sheet, double u, double v)
{
    wide3 normal = {0, 0, 1};
    for (int attempt = 0; attempt < 2; attempt++) {
        wide3 along_u = slope(sheet, u, v, sheet->u_step, 0);
        wide3 along_v = slope(sheet, u, v, 0, sheet->v_step);
        wide3 across = wide_cross(along_u, along_v);
        if (wide_square(across) > 0) {
            normal = wide_normalize(across);
            if (!is_noise(sheet, along_u) && !is_noise(sheet, along_v)) {
                break;
            }
        }
        u += u < 0.5 ? LONGEST_STEP : -LONGEST_STEP;
        v += v < 0.5 ? LONGEST_STEP : -LONGEST_STEP;
    }
    return narrow(normal);
}

static void place_vertices(surface *sheet)
{
    wide3 reach = {0};
    for (uint32_t row = 0; row <= sheet->rows && trf_generator_ok(sheet->gen); row++) {
        for (uint32_t column = 0; column <= sheet->columns; column++) {
            double u = (double)column / sheet->columns, v = (double)row / sheet->rows;
            wide3 point = sample(sheet, u, v);
            reach = (wide3){wide_max(reach.x, fabs(point.x)), wide_max(reach.y, fabs(point.y)),
                            wide_max(reach.z, fabs(point.z))};
            trf_generator_add_vertex(sheet->gen, trf_round_to_vec3(point.x, point.y, point.z),
                                     (trf_vec3){0}, (trf_vec2){(float)u, (float)v});
        }
    }
    sheet->noise = wide_scale(reach, 8 * FLT_EPSILON);
}

/* A line of vertices of the grid; with no stride, one vertex again and again. */
typedef struct border {
    trf_vec3 *first;
    ptrdiff_t stride;
} border;

/* Moves one border onto another if only rounding parts them. */
static void join(const surface *sheet, border from, border onto, uint32_t segments)
{
    for (ptrdiff_t i = 0; i <= (ptrdiff_t)segments; i++) {
        if (!is_noise(sheet,
                      wide_between(from.first[i * from.stride], onto.first[i * onto.stride]))) {
            return;
        }
    }
    for (ptrdiff_t i = 0; i <= (ptrdiff_t)segments; i++) {
        from.first[i * from.stride] = onto.first[i * onto.stride];
    }
}

/* Each may be a pole, and they may meet straight, or reversed as on a Moebius strip. */
static void close_borders(const surface *sheet, border near, border far, uint32_t segments)
{
    join(sheet, near, (border){near.first, 0}, segments);
    join(sheet, far, (border){far.first, 0}, segments);
    join(sheet, far, near, segments);
    join(sheet, far, (border){near.first + near.stride * (ptrdiff_t)segments, -near.stride},
         segments);
}

static void fill_surface(surface *sheet)
{
    trf_generator *gen = sheet->gen;
    ptrdiff_t down = (ptrdiff_t)sheet->columns + 1;
    sheet->u_step = wide_min(LONGEST_STEP, 0.25 / sheet->columns);
    sheet->v_step = wide_min(LONGEST_STEP, 0.25 / sheet->rows);
    place_vertices(sheet);
    trf_vec3 *normal = gen->normals;
    for (uint32_t row = 0; row <= sheet->rows && trf_generator_ok(gen); row++) {
        for (uint32_t column = 0; column <= sheet->columns; column++) {
            *normal++ =
                normal_at(sheet, (double)column / sheet->columns, (double)row / sheet->rows);
        }
    }
    if (trf_generator_ok(gen)) {
        trf_vec3 *origin = gen->positions;
        close_borders(sheet, (border){origin, 1}, (border){origin + down * sheet->rows, 1},
                      sheet->columns);
        close_borders(sheet, (border){origin, down}, (border){origin + sheet->columns, down},
                      sheet->rows);
        trf_generator_add_grid(gen, 0, sheet->rows, sheet->columns, TRF_GRID_BACK_RISING);
    }
}

static trf_vec3 default_surface(double u, double v, void *user)
{
    (void)user;
    return trf_round_to_vec3(u, v, trf_cos(u) * trf_sin(v));
}

void trf_parametric_desc_init(trf_parametric_desc *desc, uint32_t struct_size)
{
    static const trf_parametric_desc defaults = {
        .slices = 8, .stacks = 8, .function = default_surface};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_parametric(trf_context *ctx, const trf_parametric_desc *desc,
                                          trf_geometry *out_geometry)
{
    trf_parametric_desc given = trf_parametric_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_PARAMETRIC, desc, sizeof given, &given);
    surface sheet = {.gen = &gen, .desc = &given};
    sheet.columns = TRF_CHECK_SEGMENTS(&gen, &given, slices, 1);
    sheet.rows = TRF_CHECK_SEGMENTS(&gen, &given, stacks, 1);
    if (!given.function) {
        trf_generator_fail(&gen, TRF_ERROR_INVALID_ARGUMENT, "function is NULL");
    } else if (trf_generator_allocate_grid(&gen, sheet.rows, sheet.columns)) {
        fill_surface(&sheet);
    }
    return trf_generator_finish(&gen, out_geometry);
}
