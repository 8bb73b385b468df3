/* Adding, linking and removing nodes. */
#include "scene/graph.h"

#include "scene/mesh.h"
#include "scene/scene.h"

static void free_record(trf_context *ctx, trf_node_record *record)
{
    if (record->kind == TRF_NODE_MESH) {
        trf_mesh_clear(ctx, record->component);
    } else if (record->kind == TRF_NODE_SCENE) {
        trf_scene_drop_textures(ctx, record->component);
    }
    trf_node_extras *extras = record->extras;
    if (extras) {
        for (uint32_t i = 0; i < extras->clips.count; i++) {
            trf_resource_drop(ctx, extras->clips.items[i]);
        }
        trf_free(&ctx->allocator, extras->clips.items);
        trf_free(&ctx->allocator, extras->json);
        trf_emitter_destroy(extras->emitter);
    }
    trf_free(&ctx->allocator, extras);
    trf_free(&ctx->allocator, record->component);
    trf_free(&ctx->allocator, record->name);
    *record = (trf_node_record){0};
}

static void destroy_graph(trf_context *ctx)
{
    trf_graph *graph = ctx->graph;
    for (uint32_t slot = 0; slot < graph->records.count; slot++) {
        free_record(ctx, &graph->records.items[slot]);
    }
    trf_rows_free(&ctx->allocator, &graph->rows);
    trf_map_free(&ctx->allocator, &graph->names);
    trf_free(&ctx->allocator, graph->records.items);
    trf_free(&ctx->allocator, graph->pool.slots.items);
    trf_free(&ctx->allocator, graph);
}

static bool reserve_node(trf_context *ctx)
{
    if (!ctx->graph) {
        ctx->graph = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *ctx->graph);
        ctx->destroy_graph = destroy_graph;
    }
    trf_graph *graph = ctx->graph;
    return graph && trf_pool_reserve(&ctx->allocator, &graph->pool) &&
           TRF_ARRAY_RESIZE(&ctx->allocator, &graph->records, graph->pool.slots.count) &&
           trf_rows_reserve(ctx, 1);
}

static void link_child(trf_graph *graph, uint32_t slot, uint32_t parent)
{
    graph->structure_version++;
    if (!parent) {
        return;
    }
    trf_node_record *records = graph->records.items;
    uint32_t first = records[parent].first_child;
    records[slot].parent = parent;
    if (first) {
        records[slot].previous_sibling = records[first].previous_sibling;
        records[records[first].previous_sibling].next_sibling = slot;
        records[first].previous_sibling = slot;
    } else {
        records[slot].previous_sibling = slot;
        records[parent].first_child = slot;
        graph->rows.flags[trf_graph_row(graph, parent)] |= TRF_ROW_HAS_CHILDREN;
    }
}

static void unlink_child(trf_graph *graph, uint32_t slot)
{
    graph->structure_version++;
    trf_node_record *records = graph->records.items;
    trf_node_record *record = &records[slot];
    if (!record->parent) {
        return;
    }
    trf_node_record *parent = &records[record->parent];
    uint32_t after = record->next_sibling ? record->next_sibling : parent->first_child;
    records[after].previous_sibling = record->previous_sibling;
    if (parent->first_child == slot) {
        parent->first_child = record->next_sibling;
    } else {
        records[record->previous_sibling].next_sibling = record->next_sibling;
    }
    if (!parent->first_child) {
        graph->rows.flags[trf_graph_row(graph, record->parent)] &= (uint8_t)~TRF_ROW_HAS_CHILDREN;
    }
    record->parent = record->next_sibling = record->previous_sibling = 0;
}

trf_result trf_graph_check_parent(trf_context *ctx, trf_node parent, uint32_t *parent_slot)
{
    *parent_slot = trf_node_slot(ctx, parent);
    if (parent.id && !*parent_slot) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the parent is destroyed or not a node");
    }
    if (ctx->graph && ctx->graph->traversals) {
        return trf_fail(ctx, TRF_ERROR_BUSY,
                        "nodes cannot be added, destroyed or reparented during a traversal");
    }
    return TRF_OK;
}

