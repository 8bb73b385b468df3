/*
 * A four-wide hierarchy over any things that have boxes: triangles, line segments, whole meshes.
 * It knows them by number alone. Its leaves are runs of `order`, of up to four each.
 */
#ifndef TRF_SRC_COLLIDE_TREE_H
#define TRF_SRC_COLLIDE_TREE_H

#include <trefoil/base/tasks.h>
#include <trefoil/math/box3.h>

#include "base/memory.h"

#define TRF_TREE_WIDTH     4
#define TRF_TREE_MAX_ITEMS (1U << 28)

/* Below this depth ranges are merely halved, so no input makes a tree deeper than the next. */
#define TRF_TREE_SAH_DEPTH 36
#define TRF_TREE_MAX_DEPTH (TRF_TREE_SAH_DEPTH + 28)

/* A link is a node's index, a leaf with this bit set, or 0 in a vacant lane. */
#define TRF_LINK_LEAF (1U << 31)

/* Four boxes, one in each lane: rows 0 to 2 are the least x, y and z, rows 3 to 5 the greatest. */
typedef struct trf_box4 {
    float rows[6][TRF_TREE_WIDTH];
} trf_box4;

typedef struct trf_tree_node {
    trf_box4 boxes; /* empty in a vacant lane */
    uint32_t links[TRF_TREE_WIDTH];
    uint32_t padding[4]; /* to two whole cache lines */
} trf_tree_node;

typedef struct trf_leaf {
    uint32_t first;
    uint32_t count;
} trf_leaf;

/* All zeros is an empty one. */
typedef struct trf_tree {
    trf_tree_node *nodes; /* the root first, and parents before their children */
    uint32_t *order;      /* the items in the leaves, then those that had no box at the build */
    void *node_block;
    uint32_t node_count;
    uint32_t item_count;
    uint32_t placed_count; /* how many are in the leaves */
    uint32_t boxless_count;
    double built_cost;
} trf_tree;

typedef struct trf_tree_source {
    uint32_t count;
    /* A finite box that is not empty, or false to leave the item out. */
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

static inline uint32_t trf_leaf_link(uint32_t first, uint32_t count)
{
    return TRF_LINK_LEAF | first << 2 | (count - 1);
}

static inline trf_leaf trf_link_leaf(uint32_t link)
{
    return (trf_leaf){(link & ~TRF_LINK_LEAF) >> 2, (link & 3) + 1};
}

static inline trf_box3 trf_box4_get(const trf_box4 *boxes, int lane)
{
    return (trf_box3){{boxes->rows[0][lane], boxes->rows[1][lane], boxes->rows[2][lane]},
                      {boxes->rows[3][lane], boxes->rows[4][lane], boxes->rows[5][lane]}};
}

static inline void trf_box4_set(trf_box4 *boxes, int lane, trf_box3 box)
{
    const float values[6] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    for (int row = 0; row < 6; row++) {
        boxes->rows[row][lane] = values[row];
    }
}

#endif
