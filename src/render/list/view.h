/* A camera as one frame needs it. Shading happens in its space. */
#ifndef TRF_SRC_RENDER_LIST_VIEW_H
#define TRF_SRC_RENDER_LIST_VIEW_H

#include "scene/camera.h"

typedef struct trf_view {
    const trf_camera_data *camera;
    uint32_t layers;
    trf_vec3 eye;
    /* From the world's axes to the view's. The eye is subtracted first, and apart, so that a scene
     * far from the origin keeps its precision. */
    trf_affine rotation;
    trf_frustum frustum;
} trf_view;

/* `camera` is live. */
trf_view trf_view_of(const trf_context *ctx, trf_node camera);

static inline trf_vec3 trf_view_point(const trf_view *view, trf_vec3 point)
{
    return trf_affine_transform_vector(&view->rotation, trf_vec3_sub(point, view->eye));
}

/* The whole matrix, for where that precision is not needed. */
static inline trf_affine trf_view_from_world(const trf_view *view)
{
    trf_affine matrix = view->rotation;
    trf_affine_set_column(&matrix, 3, trf_view_point(view, trf_vec3_make(0, 0, 0)));
    return matrix;
}

trf_mat4 trf_view_to_world(const trf_view *view);

/* From the view's axes to those of something that is turned by `rotation` in the world. */
trf_mat4 trf_view_to_turned(const trf_view *view, trf_quat rotation);

#endif
