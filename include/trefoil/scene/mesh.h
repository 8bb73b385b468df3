/**
 * @file Meshes: nodes that draw a geometry with materials, as triangles, lines or points.
 *
 * Meshes that share a geometry and a material are drawn in one call, without being asked. Explicit
 * instances are for when even a node each is too much.
 */
#ifndef TRF_SCENE_MESH_H
#define TRF_SCENE_MESH_H

#include <trefoil/geometry/geometry.h>
#include <trefoil/scene/material.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The most instances of one mesh. */
#define TRF_MAX_INSTANCES (1U << 24)

/** What a mesh makes of its geometry's elements. */
typedef enum trf_topology {
    TRF_TOPOLOGY_TRIANGLES = 0,
    TRF_TOPOLOGY_LINES = 1, /**< A segment for each pair. */
    TRF_TOPOLOGY_LINE_STRIP = 2,
    TRF_TOPOLOGY_LINE_LOOP = 3,
    TRF_TOPOLOGY_POINTS = 4,
    /** Triangles whose x and y are turned to face the camera. They are no part of any surface. */
    TRF_TOPOLOGY_SPRITE = 5,
} trf_topology;

/**
 * Creates a mesh of triangles, as the last child of `parent`. It keeps its geometry and material
 * alive.
 *
 * @param[out] out_mesh Null on failure.
 */
TRF_API trf_result trf_mesh_create(trf_context *ctx, trf_node parent, trf_geometry geometry,
                                   trf_material material, trf_node *out_mesh);

/**
 * Creates a mesh of TRF_TOPOLOGY_SPRITE: a square of side 1 that always faces the camera. The
 * node's scale in x and y gives its size, and a Sprite material its rotation.
 *
 * @param[out] out_sprite Null on failure.
 */
TRF_API trf_result trf_sprite_create(trf_context *ctx, trf_node parent, trf_material material,
                                     trf_node *out_sprite);

/**
 * Chooses the point of a sprite that lies at its position, from (0, 0) at its bottom left to (1,
 * 1). It starts as (0.5, 0.5). This replaces the geometry.
 */
TRF_API trf_result trf_sprite_set_center(trf_context *ctx, trf_node sprite, trf_vec2 center);

/** The point of a sprite that lies at its position. */
TRF_API trf_vec2 trf_sprite_get_center(const trf_context *ctx, trf_node sprite);

/** Draws the geometry as triangles, lines, points or a sprite. */
TRF_API trf_result trf_mesh_set_topology(trf_context *ctx, trf_node mesh, trf_topology topology);

/** What the mesh draws. */
TRF_API trf_topology trf_mesh_get_topology(const trf_context *ctx, trf_node mesh);

/** Replaces the geometry. */
TRF_API trf_result trf_mesh_set_geometry(trf_context *ctx, trf_node mesh, trf_geometry geometry);

/** The geometry, or null. */
TRF_API trf_geometry trf_mesh_get_geometry(const trf_context *ctx, trf_node mesh);

/** Draws the whole geometry with one material, whatever its groups. */
TRF_API trf_result trf_mesh_set_material(trf_context *ctx, trf_node mesh, trf_material material);

/**
 * Draws each of the geometry's groups with the material at its index. What is in no group, or in
 * one whose material is null or past the last, is not drawn.
 */
TRF_API trf_result trf_mesh_set_materials(trf_context *ctx, trf_node mesh, uint32_t count,
                                          const trf_material *materials);

/** Whether the mesh draws by groups, as after trf_mesh_set_materials(). */
TRF_API bool trf_mesh_uses_groups(const trf_context *ctx, trf_node mesh);

/** How many materials the mesh has, or 0. */
TRF_API uint32_t trf_mesh_get_material_count(const trf_context *ctx, trf_node mesh);

/** The material at `index`, which is 0 where there is one; or null. */
TRF_API trf_material trf_mesh_get_material(const trf_context *ctx, trf_node mesh, uint32_t index);

