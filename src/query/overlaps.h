/*
 * The triangles that a shape overlaps, and the one move that frees it from all.
 *
 * The inner edges of a floor would each push to the side. But a shape that clears the plane of a
 * face clears all that lies in or behind that plane, so such triangles are left out.
 */
#ifndef TRF_SRC_QUERY_OVERLAPS_H
#define TRF_SRC_QUERY_OVERLAPS_H

#include "query/fence.h"

typedef struct trf_overlap {
    wide3 corners[3];
    wide3 normal;
    double depth;
    bool on_face; /* and not at an edge or a corner */
} trf_overlap;

/* A count of 0 is an empty one. */
typedef struct trf_overlaps {
    uint32_t count;
    trf_overlap items[TRF_FENCE_CAPACITY];
} trf_overlaps;

/* Whether a triangle is left out, and so need not be tested at all. */
bool trf_overlaps_cover(const trf_overlaps *self, const wide3 corners[3]);

/* Adds one that is not left out. A full set drops its shallowest. */
void trf_overlaps_add(trf_overlaps *self, const trf_overlap *overlap);

/* 0 if none has any. */
double trf_overlaps_depth(const trf_overlaps *self);

/* trf_fence_limit() with their planes. */
wide3 trf_overlaps_limit(const trf_overlaps *self, wide3 wish, double longest);

#endif
