/*
 * What all generators share. One runs from trf_generator_begin() to trf_generator_finish(). The
 * first failure sticks and turns the calls after it into nothing, so the steps need no checks:
 *
 *     trf_plane_desc plane = trf_plane_desc_default();
 *     trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_PLANE, desc, sizeof plane, &plane);
 *     TRF_CHECK_FINITE(&gen, &plane, width);
 *     uint32_t columns = TRF_CHECK_SEGMENTS(&gen, &plane, width_segments, 1);
 *     if (trf_generator_allocate(&gen, vertex_count, index_count)) {
 *         fill in the arrays
 *     }
 *     return trf_generator_finish(&gen, out_geometry);
 */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_GENERATOR_H
#define TRF_SRC_GEOMETRY_GENERATORS_GENERATOR_H

#include "geometry/generators/recipe.h"

typedef struct trf_generator {
    trf_context *ctx;
    trf_geometry_kind kind;
    trf_result result;
    const void *desc;
    size_t desc_size;
    TRF_ARRAY(void *) scratch;

    /* All from trf_generator_allocate(). The arrays are unset. */
    trf_geometry_data *data;
    trf_recipe *recipe;
    trf_vec3 *positions;
    trf_vec3 *normals;
    trf_vec2 *uvs;
    uint32_t *indices;

    /* Where the _add_ functions write next. Arrays may be filled in without them. */
    uint32_t next_vertex;
    uint32_t *next_index;
} trf_generator;

/* Lays the caller's `desc` over the defaults in `merged`, which must last until the finish. */
trf_generator trf_generator_begin(trf_context *ctx, trf_geometry_kind kind, const void *desc,
                                  size_t own_size, void *merged);

/* Hands over the geometry with its recipe, unless it has overflowed, and frees all else. */
trf_result trf_generator_finish(trf_generator *gen, trf_geometry *out_geometry);

static inline bool trf_generator_ok(const trf_generator *gen)
{
    return gen->result == TRF_OK;
}

/* Fails with a message that follows the generator's name, unless it has failed already. */
void trf_generator_fail(trf_generator *gen, trf_result code, const char *format, ...)
    TRF_PRINTF(3, 4);

/* Fails for want of memory unless `allocated`. Returns whether all is still well. */
bool trf_generator_check_memory(trf_generator *gen, bool allocated);

/* Checks of the descriptor, which allocate nothing. */
void trf_generator_check_finite(trf_generator *gen, const char *field, double value);
#define TRF_CHECK_FINITE(gen, desc, field) trf_generator_check_finite(gen, #field, (desc)->field)

/* Returns the count raised to `least`; `least` too when it is past TRF_MAX_SEGMENTS and fails. */
uint32_t trf_generator_check_segments(trf_generator *gen, const char *field, uint32_t count,
                                      uint32_t least);
#define TRF_CHECK_SEGMENTS(gen, desc, field, least)                                                \
    trf_generator_check_segments(gen, #field, (desc)->field, least)

/* From `least` to TRF_MAX_SEGMENTS points, each of `components` finite floats. */
void trf_generator_check_points(trf_generator *gen, const char *field, const void *points,
                                uint32_t count, uint32_t components, uint32_t least);

/* The limit on vertices, for work that comes before trf_generator_allocate(). */
bool trf_generator_check_size(trf_generator *gen, uint64_t vertex_count);

/*
 * Checks the limits, then creates the geometry with positions, normals, uvs and, unless the count
 * is 0, indices; and the recipe, from the descriptor as it is now. False on any failure so far.
 */
bool trf_generator_allocate(trf_generator *gen, uint64_t vertex_count, uint64_t index_count);

/* The same with positions alone. */
bool trf_generator_allocate_lines(trf_generator *gen, uint64_t vertex_count);

/* Unset memory that lasts until the finish. NULL on any failure so far. */
void *trf_generator_scratch(trf_generator *gen, size_t count, size_t item_size);

/*
 * After allocating, these make the recipe keep what a field of `merged` refers to, as in recipe.h.
 * `field` is its address: trf_generator_keep_array(&gen, &lathe.points, count, sizeof(trf_vec2)).
 */
void trf_generator_keep_array(trf_generator *gen, const void *field, size_t count,
                              size_t item_size);
void trf_generator_keep_handle(trf_generator *gen, const void *field);
void trf_generator_keep_handles(trf_generator *gen, const void *field, uint32_t count);

void trf_generator_add_group(trf_generator *gen, trf_group group);

/* Makes a group of the indices added since the last one. */
void trf_generator_end_group(trf_generator *gen, uint32_t material_index);

/* Adding 0 turns -0 into 0, so that points which coincide have the same bits. */
static inline trf_vec3 trf_round_to_vec3(double x, double y, double z)
{
    return (trf_vec3){(float)x + 0.0f, (float)y + 0.0f, (float)z + 0.0f};
}

/* -1 for a negative size, which mirrors a shape and so its normals; else 1. */
static inline double trf_side_of(double size)
{
    return size < 0 ? -1 : 1;
}

static inline void trf_generator_add_vertex(trf_generator *gen, trf_vec3 position, trf_vec3 normal,
                                            trf_vec2 uv)
{
    gen->positions[gen->next_vertex] = position;
    gen->normals[gen->next_vertex] = normal;
    gen->uvs[gen->next_vertex++] = uv;
}

static inline void trf_generator_add_triangle(trf_generator *gen, uint32_t a, uint32_t b,
                                              uint32_t c)
{
    *gen->next_index++ = a;
    *gen->next_index++ = b;
    *gen->next_index++ = c;
}

/*
 * The diagonal that cuts each cell of a grid, seen with the first row at the top. BACK faces away
 * from that viewer. The lathe's differs from the first only in where its triangles start.
 */
typedef enum trf_grid_cut {
    TRF_GRID_RISING,       /* the usual one: a box's, a plane's and a tube's */
    TRF_GRID_RISING_LATHE, /* a lathe's */
    TRF_GRID_BACK_RISING,  /* a capsule's */
    TRF_GRID_BACK_FALLING, /* a torus's */
} trf_grid_cut;

/* Adds the cells between `rows` + 1 rows, each of `columns` + 1 vertices, from vertex `first`. */
void trf_generator_add_grid(trf_generator *gen, uint32_t first, uint32_t rows, uint32_t columns,
                            trf_grid_cut cut);

static inline uint64_t trf_grid_vertex_count(uint32_t rows, uint32_t columns)
{
    return ((uint64_t)rows + 1) * ((uint64_t)columns + 1);
}

static inline uint64_t trf_grid_index_count(uint32_t rows, uint32_t columns)
{
    return (uint64_t)rows * columns * 6;
}

/* trf_generator_allocate() for one grid. */
static inline bool trf_generator_allocate_grid(trf_generator *gen, uint32_t rows, uint32_t columns)
{
    return trf_generator_allocate(gen, trf_grid_vertex_count(rows, columns),
                                  trf_grid_index_count(rows, columns));
}

#endif
