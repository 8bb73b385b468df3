/* Bringing world matrices up to date. */
#include <trefoil/scene/transform.h>

#include "scene/graph.h"

#include <string.h>

/* With one row in this many moved, looking at every row beats following links to children. */
#define SWEEP_RATIO 16

/* How many ancestors trf_graph_world() takes at a time. */
#define PATH_LENGTH 256

static uint32_t update_by_sweep(const trf_rows *rows)
{
    const uint32_t *parents = rows->parent;
    const trf_affine *local = rows->local;
    trf_affine *world = rows->world;
    uint8_t *moved = rows->moved;
    uint32_t count = rows->count;
    uint32_t updated = 0;
    for (uint32_t row = rows->first_moved; row < count; row++) {
        uint32_t parent = parents[row];
        if (moved[row] || moved[parent]) {
            trf_affine_multiply(&world[parent], &local[row], &world[row]);
            moved[row] = 1;
            updated++;
        }
    }
    memset(moved + rows->first_moved, 0, count - rows->first_moved);
    return updated;
}

static void mark_children(trf_graph *graph, uint32_t row)
{
    const trf_node_record *records = graph->records.items;
    uint32_t child = records[graph->rows.slot[row]].first_child;
    for (; child; child = records[child].next_sibling) {
        trf_rows_mark_moved(&graph->rows, trf_graph_row(graph, child));
    }
}

static uint32_t update_by_links(trf_graph *graph)
{
    trf_rows *rows = &graph->rows;
    uint32_t updated = 0;
    for (uint32_t row = rows->first_moved; updated < rows->moved_count; row++, updated++) {
        if (!rows->moved[row]) {
            const uint8_t *next = memchr(rows->moved + row, 1, rows->count - row);
            row = (uint32_t)(next - rows->moved);
        }
        trf_affine_multiply(&rows->world[rows->parent[row]], &rows->local[row], &rows->world[row]);
        rows->moved[row] = 0;
        if (rows->flags[row] & TRF_ROW_HAS_CHILDREN) {
            mark_children(graph, row);
        }
    }
    return updated;
}

uint32_t trf_nodes_update(trf_context *ctx)
{
    if (!ctx || !ctx->graph || ctx->graph->rows.moved_count == 0) {
        return 0;
    }
    trf_rows *rows = &ctx->graph->rows;
    bool dense = rows->moved_count >= (rows->count - rows->first_moved) / SWEEP_RATIO;
    uint32_t updated = dense ? update_by_sweep(rows) : update_by_links(ctx->graph);
    rows->moved_count = 0;
    rows->first_moved = UINT32_MAX;
    return updated;
}

uint32_t trf_nodes_force_update(trf_context *ctx)
{
    for (uint32_t row = 1; ctx && ctx->graph && row < ctx->graph->rows.count; row++) {
        if (ctx->graph->rows.slot[row]) {
            trf_rows_mark_moved(&ctx->graph->rows, row);
        }
    }
    return trf_nodes_update(ctx);
}

/*
 * Multiplies `world` by the local matrices of the `length` rows that end at `row`, from the top.
 * Rows link only upward, so a long path is cut into PATH_LENGTH stretches: four levels at most.
 */
static void descend(const trf_rows *rows, uint32_t row, uint32_t length, trf_affine *world)
{
    uint32_t stretch = (length - 1) / PATH_LENGTH + 1;
    uint32_t ends[PATH_LENGTH];
    uint32_t count = 0;
    for (uint32_t step = 0; step < length; step++, row = rows->parent[row]) {
        if (step == count * stretch) {
            ends[count++] = row;
        }
    }
    while (count-- > 0) {
        if (stretch == 1) {
            trf_affine_multiply(world, &rows->local[ends[count]], world);
        } else {
            descend(rows, ends[count], TRF_MIN(stretch, length - count * stretch), world);
        }
    }
}

trf_affine trf_graph_world(const trf_graph *graph, uint32_t row)
{
    // The path is stale from the highest row that has moved on down.
    const trf_rows *rows = &graph->rows;
    uint32_t current = row;
    uint32_t stale_count = 0;
    uint32_t each = row;
    for (uint32_t climbed = 1; rows->moved_count && each && each >= rows->first_moved; climbed++) {
        if (rows->moved[each]) {
            current = rows->parent[each];
            stale_count = climbed;
        }
        each = rows->parent[each];
    }
    // Multiplying downward, as an update does, gives the very bits that the update will store.
    trf_affine world = rows->world[current];
    if (stale_count) {
        descend(rows, row, stale_count, &world);
    }
    return world;
}
