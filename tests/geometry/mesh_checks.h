/* What makes a mesh sound, worked out from its arrays alone. */
#ifndef TESTS_GEOMETRY_MESH_CHECKS_H
#define TESTS_GEOMETRY_MESH_CHECKS_H

#include "support/fixture.h"

#include <trefoil/geometry.h>

/* A geometry's arrays, valid until it changes. Those that it lacks are NULL. */
typedef struct mesh_view {
    uint32_t vertex_count;
    uint32_t triangle_count;
    const trf_vec3 *positions;
    const trf_vec3 *normals;
    const trf_vec2 *uvs;
    const uint32_t *indices;
} mesh_view;

mesh_view mesh_view_of(const trf_context *ctx, trf_geometry geometry);

/* The vertex at corner 0, 1 or 2 of a triangle. */
uint32_t mesh_corner(mesh_view mesh, uint32_t triangle, uint32_t corner);

/* Positions and uvs are finite, normals have unit length, and each index has its vertex. */
bool mesh_is_finite(mesh_view mesh);

/* Each edge is run along as often one way as the other, between exactly equal positions. */
bool mesh_is_watertight(mesh_view mesh);

/* Each triangle with an area has its corners' normals, taken together, on its front. */
bool mesh_normals_match_winding(mesh_view mesh);

/* Its normals match its winding, and its volume is positive. */
bool mesh_faces_outward(mesh_view mesh);

double mesh_area(mesh_view mesh);

/* Negative for a mesh that is inside out. */
double mesh_volume(mesh_view mesh);

/* A macro, so that a failure names the test's line. */
#define assert_solid(mesh)                                                                         \
    do {                                                                                           \
        assert_true(mesh_is_finite(mesh));                                                         \
        assert_true(mesh_is_watertight(mesh));                                                     \
        assert_true(mesh_faces_outward(mesh));                                                     \
    } while (0)

#endif
