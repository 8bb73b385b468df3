#include "geometry/geometry.h"

#include <string.h>

static void add_face_normals(const trf_geometry_data *data, trf_vec3 *normals)
{
    const trf_vec3 *positions = trf_geometry_positions(data);
    const uint32_t *indices = trf_blob_data(data->indices.blob);
    for (uint32_t first = 0; first + 3 <= trf_geometry_element_count(data); first += 3) {
        uint32_t corners[3] = {first, first + 1, first + 2};
        if (indices) {
            memcpy(corners, indices + first, sizeof corners);
        }
        trf_vec3 origin = positions[corners[0]];
        trf_vec3 face = trf_vec3_cross(trf_vec3_sub(positions[corners[1]], origin),
                                       trf_vec3_sub(positions[corners[2]], origin));
        for (int i = 0; i < 3 && trf_vec3_is_finite(face); i++) {
            normals[corners[i]] = trf_vec3_add(normals[corners[i]], face);
        }
    }
}

trf_result trf_geometry_compute_normals(trf_context *ctx, trf_geometry geometry)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    float *values = NULL;
    if (trf_geometry_find_attribute(data, TRF_ATTRIBUTE_NORMAL)) {
        trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_NORMAL, 0, data->vertex_count,
                                    &values);
    } else {
        values = trf_geometry_new_attribute(ctx, data, TRF_ATTRIBUTE_NORMAL, 3);
    }
    if (!values) {
        return trf_fail_memory(ctx);
    }
    trf_vec3 *normals = memset(values, 0, data->vertex_count * sizeof(trf_vec3));
    add_face_normals(data, normals);
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        trf_vec3 normal = trf_vec3_normalize(normals[i]);
        normals[i] = trf_vec3_length_squared(normal) > 0 ? normal : trf_vec3_make(0, 1, 0);
    }
    return TRF_OK;
}
