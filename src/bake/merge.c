/*
 * Merging static meshes. Each batch of pieces is halved across its longest side until the halves
 * are small enough. All merged meshes are made before any source goes, so a failure can be undone.
 */
#include <trefoil/bake.h>

#include <trefoil/scene/transform.h>

#include "bake/anchors.h"
#include "bake/join.h"

#include <stdlib.h>

/* Halving a count of 32 bits leaves no more than these waiting. */
#define MOST_WAITING 34

typedef struct merger {
    trf_context *ctx;
    trf_merge_desc desc;
    trf_map anchors;
    trf_pieces found;
    trf_joiner joiner;
    TRF_ARRAY(trf_node) made;
} merger;

typedef struct cluster {
    trf_piece *pieces;
    uint32_t count;
} cluster;

void trf_merge_desc_init(trf_merge_desc *desc, uint32_t struct_size)
{
    static const trf_merge_desc defaults = {.cluster_vertices = 8192, .cluster_size = INFINITY};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static int compare_pieces(const void *first, const void *second)
{
    const trf_piece *a = first, *b = second;
    if (a->batch != b->batch) {
        return a->batch < b->batch ? -1 : 1;
    }
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* By the axis along which `size` is greatest, or in the tree's order if it is zero. */
static void sort_across(cluster group, trf_vec3 size)
{
    float longest = trf_max(size.x, trf_max(size.y, size.z));
    for (trf_piece *piece = group.pieces; piece < group.pieces + group.count; piece++) {
        trf_vec3 at = piece->center;
        piece->key = longest == 0 ? 0 : longest == size.x ? at.x : longest == size.y ? at.y : at.z;
    }
    qsort(group.pieces, group.count, sizeof *group.pieces, compare_pieces);
}

static trf_result add_mesh(merger *job, const trf_piece *like, trf_geometry geometry,
                           trf_vec3 origin)
{
    trf_context *ctx = job->ctx;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &job->made, (uint64_t)job->made.count + 1)) {
        return trf_fail_memory(ctx);
    }
    const trf_mesh_data *source = like->source->mesh;
    trf_node mesh;
    TRF_TRY(trf_mesh_create(ctx, trf_graph_handle(ctx->graph, like->source->anchor), geometry,
                            (trf_material){like->part.material->resource.id}, &mesh));
    job->made.items[job->made.count++] = mesh;
    trf_node_set_position(ctx, mesh, origin);
    trf_node_set_layers(ctx, mesh, like->source->layers);
    trf_mesh_set_topology(ctx, mesh, source->topology);
    trf_mesh_set_render_order(ctx, mesh, source->render_order);
    trf_mesh_set_frustum_culled(ctx, mesh, source->frustum_culled);
    return trf_mesh_set_shadows(ctx, mesh, source->casts_shadow, source->receives_shadow);
}

static trf_result merge_cluster(merger *job, cluster group, trf_vec3 origin)
{
    // A piece alone gains nothing, but has to follow the others of its mesh.
    if (group.count == 1 && trf_mesh_part_count(group.pieces->source->mesh) == 1) {
        return TRF_OK;
    }
    trf_merge_source *sources = job->found.sources.items;
    for (uint32_t i = 0; i < group.count; i++) {
        sources[group.pieces[i].source - sources].merged = true;
    }
    // Of faces that lie in one plane, the later in the tree is still drawn over the earlier.
    sort_across(group, (trf_vec3){0});
    trf_geometry geometry;
    trf_result result =
        trf_join_pieces(job->ctx, &job->joiner, group.pieces, group.count, origin, &geometry);
    result = result ? result : add_mesh(job, group.pieces, geometry, origin);
    trf_geometry_release(job->ctx, geometry);
    return result;
}

static bool is_small(const merger *job, cluster group, trf_box3 *centers)
{
    uint64_t vertices = 0, elements = 0;
    *centers = trf_box3_empty();
    for (uint32_t i = 0; i < group.count; i++) {
        *centers = trf_box3_expand(*centers, group.pieces[i].center);
        vertices += group.pieces[i].vertices;
        elements += group.pieces[i].part.range.count;
    }
    trf_vec3 size = trf_box3_size(*centers);
    return vertices <= job->desc.cluster_vertices && elements <= TRF_MAX_INDICES &&
           trf_max(size.x, trf_max(size.y, size.z)) <= job->desc.cluster_size;
}

