/* Smooth and flat normals, and tangents. */
#include <trefoil/geometry/tools.h>

#include "geometry/tools/partition.h"
#include "geometry/tools/triangles.h"

static void smooth_normals(const trf_geometry_data *data, const uint32_t *point_of, wide3 *sums,
                           trf_vec3 *normals)
{
    trf_triangles triangles = trf_triangles_all(data);
    for (uint32_t triangle = 0; triangle < triangles.count; triangle++) {
        wide3 face = trf_triangles_normal(&triangles, triangle);
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            wide3 *sum = &sums[point_of[trf_triangles_vertex(&triangles, corner)]];
            *sum = wide_add_scaled(*sum, face, 1);
        }
    }
    for (uint32_t vertex = 0; vertex < data->vertex_count; vertex++) {
        normals[vertex] = trf_normal_from_sum(sums[point_of[vertex]]);
    }
}

trf_result trf_geometry_compute_smooth_normals(trf_context *ctx, trf_geometry geometry)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_partition points = {0};
    wide3 *sums = trf_alloc_zeroed(&ctx->allocator, data->vertex_count, sizeof *sums);
    void *normals = NULL;
    if (sums && trf_partition_by_position(&ctx->allocator, data, &points)) {
        normals = trf_geometry_new_attribute(ctx, data, TRF_ATTRIBUTE_NORMAL, 3);
    }
    if (normals) {
        smooth_normals(data, points.leaders, sums, normals);
    }
    trf_partition_free(&ctx->allocator, &points);
    trf_free(&ctx->allocator, sums);
    return normals ? TRF_OK : trf_fail_memory(ctx);
}

trf_result trf_geometry_to_flat_normals(trf_context *ctx, trf_geometry geometry,
                                        trf_geometry *out_geometry)
{
    TRF_TRY(trf_geometry_to_non_indexed(ctx, geometry, out_geometry));
    trf_result result = trf_geometry_compute_normals(ctx, *out_geometry);
    if (result != TRF_OK) {
        trf_geometry_release(ctx, *out_geometry);
        out_geometry->id = 0;
    }
    return result;
}

/* How a point moves as u and as v grow. */
typedef struct uv_slopes {
    wide3 u, v;
} uv_slopes;

static void add_slopes(const trf_triangles *triangles, uint32_t triangle, const trf_vec2 *uvs,
                       uv_slopes *sums)
{
    uint32_t vertices[3];
    wide3 sides[3];
    double du[3], dv[3];
    for (uint32_t i = 0; i < 3; i++) {
        vertices[i] = trf_triangles_vertex(triangles, 3 * triangle + i);
        sides[i] =
            wide_between(triangles->positions[vertices[0]], triangles->positions[vertices[i]]);
        du[i] = (double)uvs[vertices[i]].x - uvs[vertices[0]].x;
        dv[i] = (double)uvs[vertices[i]].y - uvs[vertices[0]].y;
    }
    double scale = 1 / (du[1] * dv[2] - du[2] * dv[1]);
    wide3 along_u = wide_add_scaled(wide_scale(sides[1], dv[2] * scale), sides[2], -dv[1] * scale);
    wide3 along_v = wide_add_scaled(wide_scale(sides[2], du[1] * scale), sides[1], -du[2] * scale);
    for (uint32_t i = 0; i < 3 && isfinite(wide_square(along_u) + wide_square(along_v)); i++) {
        uv_slopes *sum = &sums[vertices[i]];
        *sum =
            (uv_slopes){wide_add_scaled(sum->u, along_u, 1), wide_add_scaled(sum->v, along_v, 1)};
    }
}

static trf_vec4 tangent_from(uv_slopes slopes, trf_vec3 given_normal)
{
    trf_vec3 unit_normal = trf_normal_from_sum(widen(given_normal));
    wide3 normal = widen(unit_normal);
    wide3 level = wide_add_scaled(slopes.u, normal, -wide_projection(slopes.u, normal));
    bool has_direction = wide_square(level) > 1e-12 * wide_square(slopes.u);
    trf_vec3 tangent =
        has_direction ? narrow(wide_normalize(level)) : trf_vec3_perpendicular(unit_normal);
    bool mirrored = wide_dot(wide_cross(normal, slopes.u), slopes.v) < 0;
    return (trf_vec4){tangent.x, tangent.y, tangent.z, mirrored ? -1 : 1};
}

trf_result trf_geometry_compute_tangents(trf_context *ctx, trf_geometry geometry)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const trf_vec3 *normals = (const trf_vec3 *)trf_geometry_values(data, TRF_ATTRIBUTE_NORMAL);
    const trf_vec2 *uvs = (const trf_vec2 *)trf_geometry_values(data, TRF_ATTRIBUTE_UV);
    if (!normals || !uvs) {
        return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "tangents: the geometry has no %s",
                        uvs ? "normals" : "uvs");
    }
    uv_slopes *sums = trf_alloc_zeroed(&ctx->allocator, data->vertex_count, sizeof *sums);
    trf_vec4 *tangents =
        sums ? (trf_vec4 *)trf_geometry_new_attribute(ctx, data, TRF_ATTRIBUTE_TANGENT, 4) : NULL;
    if (tangents) {
        trf_triangles triangles = trf_triangles_all(data);
        for (uint32_t triangle = 0; triangle < triangles.count; triangle++) {
            add_slopes(&triangles, triangle, uvs, sums);
        }
        for (uint32_t vertex = 0; vertex < data->vertex_count; vertex++) {
            tangents[vertex] = tangent_from(sums[vertex], normals[vertex]);
        }
    }
    trf_free(&ctx->allocator, sums);
    return tangents ? TRF_OK : trf_fail_memory(ctx);
}
