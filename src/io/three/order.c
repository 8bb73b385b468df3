/*
 * three.js draws by the renderOrder of the nearest Group, and then by that of the mesh. A mesh here
 * has one number, so where groups have orders, it gets the rank of its pair.
 */
#include "io/three/three.h"

#include <stdlib.h>

typedef struct placing {
    float group;
    float own;
    trf_node node;
} placing;

static int compare_placings(const void *left, const void *right)
{
    const placing *a = left;
    const placing *b = right;
    return a->group != b->group ? (a->group > b->group) - (a->group < b->group)
                                : (a->own > b->own) - (a->own < b->own);
}

static float group_order(trf_json json, float inherited)
{
    return trf_json_equals(json, "type", "Group") ? trf_json_float(json, "renderOrder", 0)
                                                  : inherited;
}

static bool has_ordered_group(const trf_library *objects)
{
    for (uint32_t i = 0; i < objects->entries.count; i++) {
        if (group_order(objects->entries.items[i].json, 0) != 0) {
            return true;
        }
    }
    return false;
}

/* What has no order at all keeps its 0, and so its place among the meshes of other files. */
static void set_ranks(trf_context *ctx, const placing *sorted, uint32_t count)
{
    const placing unordered = {0};
    float rank = 0;
    for (uint32_t i = 0; i < count && compare_placings(&sorted[i], &unordered) < 0; i++) {
        rank -= i == 0 || compare_placings(&sorted[i - 1], &sorted[i]) ? 1 : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        rank += i > 0 && compare_placings(&sorted[i - 1], &sorted[i]) ? 1 : 0;
        if (trf_node_get_kind(ctx, sorted[i].node) == TRF_NODE_MESH) {
            trf_mesh_set_render_order(ctx, sorted[i].node, rank);
        }
    }
}

void trf_three_order_groups(trf_three *three)
{
    trf_context *ctx = three->ctx;
    const trf_library *objects = &three->lists[TRF_THREE_OBJECTS];
    if (!trf_three_ok(three) || !has_ordered_group(objects)) {
        return;
    }
    // The one more has no order, so that there is such a rank.
    uint32_t count = objects->entries.count + 1;
    placing *placings = trf_reader_alloc(three->reader, count, sizeof *placings);
    if (!placings) {
        return;
    }
    for (uint32_t i = 0; i < objects->entries.count; i++) {
        trf_node node = {objects->entries.items[i].id};
        trf_node parent = trf_node_get_parent(ctx, node);
        float inherited = parent.id ? placings[trf_node_get_source_index(ctx, parent)].group : 0;
        placings[i] = (placing){group_order(objects->entries.items[i].json, inherited),
                                trf_mesh_get_render_order(ctx, node), node};
    }
    qsort(placings, count, sizeof *placings, compare_placings);
    set_ranks(ctx, placings, count);
}
