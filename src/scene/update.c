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

/* The lowest of a row's ancestors, or itself, whose stored world matrix is current. */
static uint32_t lowest_current_row(const trf_rows *rows, uint32_t row)
{
    uint32_t current = row;
    for (; rows->moved_count && row && row >= rows->first_moved; row = rows->parent[row]) {
        if (rows->moved[row]) {
            current = rows->parent[row];
        }
    }
    return current;
}

trf_affine trf_graph_world(const trf_graph *graph, uint32_t row)
{
    // Multiplying downward, as an update does, gives the very bits that the update will store.
    const trf_rows *rows = &graph->rows;
    uint32_t done = lowest_current_row(rows, row);
    trf_affine world = rows->world[done];
    while (done != row) {
        uint32_t path[PATH_LENGTH];
        uint32_t length = 0;
        for (uint32_t each = row; each != done; each = rows->parent[each]) {
            path[length++ % PATH_LENGTH] = each;
        }
        for (uint32_t left = TRF_MIN(length, PATH_LENGTH); left > 0; left--) {
            done = path[--length % PATH_LENGTH];
            trf_affine_multiply(&world, &rows->local[done], &world);
        }
    }
    return world;
}
