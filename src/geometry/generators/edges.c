/* The edges and the wireframe of another geometry. */
#include <trefoil/geometry/edges.h>

#include "geometry/generators/turns.h"
#include "geometry/tools/partition.h"
#include "geometry/tools/triangles.h"

/* An edge is named by the corner that it starts from: three times its triangle, plus 0, 1 or 2. */
typedef struct edge_list {
    trf_generator *gen;
    trf_triangles triangles;
    trf_partition points;
    trf_map seen; /* corners plus 1, by the points that their edges run from and to */
    uint32_t *chosen;
    uint32_t chosen_count;
} edge_list;

static uint32_t start_of(const edge_list *edges, uint32_t corner)
{
    return trf_triangles_vertex(&edges->triangles, corner);
}

static uint32_t end_of(const edge_list *edges, uint32_t corner)
{
    return start_of(edges, corner % 3 == 2 ? corner - 2 : corner + 1);
}

static uint64_t key_of(const edge_list *edges, uint32_t corner)
{
    const uint32_t *point_of = edges->points.leaders;
    return (uint64_t)point_of[start_of(edges, corner)] << 32 | point_of[end_of(edges, corner)];
}

static uint64_t reversed(uint64_t key)
{
    return key << 32 | key >> 32;
}

static bool can_be_drawn(const edge_list *edges, uint32_t corner)
{
    uint64_t key = key_of(edges, corner);
    return key != reversed(key) &&
           trf_vec3_is_finite(edges->triangles.positions[start_of(edges, corner)]) &&
           trf_vec3_is_finite(edges->triangles.positions[end_of(edges, corner)]);
}

static void remember(edge_list *edges, uint64_t key, uint32_t corner)
{
    trf_generator_check_memory(
        edges->gen, trf_map_set(&edges->gen->ctx->allocator, &edges->seen, key, corner + 1));
}

static void choose_each_once(edge_list *edges)
{
    for (uint32_t corner = 0; corner < 3 * edges->triangles.count && trf_generator_ok(edges->gen);
         corner++) {
        uint64_t key = key_of(edges, corner);
        key = TRF_MIN(key, reversed(key));
        if (can_be_drawn(edges, corner) && !trf_map_get(&edges->seen, key)) {
            remember(edges, key, corner);
            edges->chosen[edges->chosen_count++] = corner;
        }
    }
}

/* Only edges that still lack a twin stay in the table, so it is small and ends as the borders. */
static void meet_twin(edge_list *edges, uint32_t corner, wide3 normal, double flattest)
{
    uint64_t key = key_of(edges, corner);
    uint64_t twin = trf_map_get(&edges->seen, reversed(key));
    if (twin) {
        wide3 other = trf_triangles_normal(&edges->triangles, (uint32_t)(twin - 1) / 3);
        if (wide_min(1, wide_dot(normal, wide_normalize(other))) <= flattest) {
            edges->chosen[edges->chosen_count++] = corner;
        }
        trf_map_remove(&edges->seen, reversed(key));
    } else if (!trf_map_get(&edges->seen, key)) {
        remember(edges, key, corner);
    }
}

static void choose_creases_and_borders(edge_list *edges, double threshold_angle)
{
    double flattest = trf_heading_at(trf_turns(threshold_angle)).cosine;
    uint32_t corner_count = 3 * edges->triangles.count;
    for (uint32_t first = 0; first < corner_count && trf_generator_ok(edges->gen); first += 3) {
        if (can_be_drawn(edges, first) && can_be_drawn(edges, first + 1) &&
            can_be_drawn(edges, first + 2)) {
            wide3 normal = wide_normalize(trf_triangles_normal(&edges->triangles, first / 3));
            for (uint32_t corner = first; corner < first + 3; corner++) {
                meet_twin(edges, corner, normal, flattest);
            }
        }
    }
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        if (trf_map_get(&edges->seen, key_of(edges, corner)) == corner + 1) {
            edges->chosen[edges->chosen_count++] = corner;
        }
    }
}

/* Looks up the triangles and finds which of their corners coincide. False on any failure so far. */
static bool open_edges(edge_list *edges, trf_geometry geometry)
{
    trf_generator *gen = edges->gen;
    const trf_geometry_data *source = trf_geometry_find(gen->ctx, geometry);
    if (!source) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_HANDLE, "geometry is null or destroyed");
        return false;
    }
    if (trf_recipe_of(source, TRF_GEOMETRY_EDGES) ||
        trf_recipe_of(source, TRF_GEOMETRY_WIREFRAME)) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "geometry holds lines, not triangles");
    }
    edges->triangles = trf_triangles_drawn(source);
    edges->chosen = trf_generator_scratch(gen, edges->triangles.count, 3 * sizeof *edges->chosen);
    return edges->chosen &&
           trf_generator_check_memory(
               gen, trf_partition_by_position(&gen->ctx->allocator, source, &edges->points));
}

static trf_result finish_edges(edge_list *edges, const trf_geometry *source_field,
                               trf_geometry *out_geometry)
{
    trf_generator *gen = edges->gen;
    if (edges->chosen) {
        trf_map_free(&gen->ctx->allocator, &edges->seen);
        trf_partition_free(&gen->ctx->allocator, &edges->points);
    }
    if (edges->chosen && trf_generator_allocate_lines(gen, 2 * (uint64_t)edges->chosen_count)) {
        for (uint32_t i = 0; i < edges->chosen_count; i++) {
            gen->positions[2 * i] = edges->triangles.positions[start_of(edges, edges->chosen[i])];
            gen->positions[2 * i + 1] = edges->triangles.positions[end_of(edges, edges->chosen[i])];
        }
        trf_generator_keep_handle(gen, source_field);
    }
    return trf_generator_finish(gen, out_geometry);
}

void trf_edges_desc_init(trf_edges_desc *desc, uint32_t struct_size)
{
    static const trf_edges_desc defaults = {.threshold_angle = TRF_PI / 180};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_edges(trf_context *ctx, const trf_edges_desc *desc,
                                     trf_geometry *out_geometry)
{
    trf_edges_desc given = trf_edges_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_EDGES, desc, sizeof given, &given);
    TRF_CHECK_FINITE(&gen, &given, threshold_angle);
    edge_list edges = {.gen = &gen};
    if (open_edges(&edges, given.geometry)) {
        choose_creases_and_borders(&edges, given.threshold_angle);
    }
    return finish_edges(&edges, &given.geometry, out_geometry);
}

void trf_wireframe_desc_init(trf_wireframe_desc *desc, uint32_t struct_size)
{
    static const trf_wireframe_desc defaults = {0};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_wireframe(trf_context *ctx, const trf_wireframe_desc *desc,
                                         trf_geometry *out_geometry)
{
    trf_wireframe_desc given = trf_wireframe_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_WIREFRAME, desc, sizeof given, &given);
    edge_list edges = {.gen = &gen};
    if (open_edges(&edges, given.geometry)) {
        choose_each_once(&edges);
    }
    return finish_edges(&edges, &given.geometry, out_geometry);
}