trf_result trf_graph_add(trf_context *ctx, trf_node parent, trf_node_kind kind,
                         const void *component, size_t component_size, trf_node *out_node)
{
    uint32_t parent_slot;
    TRF_TRY(trf_graph_check_parent(ctx, parent, &parent_slot));
    void *copy =
        component_size ? trf_alloc_copy(&ctx->allocator, component, 1, component_size) : NULL;
    if ((component_size && !copy) || !reserve_node(ctx)) {
        trf_free(&ctx->allocator, copy);
        return trf_fail_memory(ctx);
    }
    trf_graph *graph = ctx->graph;
    uint32_t slot = trf_pool_take(&graph->pool);
    graph->records.items[slot] = (trf_node_record){
        .component = copy,
        .layers = 1,
        .source_index = TRF_NO_INDEX,
        .kind = (uint8_t)kind,
        .visible = true,
    };
    trf_rows_append(graph, slot, trf_graph_row(graph, parent_slot));
    link_child(graph, slot, parent_slot);
    *out_node = trf_graph_handle(graph, slot);
    return TRF_OK;
}

void trf_graph_remove(trf_context *ctx, uint32_t root)
{
    trf_graph *graph = ctx->graph;
    const trf_node_record *records = graph->records.items;
    unlink_child(graph, root);
    // Leaves go first, so that the walk needs no stack.
    for (uint32_t slot = root; slot;) {
        while (records[slot].first_child) {
            slot = records[slot].first_child;
        }
        uint32_t parent = records[slot].parent;
        unlink_child(graph, slot);
        trf_graph_set_name(ctx, slot, NULL);
        trf_rows_vacate(&graph->rows, trf_graph_row(graph, slot));
        trf_pool_give_back(&graph->pool, slot);
        free_record(ctx, &graph->records.items[slot]);
        slot = parent;
    }
}

static uint32_t subtree_size(const trf_graph *graph, uint32_t root)
{
    uint32_t size = 0;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        size++;
    }
    return size;
}

bool trf_graph_reparent(trf_context *ctx, uint32_t slot, uint32_t parent)
{
    trf_graph *graph = ctx->graph;
    bool out_of_order = trf_graph_row(graph, parent) > trf_graph_row(graph, slot);
    if (out_of_order && !trf_rows_reserve(ctx, subtree_size(graph, slot))) {
        return false;
    }
    unlink_child(graph, slot);
    link_child(graph, slot, parent);
    graph->records.items[slot].is_level = false;
    graph->rows.parent[trf_graph_row(graph, slot)] = trf_graph_row(graph, parent);
    for (uint32_t each = slot; out_of_order && each; each = trf_graph_next(graph, slot, each)) {
        trf_rows_move_to_end(graph, each, trf_graph_row(graph, graph->records.items[each].parent));
    }
    trf_rows_mark_moved(&graph->rows, trf_graph_row(graph, slot));
    return true;
}

void trf_graph_move_before(trf_graph *graph, uint32_t slot, uint32_t sibling)
{
    unlink_child(graph, slot);
    trf_node_record *records = graph->records.items;
    trf_node_record *parent = &records[records[sibling].parent];
    uint32_t before = records[sibling].previous_sibling;
    records[slot].parent = records[sibling].parent;
    records[slot].previous_sibling = before;
    records[slot].next_sibling = sibling;
    records[sibling].previous_sibling = slot;
    *(parent->first_child == sibling ? &parent->first_child : &records[before].next_sibling) = slot;
}

bool trf_graph_contains(const trf_graph *graph, uint32_t root, uint32_t slot)
{
    // Ancestors have lower rows, so the climb can stop once it has passed the root's.
    uint32_t root_row = trf_graph_row(graph, root);
    uint32_t row = trf_graph_row(graph, slot);
    while (row > root_row) {
        row = graph->rows.parent[row];
    }
    return row == root_row;
}

trf_node_extras *trf_graph_extras(trf_context *ctx, uint32_t slot)
{
    trf_node_record *record = &ctx->graph->records.items[slot];
    if (!record->extras) {
        static const trf_node_extras defaults = {.up = {0, 1, 0}};
        record->extras = trf_alloc_copy(&ctx->allocator, &defaults, 1, sizeof defaults);
    }
    return record->extras;
}

bool trf_graph_add_clip(trf_context *ctx, uint32_t slot, void *resource)
{
    trf_node_extras *extras = trf_graph_extras(ctx, slot);
    if (!extras || !TRF_ARRAY_PUSH(&ctx->allocator, &extras->clips, resource)) {
        return false;
    }
    trf_resource_hold(resource);
    return true;
}
