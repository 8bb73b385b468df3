/*
 * Creased normals. Each corner sums those normals of its point's fan of triangles that are near its
 * own. Comparing every pair would take minutes at the tip of a fine cone, so a large fan is sorted
 * by direction under a tree of boxes and sums, whose branches mostly count whole or not at all.
 */
#include <trefoil/geometry/tools.h>

#include "geometry/tools/channels.h"
#include "geometry/tools/partition.h"
#include "geometry/tools/triangles.h"

#include <stdlib.h>

#define LEAF_SIZE 16

typedef struct blade {
    trf_vec3 normal; /* its triangle's; zero if that has no area */
    uint32_t corner;
} blade;

/* Branch b has the children 2b and 2b + 1, which halve its blades. The root is 1. */
typedef struct branch {
    trf_box3 box;
    wide3 sum;
} branch;

typedef struct fan_tree {
    branch *branches;
    double least_cosine;
} fan_tree;

/* Whether the highest bit of `a` is below that of `b`. */
static bool has_lower_bit(uint32_t a, uint32_t b)
{
    return a < b && a < (a ^ b);
}

static uint32_t to_grid(float coordinate)
{
    return (uint32_t)((coordinate + 2) * (1 << 22));
}

/* The order of a Z-curve, which keeps neighbours together. */
static int compare_blades(const void *first, const void *second)
{
    const blade *a = first, *b = second;
    const uint32_t pairs[3][2] = {{to_grid(a->normal.x), to_grid(b->normal.x)},
                                  {to_grid(a->normal.y), to_grid(b->normal.y)},
                                  {to_grid(a->normal.z), to_grid(b->normal.z)}};
    const uint32_t *deciding = pairs[0];
    for (int axis = 1; axis < 3; axis++) {
        if (has_lower_bit(deciding[0] ^ deciding[1], pairs[axis][0] ^ pairs[axis][1])) {
            deciding = pairs[axis];
        }
    }
    bool before = deciding[0] != deciding[1] ? deciding[0] < deciding[1] : a->corner < b->corner;
    return a == b ? 0 : before ? -1 : 1;
}

/* Halving limits the depth of this and of the next to 27. */
static void grow(const fan_tree *tree, uint32_t node, const blade *blades, uint32_t count)
{
    branch made = {.box = trf_box3_empty()};
    for (uint32_t i = 0; i < count; i++) {
        made.box = trf_box3_expand(made.box, blades[i].normal);
        made.sum = wide_add_scaled(made.sum, widen(blades[i].normal), 1);
    }
    tree->branches[node] = made;
    if (count > LEAF_SIZE) {
        grow(tree, 2 * node, blades, count / 2);
        grow(tree, 2 * node + 1, blades + count / 2, count - count / 2);
    }
}

/* The greatest dot product with any point of a box. */
static double reach_along(trf_box3 box, wide3 way)
{
    trf_vec3 furthest = {way.x > 0 ? box.max.x : box.min.x, way.y > 0 ? box.max.y : box.min.y,
                         way.z > 0 ? box.max.z : box.min.z};
    return wide_dot(way, widen(furthest));
}

