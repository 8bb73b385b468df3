/** @file Line segments along the edges of triangles. parameters.h has the rules of all generators.
 */
#ifndef TRF_GEOMETRY_EDGES_H
#define TRF_GEOMETRY_EDGES_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Edges options. Start from trf_edges_desc_default(). */
typedef struct trf_edges_desc {
    uint32_t struct_size;
    float threshold_angle; /**< The least angle between two faces that shows; 1 degree. */
    trf_geometry geometry; /**< The triangles. Required. */
} trf_edges_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_edges_desc_init(trf_edges_desc *desc, uint32_t struct_size);

/** No geometry, and a threshold of 1 degree. */
static inline trf_edges_desc trf_edges_desc_default(void)
{
    trf_edges_desc desc;
    trf_edges_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a pair of positions for each border and each crease. Corners count as one where they are
 * closer than a millionth of the geometry's size.
 */
TRF_API trf_result trf_geometry_create_edges(trf_context *ctx, const trf_edges_desc *desc,
                                             trf_geometry *out_geometry);

/** Wireframe options. Start from trf_wireframe_desc_default(). */
typedef struct trf_wireframe_desc {
    uint32_t struct_size;
    trf_geometry geometry; /**< The triangles. Required. */
} trf_wireframe_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_wireframe_desc_init(trf_wireframe_desc *desc, uint32_t struct_size);

/** No geometry. */
static inline trf_wireframe_desc trf_wireframe_desc_default(void)
{
    trf_wireframe_desc desc;
    trf_wireframe_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a pair of positions for each edge, once however many triangles share it. */
TRF_API trf_result trf_geometry_create_wireframe(trf_context *ctx, const trf_wireframe_desc *desc,
                                                 trf_geometry *out_geometry);

TRF_END_DECLS

#endif
