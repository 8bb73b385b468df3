/**
 * @file Rays against a tree. Each hit is the one that trf_ray_intersect_triangle() gives, so no ray
 * slips between triangles that share an edge or a corner. A direction need not be of unit length,
 * but one whose greatest component lies outside 1e-18 to 1e18 misses.
 */
#ifndef TRF_COLLIDE_RAY_H
#define TRF_COLLIDE_RAY_H

#include <trefoil/collide/bvh.h>

TRF_BEGIN_DECLS

/** Where a ray meets a triangle. A miss has TRF_NO_TRIANGLE, a t of INFINITY, and zeros. */
typedef struct trf_ray_hit {
    uint32_t triangle;
    float t;          /**< For trf_ray_at(); with a unit direction, the distance. */
    trf_vec3 normal;  /**< Of the front, whichever side was hit; of unit length. */
    trf_vec3 weights; /**< Of the three corners at that point; they sum to 1. */
    bool back;        /**< Whether the ray came from behind. */
} trf_ray_hit;

/** Finds the nearest hit, and returns whether there is one. `out_hit` may be NULL. */
TRF_API bool trf_bvh_cast_ray(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter,
                              trf_ray_hit *out_hit);

/** Whether the ray hits anything. It stops at the first hit that it finds. */
TRF_API bool trf_bvh_cast_ray_any(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter);

/**
 * Finds the nearest `capacity` hits, in order, and returns how many it found. Triangles that are
 * hit at one t from one side, as at a shared edge, give one hit.
 */
TRF_API uint32_t trf_bvh_cast_ray_all(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter,
                                      uint32_t capacity, trf_ray_hit *out_hits);

/**
 * trf_bvh_cast_ray() for each of `count` rays.
 *
 * @param scheduler NULL to work on the calling thread alone.
 * @return TRF_ERROR_INVALID_ARGUMENT for a missing tree or array, or a bad filter.
 */
TRF_API trf_result trf_bvh_cast_rays(const trf_bvh *bvh, uint32_t count, const trf_ray *rays,
                                     const trf_bvh_filter *filter, const trf_scheduler *scheduler,
                                     trf_ray_hit *out_hits);

/** The same for trf_bvh_cast_ray_any(). */
TRF_API trf_result trf_bvh_cast_rays_any(const trf_bvh *bvh, uint32_t count, const trf_ray *rays,
                                         const trf_bvh_filter *filter,
                                         const trf_scheduler *scheduler, bool *out_blocked);

TRF_END_DECLS

#endif
