/*
 * The edges that a line moving along +X is cutting, from the lowest to the highest: a linked list,
 * with a treap over it for searching. Edges are numbered from 1, and 0 is none.
 */
#ifndef TRF_SRC_CURVE_TRIANGULATE_SWEEP_LINE_H
#define TRF_SRC_CURVE_TRIANGULATE_SWEEP_LINE_H

#include <trefoil/base/allocator.h>
#include <trefoil/math/types.h>

typedef struct trf_sweep_node {
    trf_vec2 start, end;
    uint32_t below, above;
    uint32_t parent;
    uint32_t children[2]; /* the lower, the higher */
} trf_sweep_node;

/* Node 0 closes the list into a ring, and has the root as its higher child. */
typedef struct trf_sweep_line {
    trf_sweep_node *nodes; /* by edge; free it with trf_free() */
} trf_sweep_line;

/* For edges below `edge_end`. False when out of memory. */
bool trf_sweep_line_init(const trf_allocator *allocator, trf_sweep_line *line, uint32_t edge_end);

/* Puts an edge just above `below`, or lowest for 0. Both take constant time on average. */
void trf_sweep_line_insert(trf_sweep_line *line, uint32_t below, uint32_t edge, trf_vec2 start,
                           trf_vec2 end);
void trf_sweep_line_remove(trf_sweep_line *line, uint32_t edge);

/* The highest edge that is below `point` or, if it runs through that, below `heading`. */
uint32_t trf_sweep_line_find(const trf_sweep_line *line, trf_vec2 point, trf_vec2 heading);

/* Whether `lower` and the edge above it go on to cross, at a point where neither ends. */
bool trf_sweep_line_will_cross(const trf_sweep_line *line, uint32_t lower);

#endif
