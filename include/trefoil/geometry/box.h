/** @file The box. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_BOX_H
#define TRF_GEOMETRY_BOX_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Box options. Start from trf_box_desc_default(). */
typedef struct trf_box_desc {
    uint32_t struct_size;
    float width;              /**< Along X; 1. */
    float height;             /**< Along Y; 1. */
    float depth;              /**< Along Z; 1. */
    uint32_t width_segments;  /**< 1, the least. */
    uint32_t height_segments; /**< 1, the least. */
    uint32_t depth_segments;  /**< 1, the least. */
} trf_box_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_box_desc_init(trf_box_desc *desc, uint32_t struct_size);

/** A unit cube. */
static inline trf_box_desc trf_box_desc_default(void)
{
    trf_box_desc desc;
    trf_box_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a box around the origin. Groups 0 to 5 are its faces: +X, -X, +Y, -Y, +Z and -Z. */
TRF_API trf_result trf_geometry_create_box(trf_context *ctx, const trf_box_desc *desc,
                                           trf_geometry *out_geometry);

/** trf_geometry_create_box() by the name that older three.js gave it. */
TRF_API trf_result trf_geometry_create_cube(trf_context *ctx, const trf_box_desc *desc,
                                            trf_geometry *out_geometry);

TRF_END_DECLS

#endif
