/* The inside of a camera node. */
#ifndef TRF_SRC_SCENE_CAMERA_H
#define TRF_SRC_SCENE_CAMERA_H

#include <trefoil/scene/camera.h>

#include "scene/graph.h"

typedef struct trf_camera_data {
    trf_camera_desc desc;
    trf_mat4 projection;
    trf_mat4 inverse_projection;
    bool given_as_matrix; /* so `desc` may not tell all of `projection` */
} trf_camera_data;

static inline trf_camera_data *trf_camera_find(const trf_context *ctx, trf_node camera)
{
    return trf_node_component(ctx, camera, TRF_NODE_CAMERA);
}

/* The camera's place and rotation in the world, with a scale of 1. */
trf_transform trf_camera_pose(const trf_context *ctx, trf_node camera);

#endif
