/*
 * A node of a tree: the boxes of up to eight children in 96 bytes. A query on a large tree mostly
 * waits for memory, so the boxes are rounded outward to a grid, and each side takes one byte.
 */
#ifndef TRF_SRC_COLLIDE_NODE_H
#define TRF_SRC_COLLIDE_NODE_H

#include <trefoil/math/box3.h>

#include "base/simd.h"

#define TRF_ALWAYS_INLINE static inline __attribute__((always_inline))

#define TRF_NODE_WIDTH 8
#define TRF_LEAF_SIZE  4
#define TRF_BOX_LANES  4

/* A link is a node's index, a leaf with this bit set, or 0 in a vacant lane. */
#define TRF_LINK_LEAF (1U << 31)

/* Four boxes, one in each lane: rows 0 to 2 are the least x, y and z, rows 3 to 5 the greatest. */
typedef struct trf_box4 {
    float rows[6][TRF_BOX_LANES];
} trf_box4;

typedef struct trf_tree_node {
    float origin[3];      /* of the grid */
    uint8_t exponents[3]; /* of its steps, as a float stores them */
    uint8_t lanes;        /* a bit for each child whose box is not empty */
    uint8_t rows[6][TRF_NODE_WIDTH];
    uint32_t links[TRF_NODE_WIDTH];
} trf_tree_node;

typedef struct trf_leaf {
    uint32_t first;
    uint32_t count;
} trf_leaf;

/* Sets the boxes of the first `count` children, and returns the box around them all. */
trf_box3 trf_tree_node_fit(trf_tree_node *node, const trf_box3 *boxes, int count);

static inline float trf_grid_step(uint8_t exponent)
{
    uint32_t bits = (uint32_t)exponent << 23;
    float step;
    memcpy(&step, &bits, sizeof step);
    return step;
}

/* One row of all eight boxes; `axis` is the row's. */
TRF_ALWAYS_INLINE void trf_tree_node_row(const trf_tree_node *node, size_t row, size_t axis,
                                         trf_f4 halves[2])
{
    trf_f4 step = trf_f4_splat(trf_grid_step(node->exponents[axis]));
    trf_f4 origin = trf_f4_splat(node->origin[axis]);
    trf_f4_load_bytes(node->rows[row], &halves[0], &halves[1]);
    halves[0] = trf_f4_mul_add(halves[0], step, origin);
    halves[1] = trf_f4_mul_add(halves[1], step, origin);
}

/* Those that are not in the node's `lanes` mean nothing. */
TRF_ALWAYS_INLINE void trf_tree_node_boxes(const trf_tree_node *node, trf_box4 boxes[2])
{
#pragma GCC unroll 6
    for (size_t row = 0; row < 6; row++) {
        trf_f4 halves[2];
        trf_tree_node_row(node, row, row % 3, halves);
        trf_f4_store(boxes[0].rows[row], halves[0]);
        trf_f4_store(boxes[1].rows[row], halves[1]);
    }
}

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

/* Unlike trf_box3_union() it tests nothing, since empty boxes are infinitely so here. */
static inline trf_box3 trf_box_around(trf_box3 a, trf_box3 b)
{
    return (trf_box3){trf_vec3_min(a.min, b.min), trf_vec3_max(a.max, b.max)};
}

#endif
