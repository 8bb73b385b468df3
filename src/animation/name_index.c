#include "animation/name_index.h"

#include <string.h>

/* TRF_NO_INDEX stands for any source index. */
static uint64_t key_of(const char *name, uint32_t source_index)
{
    return trf_hash_combine(trf_hash_string(name ? name : ""), source_index);
}

static bool add_if_first(const trf_allocator *allocator, trf_map *slots, uint64_t key,
                         uint32_t slot)
{
    return trf_map_get(slots, key) || trf_map_set(allocator, slots, key, slot);
}

bool trf_name_index_build(const trf_context *ctx, trf_name_index *index, uint32_t root)
{
    const trf_graph *graph = ctx->graph;
    trf_map_clear(&index->slots);
    index->root = 0;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        const trf_node_record *node = &graph->records.items[slot];
        if (!add_if_first(&ctx->allocator, &index->slots, key_of(node->name, node->source_index),
                          slot) ||
            !add_if_first(&ctx->allocator, &index->slots, key_of(node->name, TRF_NO_INDEX), slot)) {
            return false;
        }
    }
    index->root = root;
    index->structure_version = graph->structure_version;
    return true;
}

bool trf_node_is_named(const trf_node_record *record, const char *name)
{
    return strcmp(record->name ? record->name : "", name ? name : "") == 0;
}

uint32_t trf_name_index_find(const trf_graph *graph, const trf_name_index *index, const char *name,
                             uint32_t source_index)
{
    if (!name && source_index == TRF_NO_INDEX) {
        return index->root;
    }
    uint32_t slot = (uint32_t)trf_map_get(&index->slots, key_of(name, source_index));
    if (!slot && name) {
        slot = (uint32_t)trf_map_get(&index->slots, key_of(name, TRF_NO_INDEX));
    }
    return slot && trf_node_is_named(&graph->records.items[slot], name) ? slot : 0;
}
