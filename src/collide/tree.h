/*
 * An eight-wide hierarchy over any things that have boxes: triangles, line segments, whole meshes.
 * It knows them by number alone. Its leaves are runs of `order`, of up to four each.
 */
#ifndef TRF_SRC_COLLIDE_TREE_H
#define TRF_SRC_COLLIDE_TREE_H

#include <trefoil/base/tasks.h>

#include "base/memory.h"
#include "collide/node.h"

#define TRF_TREE_MAX_ITEMS (1U << 28)

/* After this many splits ranges are merely halved, so no input makes a tree deeper than the next.
 */
#define TRF_TREE_SAH_DEPTH 48
#define TRF_TREE_MAX_DEPTH (TRF_TREE_SAH_DEPTH + 26)

/* All zeros is an empty one. */
typedef struct trf_tree {
    trf_tree_node *nodes; /* the root first, and parents before their children */
    uint32_t *order;      /* the items in the leaves, then those that had no box at the build */
    void *node_block;
    trf_box3 bounds; /* if it has nodes */
    uint32_t node_count;
    uint32_t item_count;
    uint32_t placed_count; /* how many are in the leaves */
    uint32_t boxless_count;
    double built_cost;
} trf_tree;

typedef struct trf_tree_source {
    uint32_t count;
    /* A finite box that is not empty, or false to leave the item out. Tasks call it too. */
    bool (*get_box)(const void *items, uint32_t index, trf_box3 *box);
    const void *items;
} trf_tree_source;

/* Replaces `tree`. False when out of memory, with the tree as it was. */
bool trf_tree_build(const trf_allocator *allocator, const trf_scheduler *scheduler,
                    const trf_tree_source *source, trf_tree *tree);

/* The same, but by moving the boxes of the nodes, for as long as that gives a good tree. */
bool trf_tree_update(const trf_allocator *allocator, const trf_scheduler *scheduler,
                     const trf_tree_source *source, trf_tree *tree);

void trf_tree_free(const trf_allocator *allocator, trf_tree *tree);

trf_box3 trf_tree_bounds(const trf_tree *tree);

/* How many boxes a random line through the tree's bounds can expect to meet. */
double trf_tree_cost(const trf_tree *tree);

#endif
