/* trf_camera_frame() in steps, for a subject that is seen in several poses or from all round. */
#ifndef TRF_SRC_SCENE_FRAMING_H
#define TRF_SRC_SCENE_FRAMING_H

#include <trefoil/scene/camera.h>

/*
 * The subject as seen along the camera's axes, from the first of its points. A side of the view is
 * a plane x + slope * z = constant, so the extreme of that sum says where the plane touches.
 */
typedef struct trf_outline {
    trf_quat to_view;
    trf_vec2 low_slope;
    trf_vec2 high_slope;
    trf_vec3 origin;
    trf_box3 box;
    trf_vec2 low;
    trf_vec2 high;

    /* In an orbit each point sweeps a circle. One of radius 1 widens those extremes by this. */
    bool orbits;
    trf_vec3 pivot;
    trf_vec3 box_reach;
    trf_vec2 low_reach;
    trf_vec2 high_reach;
} trf_outline;

/*
 * An empty outline for the camera's present lens and rotation. Unless `pivot` is NULL, what is
 * added stays in view while the camera orbits the vertical through it.
 */
trf_outline trf_outline_start(const trf_context *ctx, trf_node camera, const trf_vec3 *pivot);

/* Adds a subtree as it is posed now. */
trf_result trf_outline_add(trf_context *ctx, trf_outline *seen, trf_node subject);

/* Moves the camera and sets its planes. */
trf_result trf_outline_frame(trf_context *ctx, trf_outline *seen, trf_node camera);

#endif
