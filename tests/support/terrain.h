/* Meshes of loose triangles, for levels that are no boxes. */
#ifndef TESTS_SUPPORT_TERRAIN_H
#define TESTS_SUPPORT_TERRAIN_H

#include "support/fixture.h"

#include <trefoil/scene.h>

trf_node add_triangles(trf_context *ctx, trf_node parent, const trf_triangle *triangles,
                       uint32_t count);

/* A parallelogram of no thickness, cut into `cuts` by `cuts` pairs of triangles. */
trf_node add_sheet(trf_context *ctx, trf_node parent, trf_vec3 corner, trf_vec3 side,
                   trf_vec3 other_side, uint32_t cuts);

typedef struct drawn_triangle {
    trf_triangle corners;
    trf_node mesh;
    uint32_t index;
} drawn_triangle;

/* What a subtree draws, in world space, for tests by brute force. Free `items`. */
typedef struct drawn_triangles {
    drawn_triangle *items;
    uint32_t count;
} drawn_triangles;

drawn_triangles list_triangles(trf_context *ctx, trf_node root);

/* From a capsule's surface to the nearest of them; negative if it has sunk in. */
float gap_to_triangles(drawn_triangles all, trf_capsule capsule);

#endif
