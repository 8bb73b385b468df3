/** @file Solid shapes and points against a tree. Triangles are solid from both sides. */
#ifndef TRF_COLLIDE_CONTACT_H
#define TRF_COLLIDE_CONTACT_H

#include <trefoil/collide/bvh.h>

TRF_BEGIN_DECLS

/** How a shape meets one triangle. */
typedef struct trf_contact {
    uint32_t triangle;
    float depth;          /**< The shortest move that parts them; negative if they are apart. */
    trf_vec3 normal;      /**< The way for the shape to make that move; of unit length. */
    trf_vec3 point;       /**< On the triangle. */
    trf_vec3 face_normal; /**< Of the triangle's front. At an edge, `normal` leans from it. */
} trf_contact;

/** Where a moving shape is stopped. A miss has a fraction of 1, TRF_NO_TRIANGLE, and zeros. */
typedef struct trf_sweep_hit {
    float fraction;      /**< How much of the motion is free: 0 to 1. */
    trf_contact contact; /**< At that place. It has depth only if the shape starts in it. */
} trf_sweep_hit;

/**
 * Moves a capsule by `motion`, and returns whether a triangle stops it. One that it touches or
 * overlaps at the start stops it, at 0, only if the motion leads deeper, so a shape can always
 * slide along a surface or leave it. A graze, at under a millionth of a radian, stops nothing.
 *
 * @param[out] out_hit May be NULL.
 */
TRF_API bool trf_bvh_sweep_capsule(const trf_bvh *bvh, trf_capsule capsule, trf_vec3 motion,
                                   const trf_bvh_filter *filter, trf_sweep_hit *out_hit);

/** The same for a sphere. */
TRF_API bool trf_bvh_sweep_sphere(const trf_bvh *bvh, trf_sphere sphere, trf_vec3 motion,
                                  const trf_bvh_filter *filter, trf_sweep_hit *out_hit);

/**
 * Finds the triangles that a capsule touches, and returns how many there are. That may exceed
 * `capacity`, which may be 0: the deepest are written, deepest first.
 */
TRF_API uint32_t trf_bvh_overlap_capsule(const trf_bvh *bvh, trf_capsule capsule,
                                         const trf_bvh_filter *filter, uint32_t capacity,
                                         trf_contact *out_contacts);

/** The same for a sphere. */
TRF_API uint32_t trf_bvh_overlap_sphere(const trf_bvh *bvh, trf_sphere sphere,
                                        const trf_bvh_filter *filter, uint32_t capacity,
                                        trf_contact *out_contacts);

/** The same for a box, turned about its centre by a unit quaternion. The points lie within it. */
TRF_API uint32_t trf_bvh_overlap_box(const trf_bvh *bvh, trf_box3 box, trf_quat rotation,
                                     const trf_bvh_filter *filter, uint32_t capacity,
                                     trf_contact *out_contacts);

/**
 * Finds the nearest place on any triangle, and returns whether there is one within `max_distance`,
 * which may be INFINITY.
 *
 * @param[out] out_contact Its depth is minus the distance. A miss has TRF_NO_TRIANGLE and zeros.
 *                         May be NULL.
 */
TRF_API bool trf_bvh_closest_point(const trf_bvh *bvh, trf_vec3 point, float max_distance,
                                   const trf_bvh_filter *filter, trf_contact *out_contact);

TRF_END_DECLS

#endif
