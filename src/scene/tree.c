/* Creating, destroying, reparenting and walking nodes. */
#include "scene/graph.h"

trf_result trf_node_create(trf_context *ctx, trf_node parent, trf_node *out_node)
{
    TRF_CLEAR_OUTPUT(ctx, out_node);
    return trf_graph_add(ctx, parent, TRF_NODE_GROUP, NULL, 0, out_node);
}

/* The slots for moving `node` below `parent`, if that is allowed. */
static trf_result check_move(trf_context *ctx, trf_node node, trf_node parent, uint32_t *slot,
                             uint32_t *parent_slot)
{
    *slot = trf_node_slot(ctx, node);
    if (!*slot) {
        return trf_fail_handle(ctx, "node");
    }
    TRF_TRY(trf_graph_check_parent(ctx, parent, parent_slot));
    if (*parent_slot && trf_graph_contains(ctx->graph, *slot, *parent_slot)) {
        return trf_fail_argument(ctx, "node \"%s\" would be its own ancestor",
                                 trf_node_get_name(ctx, node));
    }
    return TRF_OK;
}

trf_result trf_node_destroy(trf_context *ctx, trf_node node)
{
    uint32_t slot;
    uint32_t no_parent;
    TRF_TRY(check_move(ctx, node, TRF_NO_NODE, &slot, &no_parent));
    trf_graph_remove(ctx, slot);
    return TRF_OK;
}

trf_result trf_node_set_parent(trf_context *ctx, trf_node node, trf_node parent)
{
    uint32_t slot;
    uint32_t parent_slot;
    TRF_TRY(check_move(ctx, node, parent, &slot, &parent_slot));
    return trf_graph_reparent(ctx, slot, parent_slot) ? TRF_OK : trf_fail_memory(ctx);
}

trf_result trf_node_attach(trf_context *ctx, trf_node node, trf_node parent)
{
    uint32_t slot;
    uint32_t parent_slot;
    TRF_TRY(check_move(ctx, node, parent, &slot, &parent_slot));
    trf_graph *graph = ctx->graph;
    trf_affine world = trf_graph_world(graph, trf_graph_row(graph, slot));
    trf_affine local;
    TRF_TRY(trf_graph_to_local(ctx, trf_graph_row(graph, parent_slot), &world, &local));
    if (!trf_graph_reparent(ctx, slot, parent_slot)) {
        return trf_fail_memory(ctx);
    }
    trf_graph_set_matrix(graph, trf_graph_row(graph, slot), &local);
    return TRF_OK;
}

trf_node trf_node_get_parent(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? trf_graph_handle(ctx->graph, record->parent) : TRF_NO_NODE;
}

trf_node trf_node_get_first_child(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? trf_graph_handle(ctx->graph, record->first_child) : TRF_NO_NODE;
}

trf_node trf_node_get_next_sibling(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? trf_graph_handle(ctx->graph, record->next_sibling) : TRF_NO_NODE;
}

trf_node trf_node_get_next(const trf_context *ctx, trf_node root, trf_node node)
{
    uint32_t root_slot = trf_node_slot(ctx, root);
    uint32_t slot = trf_node_slot(ctx, node);
    if (!root_slot || !slot) {
        return TRF_NO_NODE;
    }
    return trf_graph_handle(ctx->graph, trf_graph_next(ctx->graph, root_slot, slot));
}

trf_node trf_node_find_kind(const trf_context *ctx, trf_node root, trf_node_kind kind)
{
    trf_node node = trf_node_is_valid(ctx, root) ? root : TRF_NO_NODE;
    while (node.id && trf_node_get_kind(ctx, node) != kind) {
        node = trf_node_get_next(ctx, root, node);
    }
    return node;
}

trf_result trf_node_traverse(trf_context *ctx, trf_node root, trf_node_visitor *visitor, void *user)
{
    uint32_t root_slot = trf_node_slot(ctx, root);
    if (!root_slot) {
        return trf_fail_handle(ctx, "node");
    }
    if (!visitor) {
        return trf_fail_argument(ctx, "the visitor is NULL");
    }
    trf_graph *graph = ctx->graph;
    graph->traversals++;
    for (uint32_t slot = root_slot; slot;) {
        trf_visit visit = visitor(ctx, trf_graph_handle(graph, slot), user);
        if (visit == TRF_VISIT_STOP) {
            break;
        }
        slot = visit == TRF_VISIT_SKIP ? trf_graph_skip(graph, root_slot, slot)
                                       : trf_graph_next(graph, root_slot, slot);
    }
    graph->traversals--;
    return TRF_OK;
}
