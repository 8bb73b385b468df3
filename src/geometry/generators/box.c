/* The box, and the plane, which is the front of a box with no depth. */
#include <trefoil/geometry/box.h>
#include <trefoil/geometry/flat.h>

#include "geometry/generators/generator.h"

enum {
    X,
    Y,
    Z
};

typedef struct lattice {
    float sizes[3];
    uint32_t segments[3];
} lattice;

typedef struct direction {
    int axis;
    int sign;
} direction;

/* A face as it is seen from outside. */
typedef struct face {
    direction out, right, down;
} face;

static const face faces[] = {
    {{X, 1}, {Z, -1}, {Y, -1}}, {{X, -1}, {Z, 1}, {Y, -1}}, {{Y, 1}, {X, 1}, {Z, 1}},
    {{Y, -1}, {X, 1}, {Z, -1}}, {{Z, 1}, {X, 1}, {Y, -1}},  {{Z, -1}, {X, -1}, {Y, -1}},
};

static const face *const front = &faces[4];

/* Counted from the middle, so that faces which run in opposite directions meet exactly. */
static double coordinate(const lattice *box, direction along, uint32_t step)
{
    double segments = box->segments[along.axis];
    return along.sign * (step - segments / 2) / segments * box->sizes[along.axis];
}

static void add_face(trf_generator *gen, const lattice *box, const face *side)
{
    uint32_t rows = box->segments[side->down.axis];
    uint32_t columns = box->segments[side->right.axis];
    trf_generator_add_grid(gen, gen->next_vertex, rows, columns, TRF_GRID_RISING);

    double at[3] = {0};
    at[side->out.axis] = side->out.sign * trf_side_of(box->sizes[side->out.axis]);
    trf_vec3 normal = trf_round_to_vec3(at[X], at[Y], at[Z]);
    at[side->out.axis] = side->out.sign * 0.5 * box->sizes[side->out.axis];
    for (uint32_t row = 0; row <= rows; row++) {
        at[side->down.axis] = coordinate(box, side->down, row);
        float v = (float)(rows - row) / (float)rows;
        for (uint32_t column = 0; column <= columns; column++) {
            at[side->right.axis] = coordinate(box, side->right, column);
            trf_generator_add_vertex(gen, trf_round_to_vec3(at[X], at[Y], at[Z]), normal,
                                     (trf_vec2){(float)column / (float)columns, v});
        }
    }
}

static void build_box(trf_generator *gen, const lattice *box)
{
    uint64_t vertex_count = 0;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < TRF_COUNT_OF(faces); i++) {
        uint32_t rows = box->segments[faces[i].down.axis];
        uint32_t columns = box->segments[faces[i].right.axis];
        vertex_count += trf_grid_vertex_count(rows, columns);
        index_count += trf_grid_index_count(rows, columns);
    }
    if (trf_generator_allocate(gen, vertex_count, index_count)) {
        for (uint32_t i = 0; i < TRF_COUNT_OF(faces); i++) {
            add_face(gen, box, &faces[i]);
            trf_generator_end_group(gen, i);
        }
    }
}

void trf_box_desc_init(trf_box_desc *desc, uint32_t struct_size)
{
    static const trf_box_desc defaults = {
        .width = 1,
        .height = 1,
        .depth = 1,
        .width_segments = 1,
        .height_segments = 1,
        .depth_segments = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_box(trf_context *ctx, const trf_box_desc *desc,
                                   trf_geometry *out_geometry)
{
    trf_box_desc box = trf_box_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_BOX, desc, sizeof box, &box);
    TRF_CHECK_FINITE(&gen, &box, width);
    TRF_CHECK_FINITE(&gen, &box, height);
    TRF_CHECK_FINITE(&gen, &box, depth);
    lattice grid = {.sizes = {box.width, box.height, box.depth}};
    grid.segments[X] = TRF_CHECK_SEGMENTS(&gen, &box, width_segments, 1);
    grid.segments[Y] = TRF_CHECK_SEGMENTS(&gen, &box, height_segments, 1);
    grid.segments[Z] = TRF_CHECK_SEGMENTS(&gen, &box, depth_segments, 1);
    build_box(&gen, &grid);
    return trf_generator_finish(&gen, out_geometry);
}

trf_result trf_geometry_create_cube(trf_context *ctx, const trf_box_desc *desc,
                                    trf_geometry *out_geometry)
{
    return trf_geometry_create_box(ctx, desc, out_geometry);
}

void trf_plane_desc_init(trf_plane_desc *desc, uint32_t struct_size)
{
    static const trf_plane_desc defaults = {
        .width = 1,
        .height = 1,
        .width_segments = 1,
        .height_segments = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_plane(trf_context *ctx, const trf_plane_desc *desc,
                                     trf_geometry *out_geometry)
{
    trf_plane_desc plane = trf_plane_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_PLANE, desc, sizeof plane, &plane);
    TRF_CHECK_FINITE(&gen, &plane, width);
    TRF_CHECK_FINITE(&gen, &plane, height);
    uint32_t columns = TRF_CHECK_SEGMENTS(&gen, &plane, width_segments, 1);
    uint32_t rows = TRF_CHECK_SEGMENTS(&gen, &plane, height_segments, 1);
    if (trf_generator_allocate_grid(&gen, rows, columns)) {
        add_face(&gen, &(lattice){{plane.width, plane.height}, {columns, rows}}, front);
    }
    return trf_generator_finish(&gen, out_geometry);
}
