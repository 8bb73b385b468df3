/* Nodes that move at every step. */
#ifndef BENCH_MOVERS_H
#define BENCH_MOVERS_H

#include "worker.h"

typedef struct movers {
    uint32_t count;
    trf_node *nodes;
    trf_vec3 *rests;
} movers;

movers movers_create(uint32_t capacity);

/* Adds a node, which rests where it is now. */
void movers_add(movers *self, trf_node node);

/* Moves each node with a call of its own. */
void movers_move(const movers *self, uint32_t step);

#endif
