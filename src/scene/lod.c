#include "scene/lod.h"

#include <math.h>

/* The slot if it is a level, else 0. */
static uint32_t as_level(const trf_graph *graph, uint32_t slot)
{
    return graph->records.items[slot].is_level ? slot : 0;
}

static uint32_t first_level(const trf_graph *graph, uint32_t lod)
{
    return as_level(graph, graph->records.items[lod].first_child);
}

static uint32_t next_level(const trf_graph *graph, uint32_t level)
{
    return as_level(graph, graph->records.items[level].next_sibling);
}

static trf_lod_range range_of(const trf_graph *graph, uint32_t level)
{
    return graph->records.items[level].extras->lod_range;
}

uint32_t trf_lod_read_ranges(const trf_graph *graph, uint32_t slot,
                             trf_lod_range ranges[TRF_MAX_LOD_LEVELS])
{
    uint32_t count = 0;
    for (uint32_t level = first_level(graph, slot); level; level = next_level(graph, level)) {
        ranges[count++] = range_of(graph, level);
    }
    return count;
}

/* Moves the last child of `lod` in front of the first that is farther, or is no level. */
static void file_last_child(trf_graph *graph, uint32_t lod, uint32_t slot, trf_lod_range range)
{
    trf_node_record *records = graph->records.items;
    uint32_t place = records[lod].first_child;
    while (records[place].is_level && range_of(graph, place).distance <= range.distance) {
        place = records[place].next_sibling;
    }
    if (place != slot) {
        trf_graph_move_before(graph, slot, place);
    }
    records[slot].is_level = true;
    records[slot].extras->lod_range = range;
}

trf_result trf_lod_add_level(trf_context *ctx, trf_node lod, trf_node node, float distance,
                             float hysteresis)
{
    uint32_t lod_slot = trf_node_slot(ctx, lod), slot = trf_node_slot(ctx, node);
    if (!lod_slot || !slot) {
        return trf_fail_handle(ctx, "node");
    }
    if (!(distance >= 0 && isfinite(distance) && hysteresis >= 0 && hysteresis <= 1)) {
        return trf_fail_argument(ctx,
                                 "a level's distance is %g and its hysteresis %g, but they must be "
                                 "finite and 0 or more, and from 0 to 1",
                                 distance, hysteresis);
    }
    bool known = as_level(ctx->graph, slot) && ctx->graph->records.items[slot].parent == lod_slot;
    if (!known && trf_lod_get_level_count(ctx, lod) == TRF_MAX_LOD_LEVELS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "more levels of detail than the limit of %d",
                        TRF_MAX_LOD_LEVELS);
    }
    if (!trf_graph_extras(ctx, slot)) {
        return trf_fail_memory(ctx);
    }
    TRF_TRY(trf_node_set_parent(ctx, node, lod));
    file_last_child(ctx->graph, lod_slot, slot, (trf_lod_range){distance, hysteresis});
    return TRF_OK;
}

uint32_t trf_lod_get_level_count(const trf_context *ctx, trf_node lod)
{
    trf_lod_range ranges[TRF_MAX_LOD_LEVELS];
    uint32_t slot = trf_node_slot(ctx, lod);
    return slot ? trf_lod_read_ranges(ctx->graph, slot, ranges) : 0;
}

trf_lod_level trf_lod_get_level(const trf_context *ctx, trf_node lod, uint32_t index)
{
    uint32_t slot = trf_node_slot(ctx, lod);
    uint32_t level = slot ? first_level(ctx->graph, slot) : 0;
    for (; level && index > 0; index--) {
        level = next_level(ctx->graph, level);
    }
    if (!level) {
        return (trf_lod_level){0};
    }
    trf_lod_range range = range_of(ctx->graph, level);
    return (trf_lod_level){trf_graph_handle(ctx->graph, level), range.distance, range.hysteresis};
}

uint32_t trf_lod_choose_level(const trf_context *ctx, trf_node lod, float distance,
                              uint32_t previous)
{
    trf_lod_range ranges[TRF_MAX_LOD_LEVELS];
    uint32_t slot = trf_node_slot(ctx, lod);
    uint32_t count = slot ? trf_lod_read_ranges(ctx->graph, slot, ranges) : 0;
    return count ? trf_lod_choose_range(ranges, count, distance, previous) : TRF_NO_INDEX;
}
