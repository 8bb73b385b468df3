/* Things to put in a scene, and ways to look at one. Each call asserts that it succeeds. */
#ifndef TESTS_SCENE_PROPS_H
#define TESTS_SCENE_PROPS_H

#include "support/fixture.h"

#include <trefoil/geometry.h>
#include <trefoil/scene.h>

#define XYZ(x, y, z) trf_vec3_make((float)(x), (float)(y), (float)(z))

#define assert_same(a, b)        assert_int_equal((a).id, (b).id)
#define assert_refused(result)   assert_int_equal((result), TRF_ERROR_INVALID_ARGUMENT)
#define assert_no_handle(result) assert_int_equal((result), TRF_ERROR_INVALID_HANDLE)

#define assert_matrix_near(actual, expected, tolerance)                                            \
    check_matrix_near((actual), (expected), (tolerance), __FILE__, __LINE__)

void check_matrix_near(trf_mat4 actual, trf_mat4 expected, double tolerance, const char *file,
                       int line);

trf_quat turn_about(trf_vec3 axis, float degrees);
trf_vec3 random_vector(rng *random, float low, float high);
trf_quat random_rotation(rng *random);

trf_node add_group(trf_context *ctx, trf_node parent, const char *name);
trf_node add_camera(trf_context *ctx, trf_node parent, const trf_camera_desc *desc);

/* A mesh of these vertices with no material. It alone keeps its geometry alive. */
trf_node add_vertices(trf_context *ctx, trf_node parent, uint32_t count, const trf_vec3 *positions);

/* The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), with normals along +Z. */
trf_node add_triangle(trf_context *ctx, trf_node parent);

/* One pixel of this red. */
trf_texture create_texture(trf_context *ctx, uint8_t red);
trf_material create_material(trf_context *ctx, trf_texture map);

/*
 * A group "rig" with the joints "hip" at the origin and "knee" at (0, 1, 0), and the mesh "leg":
 * (0, 0, 0) on the hip, (0, 1, 0) on both, and (0, 2, 0) on the knee.
 */
trf_node add_rig(trf_context *ctx, trf_node parent);

/*
 * A rig with some of all else that a node can have: a textured "leg" with a morph target and an
 * override, an instanced mesh "crowd" with two materials, a light "lamp" aimed at the knee, a
 * camera "eye", and a hidden, sheared group "manual" with auto-update off.
 */
trf_node add_model(trf_context *ctx, trf_node parent);

/* The corners of the primitives that a subtree draws, in order. */
typedef struct drawing {
    uint32_t surfaces;
    uint32_t count;
    trf_vec3 positions[64];
    trf_vec3 normals[64];
} drawing;

drawing draw(trf_context *ctx, trf_node root);

/* A hash of all that the API shows of a subtree, but for the values of handles. */
uint64_t fingerprint(const trf_context *ctx, trf_node root);

#endif
