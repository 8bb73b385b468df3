/* Bringing world matrices up to date. */
#include <trefoil/scene/transform.h>

#include "scene/sweep.h"

#include <string.h>

/* With one row in this many moved, looking at every row beats following links to children. */
#define SWEEP_RATIO 16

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
    uint32_t updated = dense ? trf_rows_sweep(rows, &ctx->scheduler) : update_by_links(ctx->graph);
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