static wide3 sum_near(const fan_tree *tree, uint32_t node, const blade *blades, uint32_t count,
                      wide3 own)
{
    const branch *here = &tree->branches[node];
    wide3 sum = {0};
    if (-reach_along(here->box, wide_scale(own, -1)) > tree->least_cosine) {
        return here->sum;
    }
    if (reach_along(here->box, own) <= tree->least_cosine) {
        return sum;
    }
    if (count > LEAF_SIZE) {
        sum = sum_near(tree, 2 * node, blades, count / 2, own);
        return wide_add_scaled(
            sum, sum_near(tree, 2 * node + 1, blades + count / 2, count - count / 2, own), 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        wide3 other = widen(blades[i].normal);
        sum = wide_add_scaled(sum, other, wide_dot(own, other) > tree->least_cosine);
    }
    return sum;
}

static void shade_fan(const fan_tree *tree, blade *blades, uint32_t count, trf_vec3 *normals)
{
    if (count > LEAF_SIZE) {
        qsort(blades, count, sizeof *blades, compare_blades);
    }
    grow(tree, 1, blades, count);
    for (uint32_t i = 0; i < count; i++) {
        wide3 own = widen(blades[i].normal);
        wide3 sum =
            wide_square(own) > 0 ? sum_near(tree, 1, blades, count, own) : tree->branches[1].sum;
        normals[blades[i].corner] = trf_normal_from_sum(wide_square(sum) > 1e-12 ? sum : own);
    }
}

/* Sorts corners by point. Each point's fan then ends at `ends[point]`. Returns the largest's size.
 */
static uint32_t collect_fans(const trf_triangles *triangles, const trf_partition *points,
                             uint32_t *ends, blade *blades)
{
    for (uint32_t corner = 0; corner < 3 * triangles->count; corner++) {
        ends[points->leaders[trf_triangles_vertex(triangles, corner)]]++;
    }
    uint32_t largest = 0;
    for (uint32_t point = 0, start = 0; point < points->count; point++) {
        uint32_t size = ends[point];
        largest = TRF_MAX(largest, size);
        ends[point] = start;
        start += size;
    }
    for (uint32_t triangle = 0; triangle < triangles->count; triangle++) {
        trf_vec3 normal = narrow(wide_normalize(trf_triangles_normal(triangles, triangle)));
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            blades[ends[points->leaders[trf_triangles_vertex(triangles, corner)]]++] =
                (blade){normal, corner};
        }
    }
    return largest;
}

/* Writes a normal for each element of `source`. False when out of memory. */
static bool crease(const trf_allocator *allocator, const trf_geometry_data *source, double angle,
                   trf_vec3 *normals)
{
    trf_triangles triangles = trf_triangles_all(source);
    trf_partition points = {0};
    fan_tree tree = {.least_cosine = angle < TRF_PI_DOUBLE ? trf_cos(angle) : -2};
    uint32_t *ends = trf_alloc_zeroed(allocator, source->vertex_count, sizeof *ends);
    blade *blades = trf_alloc(allocator, triangles.count, 3 * sizeof *blades);
    if (ends && blades && trf_partition_by_position(allocator, source, &points)) {
        uint32_t largest = collect_fans(&triangles, &points, ends, blades);
        tree.branches = trf_alloc(allocator, 4 * (largest / LEAF_SIZE + 1), sizeof *tree.branches);
    }
    for (uint32_t point = 0, start = 0; tree.branches && point < points.count;
         start = ends[point++]) {
        shade_fan(&tree, blades + start, ends[point] - start, normals);
    }
    for (uint32_t spare = 3 * triangles.count; spare < trf_geometry_element_count(source);
         spare++) {
        normals[spare] = trf_normal_from_sum((wide3){0});
    }
    bool done = tree.branches != NULL;
    trf_partition_free(allocator, &points);
    trf_free(allocator, tree.branches);
    trf_free(allocator, blades);
    trf_free(allocator, ends);
    return done;
}

trf_result trf_geometry_to_creased_normals(trf_context *ctx, trf_geometry geometry,
                                           float crease_angle, trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    if (!(crease_angle >= 0)) {
        return trf_fail_argument(ctx, "creased normals: crease_angle is %g, but must be 0 or more",
                                 crease_angle);
    }
    trf_geometry corners;
    TRF_TRY(trf_geometry_to_non_indexed(ctx, geometry, &corners));
    trf_geometry_data *data = trf_geometry_find(ctx, corners);
    void *normals = trf_geometry_new_attribute(ctx, data, TRF_ATTRIBUTE_NORMAL, 3);
    bool done =
        normals && crease(&ctx->allocator, trf_geometry_find(ctx, geometry), crease_angle, normals);
    return trf_geometry_hand_over(ctx, trf_geometry_keep_if(ctx, data, done), out_geometry);
}
