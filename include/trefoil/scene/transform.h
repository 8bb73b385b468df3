/**
 * @file Where nodes are. A local matrix is translation * rotation * scale, and a world matrix is
 * the parent's times that. Both are affine.
 *
 * Setters refuse values that are not finite. Getters give those of an unmoved node for a handle
 * that is not valid. What is read in world space is always current: between a move and the next
 * trf_nodes_update() it costs a walk up the tree, and otherwise nothing.
 */
#ifndef TRF_SCENE_TRANSFORM_H
#define TRF_SCENE_TRANSFORM_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** Sets the position in the parent's space. */
TRF_API trf_result trf_node_set_position(trf_context *ctx, trf_node node, trf_vec3 position);

/** The position in the parent's space. */
TRF_API trf_vec3 trf_node_get_position(const trf_context *ctx, trf_node node);

/** Sets the rotation. The quaternion is normalised; one of zero length is refused. */
TRF_API trf_result trf_node_set_rotation(trf_context *ctx, trf_node node, trf_quat rotation);

/** The rotation, a unit quaternion. */
TRF_API trf_quat trf_node_get_rotation(const trf_context *ctx, trf_node node);

/** Sets the rotation by angles. The node keeps their order. */
TRF_API trf_result trf_node_set_euler(trf_context *ctx, trf_node node, trf_euler angles);

/**
 * The angles just as they were set, however large, so that adding to one keeps turning the node.
 * If the rotation was set another way since, they are derived from it in the node's order.
 */
TRF_API trf_euler trf_node_get_euler(const trf_context *ctx, trf_node node);

/** Sets the scale, which may be negative or zero. */
TRF_API trf_result trf_node_set_scale(trf_context *ctx, trf_node node, trf_vec3 scale);

/** The scale. */
TRF_API trf_vec3 trf_node_get_scale(const trf_context *ctx, trf_node node);

/** Sets position, rotation and scale at once. */
TRF_API trf_result trf_node_set_transform(trf_context *ctx, trf_node node, trf_transform transform);

/** Position, rotation and scale. */
TRF_API trf_transform trf_node_get_transform(const trf_context *ctx, trf_node node);

/**
 * Sets the local matrix, whose last row must be (0, 0, 0, 1); position, rotation and scale follow.
 * They cannot express shear, so that lasts until rotation or scale is set, or with auto-update off,
 * for good.
 */
TRF_API trf_result trf_node_set_matrix(trf_context *ctx, trf_node node, trf_mat4 matrix);

/** The local matrix. */
TRF_API trf_mat4 trf_node_get_matrix(const trf_context *ctx, trf_node node);

/**
 * Whether position, rotation and scale drive the local matrix (the default). While they do not,
 * they are only stored; switching back rebuilds the matrix from them.
 */
TRF_API trf_result trf_node_set_auto_update(trf_context *ctx, trf_node node, bool auto_update);

/** Whether position, rotation and scale drive the local matrix. */
TRF_API bool trf_node_get_auto_update(const trf_context *ctx, trf_node node);

/** Sets the local matrix that gives this world matrix. A parent of zero scale is refused. */
TRF_API trf_result trf_node_set_world_matrix(trf_context *ctx, trf_node node, trf_mat4 matrix);

/** The matrix from the node's space to the world. */
TRF_API trf_mat4 trf_node_get_world_matrix(const trf_context *ctx, trf_node node);

/**
 * Moves the node's origin to a point in the world, with auto-update off too. A parent of zero scale
 * is refused.
 */
TRF_API trf_result trf_node_set_world_position(trf_context *ctx, trf_node node, trf_vec3 position);

/** The node's origin in the world. */
TRF_API trf_vec3 trf_node_get_world_position(const trf_context *ctx, trf_node node);

/** The rotation that the world matrix decomposes to. */
TRF_API trf_quat trf_node_get_world_rotation(const trf_context *ctx, trf_node node);

/** The unit vector that the node faces: its -Z for a camera or light, else its +Z. */
TRF_API trf_vec3 trf_node_get_world_direction(const trf_context *ctx, trf_node node);

/** A point of the node's space, in the world. */
TRF_API trf_vec3 trf_node_local_to_world(const trf_context *ctx, trf_node node, trf_vec3 point);

/** A point of the world, in the node's space; the origin if the node's scale is zero. */
TRF_API trf_vec3 trf_node_world_to_local(const trf_context *ctx, trf_node node, trf_vec3 point);

/** Moves the node along its own axes, by distances in its parent's units. */
TRF_API trf_result trf_node_translate(trf_context *ctx, trf_node node, trf_vec3 offset);

/** Turns the node about an axis of its own space, which need not be of unit length. */
TRF_API trf_result trf_node_rotate(trf_context *ctx, trf_node node, trf_vec3 axis, float angle);

/** Turns the node to face a point in the world (see trf_node_get_world_direction()). */
TRF_API trf_result trf_node_look_at(trf_context *ctx, trf_node node, trf_vec3 target);

/** Sets the direction in the world that trf_node_look_at() keeps upward; +Y by default. */
TRF_API trf_result trf_node_set_up(trf_context *ctx, trf_node node, trf_vec3 up);

/** That direction, as it was set. */
TRF_API trf_vec3 trf_node_get_up(const trf_context *ctx, trf_node node);

/** trf_node_set_position() for many nodes: all of them, or on failure none. */
TRF_API trf_result trf_nodes_set_positions(trf_context *ctx, uint32_t count, const trf_node *nodes,
                                           const trf_vec3 *positions);

/** trf_node_set_transform() for many nodes: all of them, or on failure none. */
TRF_API trf_result trf_nodes_set_transforms(trf_context *ctx, uint32_t count, const trf_node *nodes,
                                            const trf_transform *transforms);

/** trf_node_get_world_matrix() for many nodes. */
TRF_API void trf_nodes_get_world_matrices(const trf_context *ctx, uint32_t count,
                                          const trf_node *nodes, trf_mat4 *out_matrices);

/**
 * Stores the world matrices of the nodes that have moved and of their descendants. Drawing does
 * this itself; call it before reading many world matrices. A large update uses the context's
 * scheduler.
 *
 * @return How many matrices it computed.
 */
TRF_API uint32_t trf_nodes_update(trf_context *ctx);

/** As trf_nodes_update(), for every node whether it has moved or not. */
TRF_API uint32_t trf_nodes_force_update(trf_context *ctx);

TRF_END_DECLS

#endif