static trf_result merge_batch(merger *job, cluster batch)
{
    cluster waiting[MOST_WAITING] = {batch};
    for (uint32_t count = 1; count > 0;) {
        cluster group = waiting[--count];
        trf_box3 centers;
        if (is_small(job, group, &centers) || group.count == 1) {
            TRF_TRY(merge_cluster(job, group, trf_box3_center(centers)));
            continue;
        }
        sort_across(group, trf_box3_size(centers));
        uint32_t half = group.count / 2;
        waiting[count++] = (cluster){group.pieces + half, group.count - half};
        waiting[count++] = (cluster){group.pieces, half};
    }
    return TRF_OK;
}

static trf_result merge_batches(merger *job)
{
    cluster all = {job->found.pieces.items, job->found.pieces.count};
    sort_across(all, (trf_vec3){0});
    for (uint32_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.pieces[end].batch == all.pieces[first].batch) {
            end++;
        }
        TRF_TRY(merge_batch(job, (cluster){all.pieces + first, end - first}));
    }
    return TRF_OK;
}

/* Children go before their parents, so only a source with something else below it stays. */
static trf_result remove_sources(const merger *job)
{
    trf_context *ctx = job->ctx;
    trf_geometry empty;
    TRF_TRY(trf_geometry_create(ctx, NULL, &empty));
    for (uint32_t i = job->found.sources.count; i-- > 0;) {
        const trf_merge_source *source = &job->found.sources.items[i];
        if (source->merged && ctx->graph->records.items[source->slot].first_child) {
            trf_mesh_set_geometry(ctx, trf_graph_handle(ctx->graph, source->slot), empty);
        } else if (source->merged) {
            trf_graph_remove(ctx, source->slot);
        }
    }
    trf_geometry_release(ctx, empty);
    return TRF_OK;
}

static trf_result merge(merger *job, uint32_t root)
{
    trf_context *ctx = job->ctx;
    for (uint32_t i = 0; i < job->desc.keep_count; i++) {
        if (!trf_node_is_valid(ctx, job->desc.keep[i])) {
            return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "merge: keep[%u] is null or destroyed",
                            i);
        }
        if (!trf_map_set(&ctx->allocator, &job->anchors, job->desc.keep[i].id, 1)) {
            return trf_fail_memory(ctx);
        }
    }
    if (!trf_find_anchors(ctx, root, &job->anchors) ||
        !trf_pieces_gather(ctx, root, &job->anchors, job->desc.cluster_vertices, &job->found)) {
        return trf_fail_memory(ctx);
    }
    if (job->found.pieces.count == 0) {
        return TRF_OK;
    }
    TRF_TRY(merge_batches(job));
    return remove_sources(job);
}

trf_result trf_node_merge_static(trf_context *ctx, trf_node root, const trf_merge_desc *desc)
{
    merger job = {.ctx = ctx, .desc = trf_merge_desc_default()};
    TRF_TRY(trf_read_desc(ctx, desc, sizeof job.desc, &job.desc));
    if (job.desc.cluster_vertices == 0 || job.desc.cluster_vertices > TRF_MAX_VERTICES ||
        !(job.desc.cluster_size >= 0) || (job.desc.keep_count && !job.desc.keep)) {
        return trf_fail_argument(ctx,
                                 "merge: cluster_vertices must be from 1 to %u, cluster_size 0 or "
                                 "more, and keep not NULL if it has a count",
                                 TRF_MAX_VERTICES);
    }
    uint32_t slot = trf_node_slot(ctx, root);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    trf_result result = merge(&job, slot);
    for (uint32_t i = 0; result != TRF_OK && i < job.made.count; i++) {
        trf_node_destroy(ctx, job.made.items[i]);
    }
    trf_map_free(&ctx->allocator, &job.anchors);
    trf_free(&ctx->allocator, job.found.sources.items);
    trf_free(&ctx->allocator, job.found.pieces.items);
    trf_free(&ctx->allocator, job.made.items);
    trf_joiner_free(&ctx->allocator, &job.joiner);
    return result;
}
