/** @file Shapes in the XY plane, which face +Z. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_FLAT_H
#define TRF_GEOMETRY_FLAT_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Plane options. Start from trf_plane_desc_default(). */
typedef struct trf_plane_desc {
    uint32_t struct_size;
    float width;              /**< Along X; 1. */
    float height;             /**< Along Y; 1. */
    uint32_t width_segments;  /**< 1, the least. */
    uint32_t height_segments; /**< 1, the least. */
} trf_plane_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_plane_desc_init(trf_plane_desc *desc, uint32_t struct_size);

/** A unit square. */
static inline trf_plane_desc trf_plane_desc_default(void)
{
    trf_plane_desc desc;
    trf_plane_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a rectangle around the origin. */
TRF_API trf_result trf_geometry_create_plane(trf_context *ctx, const trf_plane_desc *desc,
                                             trf_geometry *out_geometry);

/** Circle options. Start from trf_circle_desc_default(). */
typedef struct trf_circle_desc {
    uint32_t struct_size;
    float radius;       /**< 1. */
    uint32_t segments;  /**< 32; at least 3. */
    float theta_start;  /**< From +X towards +Y; 0. */
    float theta_length; /**< A full turn. */
} trf_circle_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_circle_desc_init(trf_circle_desc *desc, uint32_t struct_size);

/** A whole disc of radius 1. */
static inline trf_circle_desc trf_circle_desc_default(void)
{
    trf_circle_desc desc;
    trf_circle_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a disc, or a sector of one, around the origin. */
TRF_API trf_result trf_geometry_create_circle(trf_context *ctx, const trf_circle_desc *desc,
                                              trf_geometry *out_geometry);

/** Ring options. Start from trf_ring_desc_default(). */
typedef struct trf_ring_desc {
    uint32_t struct_size;
    float inner_radius;      /**< 0.5. */
    float outer_radius;      /**< 1. */
    uint32_t theta_segments; /**< Around; 32, at least 3. */
    uint32_t phi_segments;   /**< Outwards; 1, the least. */
    float theta_start;       /**< From +X towards +Y; 0. */
    float theta_length;      /**< A full turn. */
} trf_ring_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_ring_desc_init(trf_ring_desc *desc, uint32_t struct_size);

/** A whole ring between the radii 0.5 and 1. */
static inline trf_ring_desc trf_ring_desc_default(void)
{
    trf_ring_desc desc;
    trf_ring_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a disc with a hole, or a sector of one, around the origin. */
TRF_API trf_result trf_geometry_create_ring(trf_context *ctx, const trf_ring_desc *desc,
                                            trf_geometry *out_geometry);

TRF_END_DECLS

#endif
