/* Planes that limit a move, and the nearest move that keeps to them all. */
#ifndef TRF_SRC_QUERY_FENCE_H
#define TRF_SRC_QUERY_FENCE_H

#include "math/wide.h"

#define TRF_FENCE_CAPACITY 16

/* A move must go at least `depth` along each unit normal. A count of 0 is an empty one. */
typedef struct trf_fence {
    uint32_t count;
    struct trf_fence_plane {
        wide3 normal;
        double depth;
    } planes[TRF_FENCE_CAPACITY]; /* the deepest first */
} trf_fence;

/* Of planes that face one way only the deepest stays, and a full fence drops its shallowest. */
void trf_fence_add(trf_fence *fence, wide3 normal, double depth);

/*
 * The move nearest to `wish` that the planes allow. One that cannot be kept together with the
 * deeper ones, by a move of at most `longest`, is left out.
 */
wide3 trf_fence_limit(const trf_fence *fence, wide3 wish, double longest);

#endif
