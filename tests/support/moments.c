#include "support/moments.h"

#include <math.h>

typedef struct arrays {
    const trf_vec3 *positions, *normals;
    const trf_vec2 *uvs;
} arrays;

static void add_triangle(moments *sums, const arrays *mesh, const uint32_t corners[3], bool other)
{
    trf_vec3 a = mesh->positions[corners[0]], b = mesh->positions[corners[1]];
    trf_vec3 cross =
        trf_vec3_cross(trf_vec3_sub(b, a), trf_vec3_sub(mesh->positions[corners[2]], a));
    double area = trf_vec3_length(cross) / 2.0;
    sums->triangles++;
    sums->areas[other] += area;
    sums->volume += trf_vec3_dot(a, cross) / 6.0;
    for (int i = 0; i < 3; i++) {
        trf_vec3 at = mesh->positions[corners[i]], normal = mesh->normals[corners[i]];
        double fields[] = {at.x, at.y, at.z, mesh->uvs[corners[i]].x, mesh->uvs[corners[i]].y};
        for (int k = 0; k < 5; k++) {
            sums->means[k] += fields[k] * area / 3;
            sums->means[5 + k] +=
                fields[k] * (normal.x + 2.0 * normal.y + 4.0 * normal.z) * area / 3;
        }
    }
}

static bool has_other_material(const trf_group *groups, uint32_t count, uint32_t element)
{
    for (uint32_t i = 0; i < count; i++) {
        if (element - groups[i].first < groups[i].count) {
            return groups[i].material_index != 0;
        }
    }
    return false;
}

moments moments_of(const trf_context *ctx, trf_geometry geometry)
{
    arrays mesh = {
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, NULL),
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_NORMAL, NULL),
        (const trf_vec2 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, NULL),
    };
    uint32_t count, group_count;
    const uint32_t *indices = trf_geometry_get_indices(ctx, geometry, &count);
    const trf_group *groups = trf_geometry_get_groups(ctx, geometry, &group_count);
    count = indices ? count : trf_geometry_get_vertex_count(ctx, geometry);

    trf_box3 box = trf_geometry_get_bounding_box(ctx, geometry);
    moments sums = {.box = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}};
    for (uint32_t i = 0; i < count; i += 3) {
        add_triangle(&sums, &mesh, indices ? indices + i : (uint32_t[]){i, i + 1, i + 2},
                     has_other_material(groups, group_count, i));
    }
    for (int k = 0; k < 10; k++) {
        sums.means[k] /= sums.areas[0] + sums.areas[1];
    }
    return sums;
}

void expect_moments(oracle *fixture, moments actual, double tolerance)
{
    oracle_expect(fixture, actual.triangles, 0);
    oracle_expect(fixture, actual.areas[0], tolerance);
    oracle_expect(fixture, actual.areas[1], tolerance);
    oracle_expect(fixture, actual.volume, tolerance);
    for (int k = 0; k < 6; k++) {
        oracle_expect(fixture, actual.box[k], tolerance);
    }
    for (int k = 0; k < 10; k++) {
        oracle_expect(fixture, actual.means[k], tolerance);
    }
}
