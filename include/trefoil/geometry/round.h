/** @file Shapes turned about the Y axis. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_ROUND_H
#define TRF_GEOMETRY_ROUND_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** Sphere options. Start from trf_sphere_desc_default(). */
typedef struct trf_sphere_desc {
    uint32_t struct_size;
    float radius;             /**< 1. */
    uint32_t width_segments;  /**< Around; 32, at least 3. */
    uint32_t height_segments; /**< Downwards; 16, at least 2. */
    float phi_start;          /**< Around, from -X towards +Z; 0. */
    float phi_length;         /**< A full turn. */
    float theta_start;        /**< Down from +Y; 0. */
    float theta_length;       /**< Half a turn. */
} trf_sphere_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_sphere_desc_init(trf_sphere_desc *desc, uint32_t struct_size);

/** A whole sphere of radius 1. */
static inline trf_sphere_desc trf_sphere_desc_default(void)
{
    trf_sphere_desc desc;
    trf_sphere_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a sphere, or a patch of one, around the origin. */
TRF_API trf_result trf_geometry_create_sphere(trf_context *ctx, const trf_sphere_desc *desc,
                                              trf_geometry *out_geometry);

/** Capsule options. Start from trf_capsule_desc_default(). */
typedef struct trf_capsule_desc {
    uint32_t struct_size;
    float radius;             /**< 1. */
    float height;             /**< Of the straight part; 1. Below 0 it counts as 0. */
    uint32_t cap_segments;    /**< From each pole to the straight part; 4, at least 1. */
    uint32_t radial_segments; /**< Around; 8, at least 3. */
    uint32_t height_segments; /**< Along the straight part; 1, the least. */
} trf_capsule_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_capsule_desc_init(trf_capsule_desc *desc, uint32_t struct_size);

/** A capsule of radius 1 that is 3 tall in all. */
static inline trf_capsule_desc trf_capsule_desc_default(void)
{
    trf_capsule_desc desc;
    trf_capsule_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a cylinder with round ends, around the origin. */
TRF_API trf_result trf_geometry_create_capsule(trf_context *ctx, const trf_capsule_desc *desc,
                                               trf_geometry *out_geometry);

/** Cylinder options. Start from trf_cylinder_desc_default(). */
typedef struct trf_cylinder_desc {
    uint32_t struct_size;
    float radius_top;         /**< 1. */
    float radius_bottom;      /**< 1. */
    float height;             /**< 1. */
    uint32_t radial_segments; /**< Around; 32, at least 1. */
    uint32_t height_segments; /**< 1, the least. */
    bool open_ended;          /**< Leaves out the caps; false. */
    float theta_start;        /**< Around, from +Z towards +X; 0. */
    float theta_length;       /**< A full turn. */
} trf_cylinder_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_cylinder_desc_init(trf_cylinder_desc *desc, uint32_t struct_size);

/** A closed cylinder of radius 1 and height 1. */
static inline trf_cylinder_desc trf_cylinder_desc_default(void)
{
    trf_cylinder_desc desc;
    trf_cylinder_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a cylinder around the origin. Group 0 is its side, 1 its top and 2 its bottom; an end
 * with no radius has no cap.
 */
TRF_API trf_result trf_geometry_create_cylinder(trf_context *ctx, const trf_cylinder_desc *desc,
                                                trf_geometry *out_geometry);

/** Cone options. Start from trf_cone_desc_default(). */
typedef struct trf_cone_desc {
    uint32_t struct_size;
    float radius;             /**< Of the base; 1. */
    float height;             /**< 1. */
    uint32_t radial_segments; /**< Around; 32, at least 1. */
    uint32_t height_segments; /**< 1, the least. */
    bool open_ended;          /**< Leaves out the base; false. */
    float theta_start;        /**< Around, from +Z towards +X; 0. */
    float theta_length;       /**< A full turn. */
} trf_cone_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_cone_desc_init(trf_cone_desc *desc, uint32_t struct_size);

/** A closed cone of radius 1 and height 1. */
static inline trf_cone_desc trf_cone_desc_default(void)
{
    trf_cone_desc desc;
    trf_cone_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a cylinder whose top is a point. Its side has material 0 and its base material 2. */
TRF_API trf_result trf_geometry_create_cone(trf_context *ctx, const trf_cone_desc *desc,
                                            trf_geometry *out_geometry);

/** Lathe options. Start from trf_lathe_desc_default(). */
typedef struct trf_lathe_desc {
    uint32_t struct_size;
    uint32_t segments;      /**< Around; 12, at least 1. */
    float phi_start;        /**< Around, from +Z towards +X; 0. */
    float phi_length;       /**< A full turn, which is the most; the least is 0. */
    uint32_t point_count;   /**< At least 2. */
    const trf_vec2 *points; /**< Each a distance from the axis and a height. */
} trf_lathe_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_lathe_desc_init(trf_lathe_desc *desc, uint32_t struct_size);

/** Two cones, base to base: the points (0, -0.5), (0.5, 0) and (0, 0.5). */
static inline trf_lathe_desc trf_lathe_desc_default(void)
{
    trf_lathe_desc desc;
    trf_lathe_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates the surface that a profile sweeps about the axis. One that runs upwards faces outward. A
 * point given twice makes a sharp edge.
 */
TRF_API trf_result trf_geometry_create_lathe(trf_context *ctx, const trf_lathe_desc *desc,
                                             trf_geometry *out_geometry);

TRF_END_DECLS

#endif
