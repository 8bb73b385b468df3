#include "geometry/mesh_checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mesh_view mesh_view_of(const trf_context *ctx, trf_geometry geometry)
{
    assert_true(trf_geometry_is_valid(ctx, geometry));
    uint32_t index_count;
    mesh_view mesh = {
        .vertex_count = trf_geometry_get_vertex_count(ctx, geometry),
        .positions = (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, "position", NULL),
        .normals = (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, "normal", NULL),
        .uvs = (const trf_vec2 *)trf_geometry_get_attribute(ctx, geometry, "uv", NULL),
        .indices = trf_geometry_get_indices(ctx, geometry, &index_count),
    };
    mesh.triangle_count = (mesh.indices ? index_count : mesh.vertex_count) / 3;
    return mesh;
}

uint32_t mesh_corner(mesh_view mesh, uint32_t triangle, uint32_t corner)
{
    return mesh.indices ? mesh.indices[3 * triangle + corner] : 3 * triangle + corner;
}

bool mesh_is_finite(mesh_view mesh)
{
    bool finite = true;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        finite &= trf_vec3_is_finite(mesh.positions[i]);
        finite &= !mesh.uvs || trf_vec2_is_finite(mesh.uvs[i]);
        finite &= !mesh.normals || fabsf(trf_vec3_length(mesh.normals[i]) - 1) < 1e-5f;
    }
    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++) {
        finite &= mesh_corner(mesh, i / 3, i % 3) < mesh.vertex_count;
    }
    return finite;
}

static int compare_segments(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(trf_segment));
}

/* Adding zero makes -0 and 0 the same bits. */
static trf_vec3 corner_position(mesh_view mesh, uint32_t triangle, uint32_t corner)
{
    return trf_vec3_add(mesh.positions[mesh_corner(mesh, triangle, corner)], (trf_vec3){0});
}

bool mesh_is_watertight(mesh_view mesh)
{
    size_t count = 3 * (size_t)mesh.triangle_count;
    trf_segment *forward = malloc((2 * count + 1) * sizeof *forward);
    trf_segment *backward = forward + count;
    for (uint32_t i = 0; i < count; i++) {
        forward[i].start = backward[i].end = corner_position(mesh, i / 3, i % 3);
        forward[i].end = backward[i].start = corner_position(mesh, i / 3, (i + 1) % 3);
    }
    qsort(forward, count, sizeof *forward, compare_segments);
    qsort(backward, count, sizeof *backward, compare_segments);
    bool watertight = true;
    for (size_t i = 0; i < count; i++) {
        watertight &= compare_segments(&forward[i], &backward[i]) == 0;
    }
    free(forward);
    return watertight;
}

/* A triangle's normal, as long as twice its area. */
typedef struct face_vector {
    double x, y, z;
} face_vector;

static face_vector face_of(mesh_view mesh, uint32_t triangle)
{
    trf_vec3 a = corner_position(mesh, triangle, 0);
    trf_vec3 b = corner_position(mesh, triangle, 1);
    trf_vec3 c = corner_position(mesh, triangle, 2);
    face_vector u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    face_vector v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return (face_vector){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static double face_dot(face_vector face, trf_vec3 v)
{
    return face.x * v.x + face.y * v.y + face.z * v.z;
}

static double face_area(face_vector face)
{
    return sqrt(face.x * face.x + face.y * face.y + face.z * face.z) / 2;
}

bool mesh_normals_match_winding(mesh_view mesh)
{
    // Rounding decides which way a sliver faces.
    double sliver = 1e-9 * mesh_area(mesh);
    for (uint32_t i = 0; mesh.normals && i < mesh.triangle_count; i++) {
        face_vector face = face_of(mesh, i);
        double agreement = 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            agreement += face_dot(face, mesh.normals[mesh_corner(mesh, i, corner)]);
        }
        if (face_area(face) > sliver && !(agreement > 0)) {
            return false;
        }
    }
    return true;
}

bool mesh_faces_outward(mesh_view mesh)
{
    return mesh_normals_match_winding(mesh) && mesh_volume(mesh) > 0;
}

double mesh_area(mesh_view mesh)
{
    double area = 0;
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        area += face_area(face_of(mesh, i));
    }
    return area;
}

double mesh_volume(mesh_view mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        volume += face_dot(face_of(mesh, i), corner_position(mesh, i, 0)) / 6;
    }
    return volume;
}
