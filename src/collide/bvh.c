/* Making a tree of triangles, and refitting it. */
#include "collide/bvh.h"

#include "base/context.h"
#include "base/pages.h"
#include "math/wide.h"

#define NODES_PER_TASK 4096

/* What a load of four floats can take in past the end of a row. */
#define OVERHANG (TRF_LEAF_SIZE - 1)

static const trf_bvh_desc default_desc = {.struct_size = sizeof default_desc};
static const trf_bvh_filter default_filter = {.struct_size = sizeof default_filter,
                                              .max_t = INFINITY};

void trf_bvh_desc_init(trf_bvh_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &default_desc, sizeof default_desc);
}

void trf_bvh_filter_init(trf_bvh_filter *filter, uint32_t struct_size)
{
    trf_desc_init(filter, struct_size, &default_filter, sizeof default_filter);
}

bool trf_bvh_read_filter(const trf_bvh_filter *filter, trf_bvh_filter *merged)
{
    *merged = default_filter;
    return !filter || (trf_desc_merge(filter, sizeof *merged, merged) == TRF_OK &&
                       (unsigned)merged->faces <= TRF_FACES_BACK && !isnan(merged->min_t) &&
                       !isnan(merged->max_t));
}

static trf_result read_desc(const trf_bvh_desc *desc, trf_bvh_desc *mesh)
{
    *mesh = default_desc;
    TRF_TRY(trf_desc_merge(desc, sizeof *mesh, mesh));
    if (mesh->triangle_count > TRF_MAX_BVH_TRIANGLES) {
        return TRF_ERROR_LIMIT;
    }
    mesh->position_stride = mesh->position_stride ? mesh->position_stride : sizeof(trf_vec3);
    uint32_t corner_count = 3 * mesh->triangle_count;
    uint32_t last = mesh->indices ? 0 : corner_count - 1;
    for (uint32_t i = 0; mesh->indices && i < corner_count; i++) {
        last = TRF_MAX(last, mesh->indices[i]);
    }
    bool whole = !corner_count || (mesh->positions && last < mesh->vertex_count);
    return whole && mesh->position_stride >= sizeof(trf_vec3) ? TRF_OK : TRF_ERROR_INVALID_ARGUMENT;
}

static inline trf_vec3 read_corner(const trf_bvh_desc *mesh, uint32_t corner)
{
    size_t vertex = mesh->indices ? mesh->indices[corner] : corner;
    trf_vec3 position;
    memcpy(&position, (const char *)mesh->positions + vertex * mesh->position_stride,
           sizeof position);
    return position;
}

static inline trf_triangle read_triangle(const trf_bvh_desc *mesh, uint32_t index)
{
    return (trf_triangle){read_corner(mesh, 3 * index), read_corner(mesh, 3 * index + 1),
                          read_corner(mesh, 3 * index + 2)};
}

static inline bool is_sound(trf_triangle triangle)
{
    return trf_is_in_range(triangle.a) && trf_is_in_range(triangle.b) &&
           trf_is_in_range(triangle.c) && wide_square(wide_triangle_normal(triangle)) > 0;
}

static bool get_triangle_box(const void *mesh, uint32_t index, trf_box3 *box)
{
    trf_triangle triangle = read_triangle(mesh, index);
    *box = (trf_box3){trf_vec3_min(triangle.a, trf_vec3_min(triangle.b, triangle.c)),
                      trf_vec3_max(triangle.a, trf_vec3_max(triangle.b, triangle.c))};
    return is_sound(triangle);
}

typedef struct copy_job {
    const trf_bvh *bvh;
    const trf_bvh_desc *mesh;
} copy_job;

static void copy_leaf(const copy_job *job, trf_leaf leaf)
{
    const trf_tree *tree = &job->bvh->tree;
    bool all_sound = tree->placed_count + tree->boxless_count == tree->item_count;
    float *rows = job->bvh->corners + (size_t)leaf.first * TRF_TRIANGLE_FLOATS;
    for (uint32_t lane = 0; lane < leaf.count; lane++) {
        trf_triangle triangle = read_triangle(job->mesh, tree->order[leaf.first + lane]);
        bool sound = all_sound || is_sound(triangle);
        float values[TRF_TRIANGLE_FLOATS];
        memcpy(values, &triangle, sizeof values);
        for (uint32_t row = 0; row < TRF_TRIANGLE_FLOATS; row++) {
            rows[row * leaf.count + lane] = sound ? values[row] : NAN;
        }
    }
}

