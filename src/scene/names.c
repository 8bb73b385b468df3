/* Node names, and their index: for each hash, a list of the nodes whose names have it. */
#include "scene/graph.h"

#include <string.h>

static void unlist(trf_context *ctx, uint32_t slot)
{
    trf_graph *graph = ctx->graph;
    trf_node_record *record = &graph->records.items[slot];
    uint32_t next = record->next_namesake;
    if (next) {
        graph->records.items[next].previous_namesake = record->previous_namesake;
    }
    if (record->previous_namesake) {
        graph->records.items[record->previous_namesake].next_namesake = next;
    } else if (next) {
        trf_map_set(&ctx->allocator, &graph->names, trf_hash_string(record->name), next);
    } else {
        trf_map_remove(&graph->names, trf_hash_string(record->name));
    }
    record->next_namesake = record->previous_namesake = 0;
}

/* The index has room reserved. */
static void list(trf_context *ctx, uint32_t slot)
{
    trf_graph *graph = ctx->graph;
    uint64_t hash = trf_hash_string(graph->records.items[slot].name);
    uint32_t next = (uint32_t)trf_map_get(&graph->names, hash);
    graph->records.items[slot].next_namesake = next;
    if (next) {
        graph->records.items[next].previous_namesake = slot;
    }
    trf_map_set(&ctx->allocator, &graph->names, hash, slot);
}

bool trf_graph_set_name(trf_context *ctx, uint32_t slot, const char *name)
{
    trf_map *names = &ctx->graph->names;
    char *copy = NULL;
    if (name && *name &&
        !(trf_map_reserve(&ctx->allocator, names, (uint64_t)names->count + 1) &&
          trf_replace_string(&ctx->allocator, &copy, name))) {
        return false;
    }
    trf_node_record *record = &ctx->graph->records.items[slot];
    if (record->name) {
        unlist(ctx, slot);
        trf_free(&ctx->allocator, record->name);
    }
    record->name = copy;
    if (copy) {
        list(ctx, slot);
    }
    return true;
}

trf_result trf_node_set_name(trf_context *ctx, trf_node node, const char *name)
{
    uint32_t slot = trf_node_slot(ctx, node);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    return trf_graph_set_name(ctx, slot, name) ? TRF_OK : trf_fail_memory(ctx);
}

const char *trf_node_get_name(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->name ? record->name : "";
}

static bool is_named(const trf_graph *graph, uint32_t slot, const char *name)
{
    const char *own = graph->records.items[slot].name;
    return own && strcmp(own, name) == 0;
}

/*
 * The index is slow where a thousand clones share a name, and a walk is slow in a large tree. So
 * they take turns, and whichever ends first answers. Only the walk can tell which of several
 * matches comes first.
 */
static uint32_t find(const trf_graph *graph, uint32_t root, const char *name)
{
    uint32_t listed = (uint32_t)trf_map_get(&graph->names, trf_hash_string(name));
    uint32_t match = 0;
    uint32_t match_count = 0;
    for (uint32_t walked = root; walked; walked = trf_graph_next(graph, root, walked)) {
        if (is_named(graph, walked, name)) {
            return walked;
        }
        if (match_count > 1) {
            continue;
        }
        if (!listed) {
            return match;
        }
        if (is_named(graph, listed, name) && trf_graph_contains(graph, root, listed)) {
            match = listed;
            match_count++;
        }
        listed = graph->records.items[listed].next_namesake;
    }
    return 0;
}

trf_node trf_node_find(const trf_context *ctx, trf_node root, const char *name)
{
    uint32_t slot = trf_node_slot(ctx, root);
    return slot && name ? trf_graph_handle(ctx->graph, find(ctx->graph, slot, name)) : TRF_NO_NODE;
}
