/*
 * Collapsing the forks of a binary tree into wide nodes, in the way that makes the nodes' total
 * area least: that is how many a random ray can expect to visit. Each fork is priced on the way up
 * from the leaves, for every number of lanes that it could be given, and nodes are cut on the way
 * down.
 */
#ifndef TRF_SRC_COLLIDE_FORK_H
#define TRF_SRC_COLLIDE_FORK_H

#include "collide/split.h"
#include "collide/tree.h"

typedef struct trf_fork {
    uint32_t links[2]; /* to forks or leaves */
    /* Of i + 1 lanes, how many go to its first half; 0 if it is better off as a node. */
    uint8_t shares[TRF_NODE_WIDTH];
} trf_fork;

/* What a subtree costs at best in i + 1 lanes of a node. All zeros is the price of a leaf. */
typedef struct trf_price {
    float costs[TRF_NODE_WIDTH];
    uint32_t node_counts[TRF_NODE_WIDTH];
} trf_price;

/* Sets a fork's shares from the prices of its halves and from what it would cost as a node. */
trf_price trf_fork_price(trf_fork *fork, const trf_price *first, const trf_price *second,
                         float node_cost);

/* Fills in the nodes and bounds of a tree. The first piece of each leaf has the box of them all. */
void trf_forks_collapse(const trf_fork *forks, const trf_piece *pieces, uint32_t root,
                        trf_tree *tree);

#endif
