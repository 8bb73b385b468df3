#ifndef TRF_SRC_BAKE_ANCHORS_H
#define TRF_SRC_BAKE_ANCHORS_H

#include "scene/graph.h"

/*
 * Adds the ids of the nodes in a subtree that may move, or show and hide, apart from their parents.
 * False when out of memory.
 */
bool trf_find_anchors(trf_context *ctx, uint32_t root, trf_map *anchors);

#endif
