/** @file The torus and the torus knot. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_TORUS_H
#define TRF_GEOMETRY_TORUS_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Torus options. Start from trf_torus_desc_default(). */
typedef struct trf_torus_desc {
    uint32_t struct_size;
    float radius;              /**< From the origin to the middle of the tube; 1. */
    float tube;                /**< The tube's radius; 0.4. */
    uint32_t radial_segments;  /**< Around the tube; 12, at least 1. */
    uint32_t tubular_segments; /**< Along the tube; 48, at least 1. */
    float arc;                 /**< Along the tube, from +X towards +Y; a full turn. */
    float theta_start;         /**< Around the tube, from its outside towards +Z; 0. */
    float theta_length;        /**< A full turn. */
} trf_torus_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_torus_desc_init(trf_torus_desc *desc, uint32_t struct_size);

/** A whole torus. */
static inline trf_torus_desc trf_torus_desc_default(void)
{
    trf_torus_desc desc;
    trf_torus_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a torus, or a patch of one, about the Z axis. */
TRF_API trf_result trf_geometry_create_torus(trf_context *ctx, const trf_torus_desc *desc,
                                             trf_geometry *out_geometry);

/** Torus knot options. Start from trf_torus_knot_desc_default(). */
typedef struct trf_torus_knot_desc {
    uint32_t struct_size;
    float radius;              /**< Of the torus that the knot lies on; 1. */
    float tube;                /**< The tube's radius; 0.4. */
    uint32_t tubular_segments; /**< Along the tube; 64, at least 1. */
    uint32_t radial_segments;  /**< Around the tube; 8, at least 1. */
    float p;                   /**< Turns about the Z axis; 2. Not 0. */
    float q;                   /**< Turns through the hole; 3. */
} trf_torus_knot_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_torus_knot_desc_init(trf_torus_knot_desc *desc, uint32_t struct_size);

/** A trefoil. */
static inline trf_torus_knot_desc trf_torus_knot_desc_default(void)
{
    trf_torus_knot_desc desc;
    trf_torus_knot_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a tube that winds about a torus. It is closed when p and q are whole numbers. */
TRF_API trf_result trf_geometry_create_torus_knot(trf_context *ctx, const trf_torus_knot_desc *desc,
                                                  trf_geometry *out_geometry);

TRF_END_DECLS

#endif
