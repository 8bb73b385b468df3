/* The nodes of one subtree, by name and source index: how tracks find their targets. */
#ifndef TRF_SRC_ANIMATION_NAME_INDEX_H
#define TRF_SRC_ANIMATION_NAME_INDEX_H

#include "scene/graph.h"

/* All zeros is an index of nothing. */
typedef struct trf_name_index {
    trf_map slots;
    uint64_t structure_version; /* the graph's, when this was built */
    uint32_t root;
} trf_name_index;

/* Indexes the subtree of `root` afresh. False when out of memory. */
bool trf_name_index_build(const trf_context *ctx, trf_name_index *index, uint32_t root);

/* The slot of a track's target, as trf_track_desc describes it, or 0. `name` may be NULL. */
uint32_t trf_name_index_find(const trf_graph *graph, const trf_name_index *index, const char *name,
                             uint32_t source_index);

/* Whether a node has this name, which may be NULL for none. */
bool trf_node_is_named(const trf_node_record *record, const char *name);

#endif
