/* Between the world and a camera's view. */
#include <trefoil/scene/transform.h>

#include "scene/camera.h"

/* Its place among a frustum's planes. */
#define FAR_PLANE 4

trf_transform trf_camera_pose(const trf_context *ctx, trf_node camera)
{
    if (!trf_camera_find(ctx, camera)) {
        return trf_transform_identity();
    }
    trf_transform pose = trf_mat4_decompose(trf_node_get_world_matrix(ctx, camera));
    pose.scale = trf_vec3_make(1, 1, 1);
    return pose;
}

trf_result trf_camera_set_view_matrix(trf_context *ctx, trf_node camera, trf_mat4 matrix)
{
    if (!trf_camera_find(ctx, camera)) {
        return trf_fail_handle(ctx, "camera");
    }
    trf_affine world = trf_affine_from_mat4(&matrix);
    if (!trf_affine_can_hold(&matrix) || !trf_affine_invert(&world, &world)) {
        return trf_fail_argument(ctx, "camera: the view matrix is not affine or has no inverse");
    }
    return trf_node_set_world_matrix(ctx, camera, trf_affine_to_mat4(&world));
}

trf_mat4 trf_camera_get_view_matrix(const trf_context *ctx, trf_node camera)
{
    trf_transform view = trf_camera_pose(ctx, camera);
    view.rotation = trf_quat_conjugate(view.rotation);
    view.position = trf_quat_rotate(view.rotation, trf_vec3_negate(view.position));
    return trf_mat4_compose(view);
}

trf_vec3 trf_camera_project(const trf_context *ctx, trf_node camera, trf_vec3 point)
{
    trf_transform pose = trf_camera_pose(ctx, camera);
    trf_vec3 in_view =
        trf_quat_rotate(trf_quat_conjugate(pose.rotation), trf_vec3_sub(point, pose.position));
    return trf_mat4_transform_point(trf_camera_get_projection_matrix(ctx, camera), in_view);
}

static trf_vec3 ndc_to_view(const trf_context *ctx, trf_node camera, trf_vec3 ndc)
{
    return trf_mat4_transform_point(trf_camera_get_inverse_projection_matrix(ctx, camera), ndc);
}

trf_vec3 trf_camera_unproject(const trf_context *ctx, trf_node camera, trf_vec3 ndc)
{
    trf_transform pose = trf_camera_pose(ctx, camera);
    return trf_vec3_add(pose.position,
                        trf_quat_rotate(pose.rotation, ndc_to_view(ctx, camera, ndc)));
}

trf_ray trf_camera_get_ray(const trf_context *ctx, trf_node camera, trf_vec2 ndc)
{
    const trf_camera_data *data = trf_camera_find(ctx, camera);
    trf_vec3 point = ndc_to_view(ctx, camera, trf_vec3_make(ndc.x, ndc.y, -1));
    trf_ray ray = {{point.x, point.y, 0}, {0, 0, -1}};
    if (data && data->desc.projection == TRF_PROJECTION_PERSPECTIVE) {
        ray = (trf_ray){{0, 0, 0}, trf_vec3_normalize(point)};
    }
    trf_transform pose = trf_camera_pose(ctx, camera);
    return (trf_ray){trf_vec3_add(pose.position, trf_quat_rotate(pose.rotation, ray.origin)),
                     trf_quat_rotate(pose.rotation, ray.direction)};
}

trf_ray trf_camera_get_pixel_ray(const trf_context *ctx, trf_node camera, trf_vec2 pixel,
                                 trf_vec2 size)
{
    trf_vec2 ndc = {size.x > 0 ? 2 * pixel.x / size.x - 1 : 0,
                    size.y > 0 ? 1 - 2 * pixel.y / size.y : 0};
    return trf_camera_get_ray(ctx, camera, ndc);
}

trf_frustum trf_camera_get_frustum(const trf_context *ctx, trf_node camera)
{
    const trf_camera_data *data = trf_camera_find(ctx, camera);
    trf_frustum frustum = trf_frustum_from_matrix(trf_camera_get_projection_matrix(ctx, camera));
    trf_transform pose = trf_camera_pose(ctx, camera);
    for (int i = 0; i < 6; i++) {
        trf_plane *plane = &frustum.planes[i];
        // A matrix of floats places the far plane poorly when far / near is large.
        if (data && !data->given_as_matrix && i == FAR_PLANE) {
            *plane = trf_plane_make(trf_vec3_make(0, 0, 1), data->desc.far_plane);
        }
        plane->normal = trf_quat_rotate(pose.rotation, plane->normal);
        plane->constant -= trf_vec3_dot(plane->normal, pose.position);
    }
    return frustum;
}
