/* The places where a ray crosses the triangles of a tree: what every kind of cast is made of. */
#ifndef TRF_SRC_COLLIDE_CROSSINGS_H
#define TRF_SRC_COLLIDE_CROSSINGS_H

#include "collide/bvh.h"

typedef struct trf_crossing {
    trf_triangle corners;
    uint32_t triangle;
    uint32_t ray; /* which of several */
    float t;
    bool back;
} trf_crossing;

/* Returns the greatest t that is still of interest: a negative one ends the visit. */
typedef float trf_crossing_visitor(const trf_crossing *crossing, float max_t, void *user);

/* Visits those from `min_t` to `max_t`, roughly in order, and returns the last limit. */
float trf_bvh_visit_crossings(const trf_bvh *bvh, trf_ray ray, float min_t, float max_t,
                              trf_crossing_visitor *visitor, void *user);

/* The same for each of some rays. They take turns, so that their waits for memory overlap. */
void trf_bvh_visit_crossings_of_rays(const trf_bvh *bvh, const trf_ray *rays, uint32_t count,
                                     float min_t, float max_t, trf_crossing_visitor *visitor,
                                     void *user);

/* The weights of the corners at a crossing of this ray. */
trf_vec3 trf_crossing_weights(const trf_crossing *crossing, trf_ray ray);

/* The first few of some hits, in order. */
typedef struct trf_ranking {
    void *items;
    size_t item_size;
    uint32_t count;
    uint32_t capacity;
    /* Negative if `a` comes first; 0 if the two are one crossing. */
    int (*compare)(const void *a, const void *b);
} trf_ranking;

/*
 * Puts `item` in its place, if that is within the capacity. But where it is already listed, this
 * changes nothing and returns the entry.
 */
void *trf_ranking_add(trf_ranking *ranking, const void *item);

#endif
