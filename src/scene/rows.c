/* The flat arrays of transforms: adding, moving and reclaiming rows. */
#include "scene/graph.h"

#define MIN_CAPACITY 64

/* `array_address` is the address of the array's pointer. */
static bool resize(const trf_allocator *allocator, void *array_address, uint32_t capacity,
                   size_t item_size)
{
    uint32_t no_slack = 0;
    return trf_grow(allocator, array_address, &no_slack, capacity, item_size);
}

static bool grow(const trf_allocator *allocator, trf_rows *rows, uint64_t needed)
{
    uint64_t capacity = TRF_MAX(needed + needed / 2, MIN_CAPACITY);
    if (capacity > UINT32_MAX) {
        return false;
    }
#define RESIZE(array) resize(allocator, &rows->array, (uint32_t)capacity, sizeof *rows->array)
    if (!(RESIZE(local) && RESIZE(world) && RESIZE(rotation) && RESIZE(scale) && RESIZE(parent) &&
          RESIZE(slot) && RESIZE(flags) && RESIZE(moved))) {
        return false;
    }
#undef RESIZE
    rows->capacity = (uint32_t)capacity;
    return true;
}

static void set_unmoved(trf_rows *rows, uint32_t row, uint32_t slot, uint32_t parent_row)
{
    rows->local[row] = TRF_AFFINE_IDENTITY;
    rows->world[row] = TRF_AFFINE_IDENTITY;
    rows->rotation[row] = trf_quat_identity();
    rows->scale[row] = trf_vec3_make(1, 1, 1);
    rows->parent[row] = parent_row;
    rows->slot[row] = slot;
    rows->flags[row] = 0;
    rows->moved[row] = 0;
}

/* Moves a node to a row that is not in use. */
static void move_row(trf_graph *graph, uint32_t slot, uint32_t to, uint32_t parent_row)
{
    trf_rows *rows = &graph->rows;
    uint32_t from = trf_graph_row(graph, slot);
    bool moved = rows->moved[from];
    set_unmoved(rows, to, slot, parent_row);
    rows->local[to] = rows->local[from];
    rows->world[to] = rows->world[from];
    rows->rotation[to] = rows->rotation[from];
    rows->scale[to] = rows->scale[from];
    rows->flags[to] = rows->flags[from];
    if (moved) {
        trf_rows_mark_moved(rows, to);
    }
    trf_rows_vacate(rows, from);
    graph->pool.slots.items[slot].value = to;
}

static void compact(trf_graph *graph)
{
    trf_rows *rows = &graph->rows;
    uint32_t kept = 1;
    for (uint32_t row = 1; row < rows->count; row++) {
        uint32_t slot = rows->slot[row];
        if (slot && row != kept) {
            move_row(graph, slot, kept, trf_graph_row(graph, graph->records.items[slot].parent));
        }
        kept += slot != 0;
    }
    rows->count = kept;
    rows->vacant_count = 0;
    graph->structure_version++;
}

bool trf_rows_reserve(trf_context *ctx, uint32_t extra)
{
    trf_rows *rows = &ctx->graph->rows;
    if ((uint64_t)rows->count + extra <= rows->capacity) {
        return true;
    }
    // Waiting for a quarter keeps the cost of compacting constant for each row that it frees.
    if (rows->vacant_count > rows->count / 4) {
        compact(ctx->graph);
    }
    uint64_t needed = (uint64_t)rows->count + extra;
    if (needed > rows->capacity && !grow(&ctx->allocator, rows, needed)) {
        return false;
    }
    if (rows->count == 0) {
        set_unmoved(rows, rows->count++, 0, 0);
    }
    return true;
}

void trf_rows_append(trf_graph *graph, uint32_t slot, uint32_t parent_row)
{
    uint32_t row = graph->rows.count++;
    set_unmoved(&graph->rows, row, slot, parent_row);
    trf_rows_mark_moved(&graph->rows, row);
    graph->pool.slots.items[slot].value = row;
}

void trf_rows_move_to_end(trf_graph *graph, uint32_t slot, uint32_t parent_row)
{
    move_row(graph, slot, graph->rows.count++, parent_row);
}

void trf_rows_vacate(trf_rows *rows, uint32_t row)
{
    rows->moved_count -= rows->moved[row];
    rows->moved[row] = 0;
    rows->parent[row] = 0;
    rows->slot[row] = 0;
    rows->vacant_count++;
}

void trf_rows_free(const trf_allocator *allocator, trf_rows *rows)
{
    void *arrays[] = {rows->local,  rows->world, rows->rotation, rows->scale,
                      rows->parent, rows->slot,  rows->flags,    rows->moved};
    for (size_t i = 0; i < TRF_COUNT_OF(arrays); i++) {
        trf_free(allocator, arrays[i]);
    }
}
