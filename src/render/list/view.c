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

trf_mat4 trf_view_to_world(const trf_view *view)
{
    trf_mat4 matrix = trf_mat4_transpose(trf_affine_to_mat4(&view->rotation));
    matrix.m[12] = view->eye.x;
    matrix.m[13] = view->eye.y;
    matrix.m[14] = view->eye.z;
    return matrix;
}

trf_mat4 trf_view_to_turned(const trf_view *view, trf_quat rotation)
{
    trf_affine turned = TRF_AFFINE_IDENTITY;
    trf_affine_set_basis(&turned, trf_quat_normalize(rotation), trf_vec3_make(1, 1, 1));
    trf_affine_multiply(&view->rotation, &turned, &turned);
    return trf_mat4_transpose(trf_affine_to_mat4(&turned));
}
