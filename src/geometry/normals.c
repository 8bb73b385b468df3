#include "geometry/tools/triangles.h"

#include <string.h>

static void add_face_normals(const trf_geometry_data *data, trf_vec3 *normals)
{
    // The sums are floats, so areas are taken as shares of the whole lest they overflow or vanish.
    double size = trf_geometry_size(data);
    double scale = size > 0 ? 1 / (size * size) : 0;
    trf_triangles triangles = trf_triangles_all(data);
    for (uint32_t triangle = 0; triangle < triangles.count; triangle++) {
        trf_vec3 face = narrow(wide_scale(trf_triangles_normal(&triangles, triangle), scale));
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            trf_vec3 *sum = &normals[trf_triangles_vertex(&triangles, corner)];
            *sum = trf_vec3_add(*sum, face);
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
        normals[i] = trf_normal_from_sum(widen(normals[i]));
    }
    return TRF_OK;
}