static void run_copy_task(void *argument, uint32_t index)
{
    const copy_job *job = argument;
    const trf_tree *tree = &job->bvh->tree;
    uint32_t end = TRF_MIN((index + 1) * NODES_PER_TASK, tree->node_count);
    for (uint32_t i = index * NODES_PER_TASK; i < end; i++) {
        for (int lane = 0; lane < TRF_NODE_WIDTH; lane++) {
            if (tree->nodes[i].links[lane] & TRF_LINK_LEAF) {
                copy_leaf(job, trf_link_leaf(tree->nodes[i].links[lane]));
            }
        }
    }
}

static void copy_corners(trf_bvh *bvh, const trf_bvh_desc *mesh)
{
    uint32_t tasks = (bvh->tree.node_count + NODES_PER_TASK - 1) / NODES_PER_TASK;
    trf_run_tasks(mesh->scheduler, run_copy_task, &(copy_job){bvh, mesh}, tasks);
    memset(bvh->corners + (size_t)bvh->tree.placed_count * TRF_TRIANGLE_FLOATS, 0,
           OVERHANG * sizeof(float));
}

static bool fill(trf_bvh *bvh, const trf_bvh_desc *mesh)
{
    trf_tree_source source = {mesh->triangle_count, get_triangle_box, mesh};
    if (!trf_tree_build(&bvh->allocator, mesh->scheduler, &source, &bvh->tree)) {
        return false;
    }
    size_t float_count = (size_t)mesh->triangle_count * TRF_TRIANGLE_FLOATS + OVERHANG;
    bvh->corners = trf_alloc(&bvh->allocator, float_count, sizeof(float));
    if (!bvh->corners) {
        return false;
    }
    trf_prefer_huge_pages(bvh->corners, float_count * sizeof(float));
    copy_corners(bvh, mesh);
    return true;
}

trf_result trf_bvh_create(const trf_allocator *allocator, const trf_bvh_desc *desc,
                          trf_bvh **out_bvh)
{
    if (!out_bvh) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    *out_bvh = NULL;
    trf_bvh_desc mesh;
    TRF_TRY(read_desc(desc, &mesh));
    trf_allocator own = trf_allocator_or_default(allocator);
    trf_bvh *bvh = trf_alloc_copy(&own, &(trf_bvh){.allocator = own}, 1, sizeof *bvh);
    if (!bvh || !fill(bvh, &mesh)) {
        trf_bvh_destroy(bvh);
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    *out_bvh = bvh;
    return TRF_OK;
}

void trf_bvh_destroy(trf_bvh *bvh)
{
    if (bvh) {
        trf_allocator allocator = bvh->allocator;
        trf_tree_free(&allocator, &bvh->tree);
        trf_free(&allocator, bvh->corners);
        trf_free(&allocator, bvh);
    }
}

trf_result trf_bvh_refit(trf_bvh *bvh, const trf_bvh_desc *desc)
{
    trf_bvh_desc mesh;
    TRF_TRY(read_desc(desc, &mesh));
    if (!bvh || mesh.triangle_count != bvh->tree.item_count) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_tree_source source = {mesh.triangle_count, get_triangle_box, &mesh};
    if (!trf_tree_update(&bvh->allocator, mesh.scheduler, &source, &bvh->tree)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    copy_corners(bvh, &mesh);
    return TRF_OK;
}

uint32_t trf_bvh_get_triangle_count(const trf_bvh *bvh)
{
    return bvh ? bvh->tree.item_count : 0;
}

uint32_t trf_bvh_get_skipped_count(const trf_bvh *bvh)
{
    return bvh ? bvh->tree.boxless_count : 0;
}

trf_box3 trf_bvh_get_bounds(const trf_bvh *bvh)
{
    return bvh ? trf_tree_bounds(&bvh->tree) : trf_box3_empty();
}
