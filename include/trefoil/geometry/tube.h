/** @file A cross-section swept along a curve. See also trefoil/geometry/parameters.h. */
#ifndef TRF_GEOMETRY_TUBE_H
#define TRF_GEOMETRY_TUBE_H

#include <trefoil/curve/sample.h>
#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** What a tube does at the points of a polyline and where the parts of a chain meet. */
typedef enum trf_tube_corners {
    /** Mitred on a polyline; cut on any other curve. */
    TRF_TUBE_CORNERS_AUTO = 0,
    /** As in three.js: rings stay evenly spaced, so the tube cuts each corner and narrows there. */
    TRF_TUBE_CORNERS_CUT = 1,
    /**
     * Each leg has its own rings and at least one segment, and legs meet in a crease at their full
     * radius. A turn of more than 150 degrees is bevelled, as its mitre would be a spike.
     */
    TRF_TUBE_CORNERS_MITRED = 2,
} trf_tube_corners;

/** three.js's TubeGeometry, and more. Start from trf_tube_desc_default(). */
typedef struct trf_tube_desc {
    uint32_t struct_size;
    uint32_t tubular_segments; /**< Along the path; 64, and 1 at least. */
    float radius;              /**< 1. It scales a `section` too. */
    uint32_t radial_segments;  /**< Around, without a `section`; 8, and 2 at least. */
    bool closed;               /**< Joins the end to the start, spreading the twist evenly. */
    /** Shuts the ends of an open tube. The wall, start and end are then groups 0, 1 and 2. */
    bool capped;
    trf_tube_corners corners;

    float crease_angle;     /**< A `section` is shaded sharp where it turns by more; 0.6. */
    uint32_t section_count; /**< 0 for a circle; else 2 or more. */
    uint32_t scale_count;   /**< 0 for none. */
    uint32_t roll_count;    /**< 0 for none. */
    /** A polygon, of either winding, with x along each frame's normal and y along its binormal. */
    const trf_vec2 *section;
    /** Factors of the radius, evenly spaced from the start to the end and blended linearly. */
    const float *scales;
    /** Angles, spaced in the same way, by which the section turns from normal to binormal. */
    const float *rolls;

    trf_curve path; /**< The tube holds it. Null is three.js's default bend. */
} trf_tube_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_tube_desc_init(trf_tube_desc *desc, uint32_t struct_size);

/** An open tube of radius 1, in 64 by 8 segments. */
static inline trf_tube_desc trf_tube_desc_default(void)
{
    trf_tube_desc desc;
    trf_tube_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a tube. Its rings are evenly spaced by length; u runs along it and v around.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT also for a path that has no length.
 */
TRF_API trf_result trf_geometry_create_tube(trf_context *ctx, const trf_tube_desc *desc,
                                            trf_geometry *out_geometry);

/**
 * Moves a tube's vertices to where its path is now, after trf_curve_set_control_points(). Their
 * number and the indices stay, and so do attributes that you have added, such as colours or
 * tangents. Only the first update allocates, so this suits every frame.
 *
 * @return TRF_ERROR_NOT_FOUND if the geometry's kind is not TRF_GEOMETRY_TUBE, and
 *         TRF_ERROR_INVALID_ARGUMENT if the path has lost its length.
 */
TRF_API trf_result trf_geometry_update_tube(trf_context *ctx, trf_geometry geometry);

/**
 * The frame of each ring, before any roll; valid until the geometry changes. There are
 * `tubular_segments` + 1 unless the tube is mitred. NULL if the geometry is not a tube.
 *
 * @param[out] out_count May be NULL.
 */
TRF_API const trf_curve_frame *
trf_geometry_get_tube_frames(const trf_context *ctx, trf_geometry geometry, uint32_t *out_count);

TRF_END_DECLS

#endif
