/**
 * @file What a subtree draws, on the CPU: morphed, skinned, instanced and in world space. Hidden
 * nodes and hidden materials are left out, and so are all levels of detail but the nearest, and
 * what lies outside the draw range.
 */
#ifndef TRF_SCENE_SURFACE_H
#define TRF_SCENE_SURFACE_H

#include <trefoil/scene/mesh.h>

TRF_BEGIN_DECLS

/** One instance of one mesh. It and its arrays are valid during the visit only. */
typedef struct trf_surface {
    uint32_t struct_size;
    uint32_t instance; /**< 0 unless the mesh is instanced. */
    trf_node mesh;
    uint32_t corners; /**< Indices to a primitive: 3 for triangles, 2 for lines, 1 for points. */
    uint32_t vertex_count;
    uint64_t index_count;
    const uint32_t *indices; /**< Triangles run anticlockwise from the front, if mirrored too. */
    const trf_vec3 *positions;
    const trf_vec3 *normals; /**< Of unit length, or zero; NULL if the geometry has none. */
    const trf_vec2 *uvs;     /**< NULL if the geometry has none. */
} trf_surface;

/** Gets each surface in turn. It must not change the context. A failure ends the visit. */
typedef trf_result trf_surface_visitor(const trf_surface *surface, void *user);

/**
 * Visits every surface of a subtree that has something to draw, depth first.
 *
 * @return The first failure of `visitor`, if there is one.
 */
TRF_API trf_result trf_node_visit_surfaces(trf_context *ctx, trf_node root,
                                           trf_surface_visitor *visitor, void *user);

/** The size of what a subtree draws. Start from trf_measure_default(). */
typedef struct trf_measure {
    uint32_t struct_size;
    trf_box3 bounds;          /**< Exact, around all that is drawn; empty if nothing is. */
    trf_box3 triangle_bounds; /**< The same without lines and points. */
    uint64_t triangles;       /**< Counting every instance, as the next two do. */
    uint64_t lines;
    uint64_t points;
} trf_measure;

/** Sets the first `struct_size` bytes of `measure` to those of nothing. */
TRF_API void trf_measure_init(trf_measure *measure, uint32_t struct_size);

/** The measure of nothing. */
static inline trf_measure trf_measure_default(void)
{
    trf_measure measure;
    trf_measure_init(&measure, sizeof measure);
    return measure;
}

/** Measures a subtree as it is posed now, into a struct from trf_measure_default(). */
TRF_API trf_result trf_node_measure(trf_context *ctx, trf_node root, trf_measure *out_measure);

TRF_END_DECLS

#endif