/**
 * Gives this mesh alone another value for a property of its material at `index`. Such a mesh takes
 * a draw call of its own. Only a property's first override allocates.
 *
 * @param values As many floats as the property has; NULL to follow the material again.
 */
TRF_API trf_result trf_mesh_set_property(trf_context *ctx, trf_node mesh, uint32_t index,
                                         trf_material_property property, const float *values);

/** Reads the value that the mesh is drawn with: its own, or else its material's. */
TRF_API trf_result trf_mesh_get_property(const trf_context *ctx, trf_node mesh, uint32_t index,
                                         trf_material_property property, float *out_values);

/** Lower orders are drawn first, within what is opaque and within what is transparent; 0. */
TRF_API trf_result trf_mesh_set_render_order(trf_context *ctx, trf_node mesh, float order);

/** The render order, or 0. */
TRF_API float trf_mesh_get_render_order(const trf_context *ctx, trf_node mesh);

/** Whether the mesh is skipped while its bounds are out of view (the default). */
TRF_API trf_result trf_mesh_set_frustum_culled(trf_context *ctx, trf_node mesh, bool culled);

/** Whether the mesh is skipped while out of view. */
TRF_API bool trf_mesh_get_frustum_culled(const trf_context *ctx, trf_node mesh);

/**
 * Sets whether each mesh in a subtree casts shadows, and whether it shows those that fall on it.
 * A new mesh does neither; those of model files do both.
 */
TRF_API trf_result trf_node_set_shadows(trf_context *ctx, trf_node root, bool cast, bool receive);

/** The same for one mesh, without its descendants. */
TRF_API trf_result trf_mesh_set_shadows(trf_context *ctx, trf_node mesh, bool cast, bool receive);

/** Whether the mesh casts shadows. */
TRF_API bool trf_mesh_casts_shadow(const trf_context *ctx, trf_node mesh);

/** Whether the mesh shows the shadows that fall on it. */
TRF_API bool trf_mesh_receives_shadow(const trf_context *ctx, trf_node mesh);

/** Sets the weights of `count` of the geometry's morph targets, from `first` on. All start at 0. */
TRF_API trf_result trf_mesh_set_morph_weights(trf_context *ctx, trf_node mesh, uint32_t first,
                                              uint32_t count, const float *weights);

/** The weight of one morph target, or 0. */
TRF_API float trf_mesh_get_morph_weight(const trf_context *ctx, trf_node mesh, uint32_t index);

/**
 * Makes the mesh draw `count` copies of itself, up to TRF_MAX_INSTANCES. Each has a matrix, applied
 * before the node's, and a colour that multiplies the material's; new ones have the identity and
 * white. Lowering the count keeps the others' values and memory, so it can change every frame.
 */
TRF_API trf_result trf_mesh_set_instance_count(trf_context *ctx, trf_node mesh, uint32_t count);

/** How many times the mesh is drawn: 1 unless it is instanced; 0 if it is not valid. */
TRF_API uint32_t trf_mesh_get_instance_count(const trf_context *ctx, trf_node mesh);

/** Whether the mesh has been given an instance count. */
TRF_API bool trf_mesh_is_instanced(const trf_context *ctx, trf_node mesh);

/** Sets the affine matrices of `count` instances, from `first` on. They may mirror. */
TRF_API trf_result trf_mesh_set_instance_matrices(trf_context *ctx, trf_node mesh, uint32_t first,
                                                  uint32_t count, const trf_mat4 *matrices);

/** The matrix of one instance, or the identity. */
TRF_API trf_mat4 trf_mesh_get_instance_matrix(const trf_context *ctx, trf_node mesh,
                                              uint32_t index);

/** Sets the colours of `count` instances, from `first` on. */
TRF_API trf_result trf_mesh_set_instance_colors(trf_context *ctx, trf_node mesh, uint32_t first,
                                                uint32_t count, const trf_color *colors);

/** The colour of one instance, or white. */
TRF_API trf_color trf_mesh_get_instance_color(const trf_context *ctx, trf_node mesh,
                                              uint32_t index);

TRF_END_DECLS

#endif
