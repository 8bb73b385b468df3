/**
 * @file Tools that reshape and measure geometries, in time that grows about as their size does.
 *
 * A geometry's vertex count is fixed, so the tools that need another one, named _merge and _to_,
 * leave their source as it is and create a geometry: release it with trf_geometry_release(). It is
 * null on failure. All attributes, morph targets and groups come along, and so does the name.
 */
#ifndef TRF_GEOMETRY_TOOLS_H
#define TRF_GEOMETRY_TOOLS_H

#include <trefoil/geometry/geometry.h>

TRF_BEGIN_DECLS

/**
 * Moves positions, and turns normals and tangents, in the morph targets too. A matrix that mirrors
 * also reverses each triangle, so that faces stay outward.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for a matrix that is not finite or has perspective, or a
 *         result too large for floats.
 */
TRF_API trf_result trf_geometry_transform(trf_context *ctx, trf_geometry geometry, trf_mat4 matrix);

/** As trf_geometry_transform(), but it never reverses anything: for lines and points. */
TRF_API trf_result trf_geometry_transform_vertices(trf_context *ctx, trf_geometry geometry,
                                                   trf_mat4 matrix);

/** Moves the centre of the bounding box to the origin. */
TRF_API trf_result trf_geometry_center(trf_context *ctx, trf_geometry geometry);

/** The groups that a merged geometry gets. */
typedef enum trf_merge_groups {
    TRF_MERGE_NO_GROUPS = 0,
    TRF_MERGE_GROUP_EACH = 1, /**< One for each geometry, with its place in the list as material. */
    TRF_MERGE_KEEP_GROUPS = 2, /**< Their own; one with material 0 for each that has none. */
} trf_merge_groups;

/**
 * Creates one geometry of what is within the draw ranges of several. It has indices unless it can
 * do without, and the first one's name. Morph targets are matched by their order, and leave alone
 * the geometries that lack them.
 *
 * @param count At least 1.
 * @return TRF_ERROR_INVALID_ARGUMENT unless all have the same attributes; TRF_ERROR_LIMIT past
 *         TRF_MAX_VERTICES or TRF_MAX_INDICES.
 */
TRF_API trf_result trf_geometry_merge(trf_context *ctx, uint32_t count,
                                      const trf_geometry *geometries, trf_merge_groups groups,
                                      trf_geometry *out_geometry);

/**
 * Creates an indexed geometry in which vertices that are alike, in every attribute and morph
 * target, are one. Unused vertices go; triangles keep their order. To weld across seams, remove the
 * normals and uvs first.
 *
 * @param tolerance How far alike values may differ; 0 or more. None moves further than twice this.
 */
TRF_API trf_result trf_geometry_to_welded(trf_context *ctx, trf_geometry geometry, float tolerance,
                                          trf_geometry *out_geometry);

/** Creates a geometry with a vertex for each element and no indices; at most TRF_MAX_VERTICES. */
TRF_API trf_result trf_geometry_to_non_indexed(trf_context *ctx, trf_geometry geometry,
                                               trf_geometry *out_geometry);

/** As trf_geometry_to_non_indexed(), and each vertex has the normal of its triangle. */
TRF_API trf_result trf_geometry_to_flat_normals(trf_context *ctx, trf_geometry geometry,
                                                trf_geometry *out_geometry);

/**
 * As trf_geometry_to_non_indexed(), and each vertex has the mean normal of the triangles at its
 * position that face within `crease_angle` of its own. Positions count as one where they are closer
 * than a millionth of the geometry's size.
 *
 * @param crease_angle Radians; 0 or more. three.js's default is a third of pi.
 */
TRF_API trf_result trf_geometry_to_creased_normals(trf_context *ctx, trf_geometry geometry,
                                                   float crease_angle, trf_geometry *out_geometry);

/**
 * As trf_geometry_compute_normals(), but vertices at one position get one normal, so that no seam
 * shows, with or without indices.
 */
TRF_API trf_result trf_geometry_compute_smooth_normals(trf_context *ctx, trf_geometry geometry);

/**
 * Sets each vertex's tangent: of unit length, square to the normal, and towards growing u wherever
 * the uvs say which way that is.
 *
 * @return TRF_ERROR_NOT_FOUND without normals or uvs.
 */
TRF_API trf_result trf_geometry_compute_tangents(trf_context *ctx, trf_geometry geometry);

/** The area of the finite triangles within the draw range, or 0. */
TRF_API double trf_geometry_get_area(const trf_context *ctx, trf_geometry geometry);

/** The volume that they enclose, if they are closed; negative if they face inward. */
TRF_API double trf_geometry_get_volume(const trf_context *ctx, trf_geometry geometry);

TRF_END_DECLS

#endif
