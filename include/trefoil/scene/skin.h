/** @file Skins: lists of joint nodes that bend the meshes bound to them. */
#ifndef TRF_SCENE_SKIN_H
#define TRF_SCENE_SKIN_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** A counted resource, which never changes. Zero is null. */
typedef struct trf_skin {
    uint64_t id;
} trf_skin;

/** Whether a skinned mesh's own transform moves it. */
typedef enum trf_bind_mode {
    TRF_BIND_ATTACHED = 0, /**< No: the joints alone place it, as in glTF. */
    TRF_BIND_DETACHED = 1, /**< Yes, so meshes in several places can share one skeleton. */
} trf_bind_mode;

/**
 * Creates a skin of one or more joints. Release it with trf_skin_release(). A joint that is
 * destroyed later leaves its vertices unbent.
 *
 * @param inverse_bind_matrices For each joint, from the world at binding to the joint's space.
 *                              NULL to take the joints as they stand now.
 * @param[out] out_skin Null on failure.
 */
TRF_API trf_result trf_skin_create(trf_context *ctx, uint32_t joint_count, const trf_node *joints,
                                   const trf_mat4 *inverse_bind_matrices, trf_skin *out_skin);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_skin_retain(trf_context *ctx, trf_skin skin);

/** Gives up a reference. A skin lives while a mesh uses it. Null is ignored. */
TRF_API void trf_skin_release(trf_context *ctx, trf_skin skin);

/** Whether the handle names a live skin. */
TRF_API bool trf_skin_is_valid(const trf_context *ctx, trf_skin skin);

/** The number of joints; 0 if the skin is not valid. */
TRF_API uint32_t trf_skin_get_joint_count(const trf_context *ctx, trf_skin skin);

/** The joint at `index`, or null. */
TRF_API trf_node trf_skin_get_joint(const trf_context *ctx, trf_skin skin, uint32_t index);

/** The inverse bind matrix of the joint at `index`, or the identity. */
TRF_API trf_mat4 trf_skin_get_inverse_bind_matrix(const trf_context *ctx, trf_skin skin,
                                                  uint32_t index);

/**
 * Binds a mesh to a skin, or unbinds it from a null one. A geometry without skin indices and
 * weights is drawn as if the mesh had no skin.
 *
 * @param bind_matrix The mesh's world matrix at binding; NULL for the identity.
 * @return TRF_ERROR_INVALID_ARGUMENT if a vertex has weight on a joint that the skin lacks.
 */
TRF_API trf_result trf_mesh_set_skin(trf_context *ctx, trf_node mesh, trf_skin skin,
                                     trf_bind_mode mode, const trf_mat4 *bind_matrix);

/** The mesh's skin, or null. */
TRF_API trf_skin trf_mesh_get_skin(const trf_context *ctx, trf_node mesh);

/** How the mesh is bound. */
TRF_API trf_bind_mode trf_mesh_get_bind_mode(const trf_context *ctx, trf_node mesh);

/** The mesh's bind matrix, or the identity. */
TRF_API trf_mat4 trf_mesh_get_bind_matrix(const trf_context *ctx, trf_node mesh);

/**
 * The palette that a renderer needs: for each joint of the mesh's skin, the matrix from the
 * geometry's space to the mesh's, as the joints stand now.
 *
 * @param capacity How many matrices `out_matrices` holds; at least the skin's joint count.
 */
TRF_API trf_result trf_mesh_get_joint_matrices(const trf_context *ctx, trf_node mesh,
                                               uint32_t capacity, trf_mat4 *out_matrices);

/**
 * The palettes of many meshes, as for a crowd. It is quicker than a call for each, and uses the
 * context's scheduler. A mesh that has no palette, or too long a one, fails the call and is passed
 * over; the others' are written all the same.
 *
 * @param stride Mesh i's palette starts at `out_matrices[i * stride]`, and may be shorter.
 */
TRF_API trf_result trf_meshes_get_joint_matrices(const trf_context *ctx, uint32_t count,
                                                 const trf_node *meshes, uint32_t stride,
                                                 trf_mat4 *out_matrices);

TRF_END_DECLS

#endif
