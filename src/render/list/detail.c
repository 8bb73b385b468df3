#include "render/list/detail.h"

#include "scene/camera.h"

#include <string.h>

static bool save_histories(const trf_allocator *allocator, trf_detail *detail)
{
    trf_map_clear(&detail->histories);
    if (!trf_map_reserve(allocator, &detail->histories, detail->switches.count)) {
        return false;
    }
    for (uint32_t i = 0; i < detail->switches.count; i++) {
        const trf_detail_switch *each = &detail->switches.items[i];
        uint32_t history;
        memcpy(&history, each->shown, sizeof history);
        if (history) {
            trf_map_set(allocator, &detail->histories, each->node, history);
        }
    }
    return true;
}

static bool add_switch(trf_context *ctx, trf_detail *detail, uint32_t slot)
{
    const trf_graph *graph = ctx->graph;
    uint32_t first = detail->ranges.count;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &detail->ranges,
                           (uint64_t)first + TRF_MAX_LOD_LEVELS)) {
        return false;
    }
    trf_detail_switch added = {
        .node = trf_graph_handle(graph, slot).id,
        .row = trf_graph_row(graph, slot),
        .first_gate = first,
        .gate_count = trf_lod_read_ranges(graph, slot, detail->ranges.items + first),
    };
    uint32_t history = (uint32_t)trf_map_get(&detail->histories, added.node);
    memcpy(added.shown, &history, sizeof added.shown);
    detail->ranges.count += added.gate_count;
    uint32_t level = graph->records.items[slot].first_child;
    for (uint32_t gate = first; gate < detail->ranges.count; gate++) {
        detail->gate_of_row.items[trf_graph_row(graph, level)] = gate;
        level = graph->records.items[level].next_sibling;
    }
    return TRF_ARRAY_PUSH(&ctx->allocator, &detail->switches, added);
}

bool trf_detail_survey(trf_context *ctx, trf_detail *detail, uint32_t root)
{
    const trf_graph *graph = ctx->graph;
    if (!save_histories(&ctx->allocator, detail) ||
        !TRF_ARRAY_RESIZE(&ctx->allocator, &detail->gate_of_row, graph->rows.count) ||
        !TRF_ARRAY_RESIZE(&ctx->allocator, &detail->ranges, 1)) {
        return false;
    }
    detail->switches.count = detail->open.count = 0;
    uint32_t *gates = detail->gate_of_row.items;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        const trf_node_record *record = &graph->records.items[slot];
        uint32_t row = trf_graph_row(graph, slot);
        if (slot == root || !record->is_level) {
            gates[row] = slot == root ? 0 : gates[graph->rows.parent[row]];
        }
        if (graph->records.items[record->first_child].is_level && !add_switch(ctx, detail, slot)) {
            return false;
        }
    }
    if (!TRF_ARRAY_RESIZE(&ctx->allocator, &detail->open, detail->ranges.count)) {
        return false;
    }
    detail->open.items[0] = true;
    return true;
}

/* Where a camera's history is. A new camera takes the place of the one that was met first. */
static uint32_t column_of(trf_detail *detail, trf_node camera)
{
    for (uint32_t i = 0; i < TRF_DETAIL_CAMERAS; i++) {
        if (detail->cameras[i] == camera.id) {
            return i;
        }
    }
    uint32_t column = detail->cameras_met++ % TRF_DETAIL_CAMERAS;
    detail->cameras[column] = camera.id;
    for (uint32_t i = 0; i < detail->switches.count; i++) {
        detail->switches.items[i].shown[column] = 0;
    }
    return column;
}

bool trf_detail_choose(const trf_context *ctx, trf_detail *detail, trf_node camera)
{
    const trf_affine *worlds = ctx->graph->rows.world;
    trf_vec3 eye = trf_affine_column(&worlds[trf_node_row(ctx, camera)], 3);
    float zoom = trf_camera_find(ctx, camera)->desc.zoom;
    uint32_t column = column_of(detail, camera);
    bool changed = false;
    for (uint32_t i = 0; i < detail->switches.count; i++) {
        trf_detail_switch *each = &detail->switches.items[i];
        uint32_t chosen = TRF_NO_INDEX;
        if (trf_detail_shows(detail, each->row)) {
            float distance = trf_vec3_distance(eye, trf_affine_column(&worlds[each->row], 3));
            chosen = trf_lod_choose_range(detail->ranges.items + each->first_gate, each->gate_count,
                                          distance / zoom, each->shown[column] - 1U);
            each->shown[column] = (uint8_t)(chosen + 1);
        }
        bool *open = detail->open.items + each->first_gate;
        for (uint32_t level = 0; level < each->gate_count; level++) {
            changed |= open[level] != (level == chosen);
            open[level] = level == chosen;
        }
    }
    return changed;
}

void trf_detail_free(const trf_allocator *allocator, trf_detail *detail)
{
    trf_free(allocator, detail->switches.items);
    trf_free(allocator, detail->ranges.items);
    trf_free(allocator, detail->open.items);
    trf_free(allocator, detail->gate_of_row.items);
    trf_map_free(allocator, &detail->histories);
}
