/*
 * The inside of a picker. A survey of the scene lists targets: each instance of each part of each
 * mesh. Targets refer to shapes, which hold the trees and outlast surveys.
 */
#ifndef TRF_SRC_QUERY_PICK_H
#define TRF_SRC_QUERY_PICK_H

#include <trefoil/query/pick.h>

#include "collide/crossings.h"
#include "math/wide.h"
#include "scene/mesh.h"

#define TRF_NOT_BAKED UINT32_MAX

/* Rays go through a large tree faster together. A giant has one part in this many of the scene. */
#define TRF_MAX_GIANTS 4

typedef struct trf_shape_key {
    uint64_t geometry;
    uint64_t owner; /* the mesh, if the shape is bent or baked; else 0, and all may share it */
    trf_range range;
    uint32_t topology;
    /* A matrix that flattens space has no inverse for a ray, so this instance's is applied. */
    uint32_t baked_instance;
} trf_shape_key;

/* A run of a geometry's elements, in the space of a mesh or, if baked, of the world. */
typedef struct trf_pick_shape {
    trf_shape_key key;
    uint64_t surveyed_at;
    trf_node mesh;        /* one that drew it then */
    uint64_t stamp;       /* a hash of all that its vertices then depended on */
    uint64_t built_stamp; /* the same for its tree */
    trf_box3 bounds;      /* loose until it is built */
    trf_bvh *bvh;         /* for triangles and sprites */
    trf_tree tree;        /* for lines and points */
    TRF_ARRAY(trf_segment) segments;
} trf_pick_shape;

typedef struct trf_pick_target {
    trf_affine world; /* from its shape's space; a sprite's axes are still to be turned */
    trf_box3 bounds;
    trf_node node;
    uint32_t instance;
    uint32_t material_index;
    uint32_t layers;
    uint32_t shape;
    uint8_t side;
    bool reversed;   /* baked with a mirror, so that its triangles run clockwise */
    bool keeps_size; /* a sprite that is as large on the screen at any distance */
    bool giant;
} trf_pick_target;

typedef enum trf_target_kind {
    TRF_TARGET_SOLID,
    TRF_TARGET_SPRITE,
    TRF_TARGET_WIRE, /* lines and points */
    TRF_TARGET_KINDS,
} trf_target_kind;

static inline trf_target_kind trf_target_kind_of(uint32_t topology)
{
    return topology == TRF_TOPOLOGY_TRIANGLES ? TRF_TARGET_SOLID
           : topology == TRF_TOPOLOGY_SPRITE  ? TRF_TARGET_SPRITE
                                              : TRF_TARGET_WIRE;
}

typedef struct trf_target_set {
    TRF_ARRAY(trf_pick_target) targets;
    trf_tree tree;
} trf_target_set;

typedef struct trf_picker_data {
    trf_resource resource;
    trf_node root;
    uint64_t survey_count;
    bool usable; /* whether the last survey came to its end */
    trf_target_set sets[TRF_TARGET_KINDS];
    uint32_t giants[TRF_MAX_GIANTS]; /* among the solids */
    uint32_t giant_count;
    TRF_ARRAY(trf_pick_shape) shapes;
    trf_map shape_numbers; /* from 1, by the hashes of their keys */

    /* Scratch. The parts of a bent mesh are built in a row, from one pose. */
    TRF_ARRAY(trf_affine) palette;
    TRF_ARRAY(trf_vec3) posed;
    uint64_t posed_stamp;
} trf_picker_data;

/* pick_survey.c. Both are false when out of memory. */

/* Lists the targets, and notes which shapes have changed. */
bool trf_picker_survey(trf_context *ctx, trf_picker_data *picker);

/* Fits the trees over the targets to their shapes' bounds. */
bool trf_picker_arrange(trf_context *ctx, trf_picker_data *picker);

/* pick_shape.c */

/* The number of the shape with this key, which is added if need be. False when out of memory. */
bool trf_picker_find_shape(trf_context *ctx, trf_picker_data *picker, const trf_shape_key *key,
                           uint32_t *number);

/* Frees the shapes that are unlikely to be drawn again. It renumbers the rest. */
void trf_picker_prune_shapes(trf_context *ctx, trf_picker_data *picker);

/* Brings a shape's tree up to date, before the scene changes again. */
trf_result trf_pick_shape_build(trf_context *ctx, trf_picker_data *picker, trf_pick_shape *shape);

void trf_pick_shape_free(const trf_allocator *allocator, trf_pick_shape *shape);

static inline bool trf_pick_shape_is_built(const trf_pick_shape *shape)
{
    return shape->built_stamp == shape->stamp;
}

/* The vertices of a shape's primitive; a line or a point repeats its last. Returns its face. */
uint32_t trf_pick_shape_corners(const trf_shape_key *key, const trf_geometry_data *geometry,
                                uint32_t primitive, uint32_t vertices[3]);

/* Whether morph targets or a skin move the mesh's vertices. */
bool trf_mesh_is_bent(const trf_mesh_data *mesh);

/* The mesh's joint matrices, in the picker's scratch; NULL for none. False when out of memory. */
bool trf_picker_load_palette(trf_context *ctx, trf_picker_data *picker, trf_node mesh,
                             const trf_affine **palette);

/* The world matrix of an instance, once the nodes have been updated. */
static inline trf_affine trf_instance_world(const trf_graph *graph, uint32_t row,
                                            const trf_mesh_data *mesh, uint32_t instance)
{
    trf_affine world = graph->rows.world[row];
    if (mesh->extras && mesh->extras->instanced) {
        trf_affine_multiply(&world, &mesh->extras->instance_matrices.items[instance], &world);
    }
    return world;
}

#endif
