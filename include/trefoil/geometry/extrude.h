/**
 * @file Meshes from shapes, flat and extruded. parameters.h has the rules of all generators.
 *
 * These also fail with TRF_ERROR_INVALID_ARGUMENT for an outline of fewer than three points, and
 * with TRF_ERROR_LIMIT for a shape past the limits of trf_triangulate().
 */
#ifndef TRF_GEOMETRY_EXTRUDE_H
#define TRF_GEOMETRY_EXTRUDE_H

#include <trefoil/curve/shape.h>
#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Flat shape options. Start from trf_shape_desc_default(). */
typedef struct trf_shape_desc {
    uint32_t struct_size;
    uint32_t curve_segments; /**< To each curve that is not straight; 12, at least 1. */
    uint32_t shape_count;
    const trf_shape *shapes; /**< NULL, with a count of 0, for a triangle 1 wide and 1 high. */
} trf_shape_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_shape_desc_init(trf_shape_desc *desc, uint32_t struct_size);

/** The default flat shape options. */
static inline trf_shape_desc trf_shape_desc_default(void)
{
    trf_shape_desc desc;
    trf_shape_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Fills shapes with triangles in z = 0, facing +Z. The uvs are x and y. Each shape is a group, with
 * its own number as the material index.
 */
TRF_API trf_result trf_geometry_create_shape(trf_context *ctx, const trf_shape_desc *desc,
                                             trf_geometry *out_geometry);

/** Extrusion options. Start from trf_extrude_desc_default(). */
typedef struct trf_extrude_desc {
    uint32_t struct_size;
    uint32_t curve_segments; /**< To each curve that is not straight; 12, at least 1. */
    uint32_t steps;          /**< Along the depth or the path; 1, at least 1. */
    float depth;             /**< The walls run from z = 0 to here, either way; 1. */

    bool bevel_enabled;      /**< True. */
    float bevel_thickness;   /**< How far each cap stands out beyond the walls; 0.2. */
    float bevel_size;        /**< How far the walls stand out beyond the caps; 0.1. */
    float bevel_offset;      /**< How far the caps reach beyond the shape; 0. */
    uint32_t bevel_segments; /**< 3. */

    uint32_t shape_count;
    const trf_shape *shapes; /**< NULL, with a count of 0, for a square of side 1. */
    /**
     * A curve to follow instead of Z, with no bevel; null. The shapes' x and y lie along the normal
     * and binormal of trf_curve_compute_frames().
     */
    trf_curve path;
} trf_extrude_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_extrude_desc_init(trf_extrude_desc *desc, uint32_t struct_size);

/** The default extrusion options. */
static inline trf_extrude_desc trf_extrude_desc_default(void)
{
    trf_extrude_desc desc;
    trf_extrude_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Sweeps shapes into closed solids, flat-shaded and without indices. Each shape is two groups: its
 * caps, with material index 0, and its walls and bevels, with 1. On the caps the uvs are x and y;
 * elsewhere, whichever of those changes more, and 1 - z. Where `bevel_offset` would make a cap
 * cross itself, the cap gives way and the walls stay.
 */
TRF_API trf_result trf_geometry_create_extrude(trf_context *ctx, const trf_extrude_desc *desc,
                                               trf_geometry *out_geometry);

TRF_END_DECLS

#endif
