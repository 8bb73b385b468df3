#include "render/list/view.h"

trf_view trf_view_of(const trf_context *ctx, trf_node camera)
{
    trf_transform pose = trf_camera_pose(ctx, camera);
    trf_view view = {
        .camera = trf_camera_find(ctx, camera),
        .layers = trf_node_get_layers(ctx, camera),
        .eye = pose.position,
        .frustum = trf_camera_get_frustum(ctx, camera),
    };
    trf_affine_set_basis(&view.rotation, trf_quat_conjugate(pose.rotation), pose.scale);
    return view;
}
