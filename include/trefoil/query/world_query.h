/**
 * @file Rays, sweeps and overlaps against the solid bodies of a world, which are solid from both
 * sides. Queries write and allocate nothing, and may overlap each other. Of equal answers the body
 * that was added first wins, and then the lowest triangle. One that is given a dead world, an empty
 * or non-finite shape or a filter that was never initialised finds nothing.
 */
#ifndef TRF_QUERY_WORLD_QUERY_H
#define TRF_QUERY_WORLD_QUERY_H

#include <trefoil/query/world.h>

TRF_BEGIN_DECLS

/** What a query may find; NULL stands for all. Start from trf_world_filter_default(). */
typedef struct trf_world_filter {
    uint32_t struct_size;
    uint32_t layers; /**< All. */
    trf_body ignore; /**< Null. */
} trf_world_filter;

/** Sets the first `struct_size` bytes of `filter` to the defaults. */
TRF_API void trf_world_filter_init(trf_world_filter *filter, uint32_t struct_size);

/** The filter that lets all through. */
static inline trf_world_filter trf_world_filter_default(void)
{
    trf_world_filter filter;
    trf_world_filter_init(&filter, sizeof filter);
    return filter;
}

/** Where a ray or a shape meets one triangle. A miss is all zeros, but for `t`. */
typedef struct trf_world_hit {
    trf_body body;
    trf_node mesh;
    uint32_t instance;    /**< 0 unless the mesh is instanced. */
    uint32_t triangle;    /**< Among those that the mesh drew. */
    float t;              /**< Along a ray, or the share of a sweep; for a miss, the limit. */
    float depth;          /**< The shortest move that parts the two; negative if they are apart. */
    trf_vec3 point;       /**< On the triangle. */
    trf_vec3 normal;      /**< From the triangle towards the ray or the shape; of unit length. */
    trf_vec3 face_normal; /**< Of the triangle's front. */
} trf_world_hit;

/**
 * Finds the nearest hit up to `max_t`, which may be INFINITY, and returns whether there is one.
 * Here and below, `out_hit` may be NULL.
 */
TRF_API bool trf_world_cast_ray(const trf_context *ctx, trf_world world, trf_ray ray, float max_t,
                                const trf_world_filter *filter, trf_world_hit *out_hit);

/**
 * Moves a capsule by `motion`, and returns whether a triangle stops it. One that it touches or
 * overlaps at the start stops it, at 0, only if the motion leads deeper.
 */
TRF_API bool trf_world_sweep_capsule(const trf_context *ctx, trf_world world, trf_capsule capsule,
                                     trf_vec3 motion, const trf_world_filter *filter,
                                     trf_world_hit *out_hit);

/** The same for a sphere. */
TRF_API bool trf_world_sweep_sphere(const trf_context *ctx, trf_world world, trf_sphere sphere,
                                    trf_vec3 motion, const trf_world_filter *filter,
                                    trf_world_hit *out_hit);

/**
 * Finds the triangles that a capsule touches, and returns how many there are. That may exceed
 * `capacity`, which may be 0: the deepest are written, deepest first.
 */
TRF_API uint32_t trf_world_overlap_capsule(const trf_context *ctx, trf_world world,
                                           trf_capsule capsule, const trf_world_filter *filter,
                                           uint32_t capacity, trf_world_hit *out_hits);

/** The same for a sphere. */
TRF_API uint32_t trf_world_overlap_sphere(const trf_context *ctx, trf_world world,
                                          trf_sphere sphere, const trf_world_filter *filter,
                                          uint32_t capacity, trf_world_hit *out_hits);

/** The same for a box, turned about its centre by a unit quaternion. */
TRF_API uint32_t trf_world_overlap_box(const trf_context *ctx, trf_world world, trf_box3 box,
                                       trf_quat rotation, const trf_world_filter *filter,
                                       uint32_t capacity, trf_world_hit *out_hits);

/**
 * Returns whether a capsule overlaps the world. The hit is the deepest, but its `normal` and
 * `depth` are the one move that frees the capsule from all triangles, as in a corner. Where it is
 * jammed and no short move does, they free it from as many as they can, the deepest first. A
 * triangle that its axis pierces is left along the face's normal, never past an edge.
 */
TRF_API bool trf_world_push_capsule(const trf_context *ctx, trf_world world, trf_capsule capsule,
                                    const trf_world_filter *filter, trf_world_hit *out_hit);

/**
 * Finds the nearest place on any triangle, and returns whether there is one within `max_distance`,
 * which may be INFINITY. The hit's depth is minus the distance.
 */
TRF_API bool trf_world_closest_point(const trf_context *ctx, trf_world world, trf_vec3 point,
                                     float max_distance, const trf_world_filter *filter,
                                     trf_world_hit *out_hit);

TRF_END_DECLS

#endif
