/** @file Polyhedra on a sphere, without indices. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_POLYHEDRON_H
#define TRF_GEOMETRY_POLYHEDRON_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Polyhedron options. Start from trf_polyhedron_desc_default(). */
typedef struct trf_polyhedron_desc {
    uint32_t struct_size;
    float radius;    /**< 1. */
    uint32_t detail; /**< Cuts each edge this often; 0. Faces are flat at 0, else smooth. */
    uint32_t vertex_count;
    uint32_t index_count;     /**< Three to a face. */
    const trf_vec3 *vertices; /**< Only their directions from the origin matter. */
    const uint32_t *indices;  /**< Anticlockwise from outside. */
} trf_polyhedron_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_polyhedron_desc_init(trf_polyhedron_desc *desc, uint32_t struct_size);

/** A polyhedron with no faces. */
static inline trf_polyhedron_desc trf_polyhedron_desc_default(void)
{
    trf_polyhedron_desc desc;
    trf_polyhedron_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a polyhedron: its faces are divided, then every corner is moved onto the sphere. */
TRF_API trf_result trf_geometry_create_polyhedron(trf_context *ctx, const trf_polyhedron_desc *desc,
                                                  trf_geometry *out_geometry);

/** Options of the four regular polyhedra. Start from trf_platonic_desc_default(). */
typedef struct trf_platonic_desc {
    uint32_t struct_size;
    float radius;    /**< To the corners; 1. */
    uint32_t detail; /**< As a polyhedron's; 0. */
} trf_platonic_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_platonic_desc_init(trf_platonic_desc *desc, uint32_t struct_size);

/** Radius 1 and no detail. */
static inline trf_platonic_desc trf_platonic_desc_default(void)
{
    trf_platonic_desc desc;
    trf_platonic_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a solid of 4 triangles. */
TRF_API trf_result trf_geometry_create_tetrahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                                   trf_geometry *out_geometry);

/** Creates a solid of 8 triangles. */
TRF_API trf_result trf_geometry_create_octahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                                  trf_geometry *out_geometry);

/** Creates a solid of 12 pentagons, each of 3 triangles. */
TRF_API trf_result trf_geometry_create_dodecahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                                    trf_geometry *out_geometry);

/** Creates a solid of 20 triangles. */
TRF_API trf_result trf_geometry_create_icosahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                                   trf_geometry *out_geometry);

TRF_END_DECLS

#endif
