#include "io/gltf/gltf.h"

#include <math.h>

/* Exporters write 0 for what they do not know. */
static float read_unless_zero(trf_json lens, const char *key, float fallback)
{
    float value = trf_json_float(lens, key, 0);
    return value != 0 ? value : fallback;
}

static void read_lens(trf_json camera, trf_camera_desc *desc)
{
    if (trf_json_equals(camera, "type", "orthographic")) {
        trf_json lens = trf_json_object(camera, "orthographic");
        desc->projection = TRF_PROJECTION_ORTHOGRAPHIC;
        desc->right = trf_json_float(lens, "xmag", 0);
        desc->top = trf_json_float(lens, "ymag", 0);
        desc->left = -desc->right;
        desc->bottom = -desc->top;
        desc->near_plane = trf_json_float(lens, "znear", desc->near_plane);
        desc->far_plane = trf_json_float(lens, "zfar", desc->far_plane);
    } else {
        trf_json lens = trf_json_object(camera, "perspective");
        desc->fov = trf_json_float(lens, "yfov", 0);
        desc->aspect = read_unless_zero(lens, "aspectRatio", 1);
        desc->near_plane = read_unless_zero(lens, "znear", 1);
        desc->far_plane = read_unless_zero(lens, "zfar", INFINITY);
    }
}

trf_result trf_gltf_create_camera(gltf_model *gltf, trf_json camera, trf_node parent,
                                  trf_node *out_camera)
{
    trf_camera_desc desc = trf_camera_desc_default();
    read_lens(camera, &desc);
    TRF_TRY(trf_gltf_status(gltf));
    trf_result result = trf_camera_create(gltf->ctx, parent, &desc, out_camera);
    if (result == TRF_ERROR_INVALID_ARGUMENT) {
        // A camera that cannot see is no reason to refuse the model.
        trf_json_warn(camera, "the default lens is used: %s",
                      trf_context_get_error(gltf->ctx)->message);
        result = trf_camera_create(gltf->ctx, parent, NULL, out_camera);
    }
    return result;
}
