/**
 * @file What all generators have in common, and how a geometry gives its parameters back.
 *
 * A generator, trf_geometry_create_sphere() for one, takes a descriptor, or NULL for the defaults,
 * and gives a geometry to be released with trf_geometry_release(), or the null handle on failure.
 * Angles are radians. Too few segments are raised to the least that each field states. Sizes may be
 * zero; negative ones mirror the shape, which may turn it inside out. Seams and poles meet exactly,
 * and normals have unit length.
 *
 * It fails with TRF_ERROR_INVALID_ARGUMENT for a number that is not finite or a shape too large for
 * floats, and with TRF_ERROR_LIMIT past the limits below. The context's error names the field.
 */
#ifndef TRF_GEOMETRY_PARAMETERS_H
#define TRF_GEOMETRY_PARAMETERS_H

#include <trefoil/geometry/geometry.h>

TRF_BEGIN_DECLS

/** The most that any count of segments, steps or points in a descriptor may be. */
#define TRF_MAX_SEGMENTS (1U << 20)

/** The most vertices that a generator makes. */
#define TRF_MAX_GENERATED_VERTICES (1U << 24)

/** Which generator made a geometry. Its descriptor has the same name, unless one is given here. */
typedef enum trf_geometry_kind {
    TRF_GEOMETRY_CUSTOM = 0, /**< None did, or what it made has been changed since. */
    TRF_GEOMETRY_BOX = 1,
    TRF_GEOMETRY_CAPSULE = 2,
    TRF_GEOMETRY_CIRCLE = 3,
    TRF_GEOMETRY_CONE = 4,
    TRF_GEOMETRY_CYLINDER = 5,
    TRF_GEOMETRY_DODECAHEDRON = 6, /**< trf_platonic_desc. */
    TRF_GEOMETRY_EDGES = 7,
    TRF_GEOMETRY_EXTRUDE = 8,
    TRF_GEOMETRY_ICOSAHEDRON = 9, /**< trf_platonic_desc. */
    TRF_GEOMETRY_LATHE = 10,
    TRF_GEOMETRY_OCTAHEDRON = 11, /**< trf_platonic_desc. */
    TRF_GEOMETRY_PARAMETRIC = 12,
    TRF_GEOMETRY_PLANE = 13,
    TRF_GEOMETRY_POLYHEDRON = 14,
    TRF_GEOMETRY_RING = 15,
    TRF_GEOMETRY_SHAPE = 16,
    TRF_GEOMETRY_SPHERE = 17,
    TRF_GEOMETRY_TETRAHEDRON = 18, /**< trf_platonic_desc. */
    TRF_GEOMETRY_TEXT = 19,
    TRF_GEOMETRY_TORUS = 20,
    TRF_GEOMETRY_TORUS_KNOT = 21,
    TRF_GEOMETRY_TUBE = 22,
    TRF_GEOMETRY_WIREFRAME = 23,
} trf_geometry_kind;

/** A kind in words, such as "torus knot"; "custom" for one that is unknown. */
TRF_API const char *trf_geometry_kind_get_name(trf_geometry_kind kind);

/**
 * Which generator made a geometry. It turns TRF_GEOMETRY_CUSTOM when its positions, normals, first
 * uvs or indices change. Other attributes, morph targets and groups leave the kind as it is, so the
 * parameters alone may not be all of a geometry. Clones keep their kind.
 */
TRF_API trf_geometry_kind trf_geometry_get_kind(const trf_context *ctx, trf_geometry geometry);

/**
 * Reads back the descriptor that a geometry was made from, as it was given. Its arrays are the
 * geometry's own copies; they and its handles are valid until the geometry changes.
 *
 *     trf_sphere_desc sphere = trf_sphere_desc_default();
 *     trf_geometry_get_parameters(ctx, geometry, TRF_GEOMETRY_SPHERE, &sphere);
 *
 * @param[in,out] out_desc The descriptor of `kind`, from its _default() function.
 * @return TRF_ERROR_NOT_FOUND if the geometry is not of this kind.
 */
TRF_API trf_result trf_geometry_get_parameters(const trf_context *ctx, trf_geometry geometry,
                                               trf_geometry_kind kind, void *out_desc);

TRF_END_DECLS

#endif
