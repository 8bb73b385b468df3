/*
 * How contours become a region. Each stage is a sweep over vertices sorted by x, then y; so
 * "above" an upright edge is to its left.
 *
 *   1. boundary.c counts windings, and keeps the edges that have fill on one side only.
 *   2. If that meets edges that cross, snap.c cuts them where they do, and stage 1 runs again.
 *   3. monotone.c fills the boundary with triangles, and loops.c strings it into loops.
 *
 * Vertices are numbered from 0, and edges from 1 so that 0 is none.
 */
#ifndef TRF_SRC_CURVE_TRIANGULATE_STAGES_H
#define TRF_SRC_CURVE_TRIANGULATE_STAGES_H

#include "curve/triangulate/region.h"
#include "curve/triangulate/sweep_line.h"

/* How often contours go around a place. Those that cut holes are counted apart. */
typedef struct trf_winding {
    int32_t solid, hole;
} trf_winding;

typedef struct trf_plan_vertex {
    trf_vec2 point;
    uint32_t given_point;
    uint32_t leaving;  /* the first of the edges that start here */
    uint32_t arriving; /* during a sweep, one of those that end here */
} trf_plan_vertex;

typedef struct trf_plan_edge {
    uint32_t from, to;
    uint32_t sibling;    /* the next edge with the same `from` */
    trf_winding winding; /* what passing from its right to its left adds */
    uint32_t given_edge;
    bool reversed;
} trf_plan_edge;

/* Points and the straight edges between them. */
typedef struct trf_plan {
    TRF_ARRAY(trf_plan_vertex) vertices;
    TRF_ARRAY(trf_plan_edge) edges;
} trf_plan;

/* An edge between filled and empty. They are in order of `from`, then from lowest to highest. */
typedef struct trf_border {
    uint32_t from, to;
    uint32_t given_edge;
    uint32_t next;  /* around its loop */
    uint32_t under; /* the border just below its start */
    bool reversed;
    bool filled_above;
} trf_border;

typedef TRF_ARRAY(trf_border) trf_boundary;

/* Makes room in an empty plan, which then has edge 0 alone. False when out of memory. */
bool trf_plan_reserve(const trf_allocator *allocator, trf_plan *plan, uint32_t vertex_count,
                      uint32_t edge_count);

/*
 * Readies a plan for a sweep: sorts vertices and merges equal ones, turns edges to run forward, and
 * lists them at their starts, but for those without length. False when out of memory.
 */
bool trf_plan_sort(const trf_allocator *allocator, trf_plan *plan);

/* Lists an edge at its start. */
static inline void trf_plan_link(trf_plan *plan, uint32_t edge)
{
    trf_plan_vertex *start = &plan->vertices.items[plan->edges.items[edge].from];
    plan->edges.items[edge].sibling = start->leaving;
    start->leaving = edge;
}

void trf_plan_free(const trf_allocator *allocator, trf_plan *plan);

/* A number with a key to sort it by. */
typedef struct trf_ranked {
    uint64_t key;
    uint32_t value;
} trf_ranked;

/* Equal keys keep their order. False when out of memory. */
bool trf_ranked_sort(const trf_allocator *allocator, trf_ranked *items, uint32_t count);

/* Stage 1, which uses up the plan's edges. It stops at a crossing. False when out of memory. */
bool trf_find_boundary(const trf_allocator *allocator, trf_plan *plan, trf_fill_rule fill_rule,
                       trf_boundary *boundary, bool *out_crossed);

/* The largest coordinate on the grid of stage 2, where all are whole numbers. */
#define TRF_GRID_BITS 23

/* Is told of two edges that cross. Anything but TRF_OK ends the search. */
typedef trf_result trf_crossing_handler(void *user, uint32_t edge, uint32_t other);

/* Finds each pair of edges of a plan on the grid that cross at a point where neither ends. */
trf_result trf_find_crossings(const trf_allocator *allocator, const trf_plan *plan,
                              trf_crossing_handler *handler, void *user);

/* The grid point nearest to where two such edges cross. Halves are rounded up. */
trf_vec2 trf_round_crossing(const trf_plan *plan, uint32_t edge, uint32_t other);

/* Stage 2, from a plan that is not sorted yet to a sorted one. It sets no error. */
trf_result trf_snap_round(const trf_allocator *allocator, trf_plan *plan);

/* Stage 3. The first gives triangles by vertex, and sets each border's `next` and `under`. */
bool trf_fill_boundary(const trf_allocator *allocator, trf_plan *plan, trf_boundary *boundary,
                       trf_region *region);
bool trf_trace_loops(const trf_allocator *allocator, const trf_plan *plan,
                     const trf_boundary *boundary, trf_region *region);

#endif
