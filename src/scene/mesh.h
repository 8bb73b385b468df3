/* The inside of a mesh node. */
#ifndef TRF_SRC_SCENE_MESH_H
#define TRF_SRC_SCENE_MESH_H

#include <trefoil/scene/mesh.h>
#include <trefoil/scene/skin.h>

#include "geometry/geometry.h"
#include "scene/graph.h"
#include "scene/material.h"

typedef struct trf_skin_data {
    trf_resource resource;
    uint32_t joint_count;
    trf_node *joints;
    trf_blob *inverse_binds; /* trf_affine */
} trf_skin_data;

/* One mesh's own value for a property of the material at `index`. */
typedef struct trf_override {
    uint32_t index;
    trf_material_property property;
    float values[3];
} trf_override;

/* What plain meshes do without. */
typedef struct trf_mesh_extras {
    TRF_ARRAY(trf_material_data *) group_materials; /* held; may be NULL */
    TRF_ARRAY(trf_override) overrides;
    TRF_ARRAY(float) morph_weights; /* those past the end are 0 */
    TRF_ARRAY(trf_affine) instance_matrices;
    TRF_ARRAY(trf_color) instance_colors; /* those past the end are white */
    uint32_t instance_count;
    bool instanced;
    bool uses_groups;
    bool has_bind_matrix;
    trf_bind_mode bind_mode;
    trf_affine bind_matrix;
    trf_skin_data *skin; /* held; may be NULL */
} trf_mesh_extras;

typedef struct trf_mesh_data {
    trf_geometry_data *geometry; /* held */
    trf_material_data *material; /* held; NULL for the default, and while it uses groups */
    trf_mesh_extras *extras;     /* NULL until needed */
    float render_order;
    uint8_t topology;
    bool frustum_culled;
    bool casts_shadow;
    bool receives_shadow;
} trf_mesh_data;

/* A run of elements drawn with one material. */
typedef struct trf_mesh_part {
    trf_range range; /* within the draw range */
    uint32_t material_index;
    const trf_material_data *material;
} trf_mesh_part;

extern const trf_resource_type trf_skin_type;

static inline trf_mesh_data *trf_mesh_find(const trf_context *ctx, trf_node mesh)
{
    return trf_node_component(ctx, mesh, TRF_NODE_MESH);
}

/* The extras for reading: all zeros where there are none. */
const trf_mesh_extras *trf_mesh_peek_extras(const trf_mesh_data *mesh);

/* The extras for writing, allocated if need be. NULL when out of memory. */
trf_mesh_extras *trf_mesh_edit_extras(trf_context *ctx, trf_mesh_data *mesh);

/* Leaves a mesh with the default material. */
void trf_mesh_drop_materials(trf_context *ctx, trf_mesh_data *mesh);

/* Lets go of all that a mesh holds, and frees its extras. */
void trf_mesh_clear(trf_context *ctx, trf_mesh_data *mesh);

/* Fills in a zeroed mesh from `source`, all but its skin. False when out of memory. */
bool trf_mesh_copy(const trf_import *import, const trf_mesh_data *source, trf_mesh_data *copy);

/* The material at `index`; NULL where groups with that index are not drawn. */
const trf_material_data *trf_mesh_material_at(const trf_mesh_data *mesh, uint32_t index);

/* Parts count from 0. One that would draw nothing gives false. */
uint32_t trf_mesh_part_count(const trf_mesh_data *mesh);
bool trf_mesh_get_part(const trf_mesh_data *mesh, uint32_t index, trf_mesh_part *part);

/* How many of the weights in the extras count: those that the geometry has targets for. */
uint32_t trf_mesh_morph_weight_count(const trf_mesh_data *mesh);

/* Lays the mesh's own values over the settings of its material at `index`. */
void trf_mesh_apply_overrides(const trf_mesh_data *mesh, uint32_t index, trf_material_desc *desc);

/*
 * For each joint of the skin, the matrix from the geometry's space to the mesh's. `row` is the
 * mesh's own. Quickest once the nodes have been updated.
 */
void trf_mesh_compute_palette(const trf_graph *graph, uint32_t row, const trf_mesh_data *mesh,
                              trf_affine *palette);

/*
 * A box in the mesh's space around its pose, from the geometry's extent, which must be current.
 * `palette` is NULL for a mesh that is not skinned. False if no box can be given.
 */
bool trf_mesh_pose_bounds(const trf_mesh_data *mesh, const trf_affine *palette, trf_box3 *box);

/*
 * Every vertex morphed and, given a palette, skinned, in the mesh's space. `normals` is NULL unless
 * the geometry has them; they come out not normalised. False when out of memory.
 */
bool trf_mesh_pose_vertices(const trf_allocator *allocator, const trf_mesh_data *mesh,
                            const trf_affine *palette, trf_vec3 *positions, trf_vec3 *normals);

/* A skin of these joints, not yet filled in, with one reference. NULL when out of memory. */
trf_skin_data *trf_skin_new(trf_context *ctx, uint32_t joint_count, trf_blob *inverse_binds);

/* The skin that bends the mesh, or NULL if it has none or its geometry has no weights. */
const trf_skin_data *trf_mesh_active_skin(const trf_mesh_data *mesh);

#endif
