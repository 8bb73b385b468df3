/*
 * Adding a shape to a helper. Lines are written past the end of the draw range, which grows over
 * them only once all have proved finite. So a shape that fails adds nothing.
 */
#ifndef TRF_SRC_SCENE_HELPER_SKETCH_H
#define TRF_SRC_SCENE_HELPER_SKETCH_H

#include <trefoil/scene/helper.h>

#include "scene/mesh.h"

#define TRF_CIRCLE_LINES 32

typedef struct trf_sketch {
    trf_context *ctx;
    trf_geometry_data *geometry;
    trf_affine frame; /* from the space that lines are given in to the helper's */
    trf_vec3 *positions;
    trf_color *colors;
    uint32_t count; /* of the vertices written */
} trf_sketch;

/* Makes room for up to `lines`, to be given in the helper's space. */
trf_result trf_sketch_begin(trf_context *ctx, trf_node helper, uint64_t lines, trf_sketch *sketch);

/* The same for lines in the space whose world matrix is `world`. */
trf_result trf_sketch_begin_in(trf_context *ctx, trf_node helper, uint64_t lines,
                               const trf_affine *world, trf_sketch *sketch);

/* One end of a line. */
void trf_sketch_vertex(trf_sketch *sketch, trf_vec3 point, trf_color color);

void trf_sketch_line(trf_sketch *sketch, trf_vec3 from, trf_vec3 to, trf_color color);

/* A closed loop of `count` lines. */
void trf_sketch_loop(trf_sketch *sketch, const trf_vec3 *points, uint32_t count, trf_color color);

/* The first `lines` of a circle that starts at `center + u`, and passes `center + v` next. */
void trf_sketch_arc(trf_sketch *sketch, trf_vec3 center, trf_vec3 u, trf_vec3 v, uint32_t lines,
                    trf_color color);

/* The 12 edges of a box that is not empty. */
void trf_sketch_box(trf_sketch *sketch, trf_box3 box, trf_color color);

trf_result trf_sketch_end(trf_sketch *sketch);

#endif
