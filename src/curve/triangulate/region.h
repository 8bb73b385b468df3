/* The area that contours fill, as clean loops and as triangles. Shapes and glyphs start here. */
#ifndef TRF_SRC_CURVE_TRIANGULATE_REGION_H
#define TRF_SRC_CURVE_TRIANGULATE_REGION_H

#include <trefoil/curve/triangulate.h>

#include "base/context.h"
#include "base/memory.h"

#define TRF_NOT_GIVEN UINT32_MAX

typedef struct trf_contours {
    const trf_vec2 *points;
    const uint32_t *sizes;
    uint32_t count;
} trf_contours;

/* A point of a loop, with the edge that leads on from it. */
typedef struct trf_corner {
    trf_vec2 point;
    uint32_t given_point; /* its number among the given points; TRF_NOT_GIVEN at a crossing */
    uint32_t given_edge;  /* by its first point; TRF_NOT_GIVEN unless it is that edge, whole */
    bool reversed;        /* whether it runs against the given edge */
} trf_corner;

typedef struct trf_loop {
    uint32_t first, count; /* corners */
    uint32_t outline;      /* the earlier loop that it is a hole in, or its own number */
} trf_loop;

/* Loops have the area on their right. They may touch at corners, and nowhere else. */
typedef struct trf_region {
    TRF_ARRAY(trf_corner) corners;
    TRF_ARRAY(trf_loop) loops;
    TRF_ARRAY(uint32_t) indices; /* corners, three to an anticlockwise triangle */
    bool crossed;                /* whether edges crossed, so that points were rounded */
} trf_region;

/* Checks its input as trf_triangulate() does. On failure there is nothing to free. */
trf_result trf_region_build(trf_context *ctx, trf_contours contours, trf_fill_rule fill_rule,
                            trf_region *region);

void trf_region_free(trf_context *ctx, trf_region *region);

#endif
