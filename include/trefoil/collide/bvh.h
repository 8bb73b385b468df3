/**
 * @file A bounding volume hierarchy: a copy of some triangles, arranged for quick queries.
 *
 * Queries take it as const, write and allocate nothing, and may overlap each other. They give the
 * same bits on every CPU and at any thread count; of equal answers, the lowest triangle wins. One
 * that is given a NULL tree, an empty or non-finite shape or a filter that was never initialised
 * finds nothing.
 */
#ifndef TRF_COLLIDE_BVH_H
#define TRF_COLLIDE_BVH_H

#include <trefoil/base.h>
#include <trefoil/math.h>

TRF_BEGIN_DECLS

/** The most triangles in one tree. */
#define TRF_MAX_BVH_TRIANGLES (1U << 28)

/** A coordinate of greater magnitude counts as not finite. */
#define TRF_MAX_BVH_COORDINATE 1e18f

/** The triangle of a miss. */
#define TRF_NO_TRIANGLE UINT32_MAX

/** A tree of triangles, which needs no context. Free it with trf_bvh_destroy(). */
typedef struct trf_bvh trf_bvh;

/** Triangles, numbered from 0. The arrays are not retained. Start from trf_bvh_desc_default(). */
typedef struct trf_bvh_desc {
    uint32_t struct_size;
    uint32_t vertex_count;
    uint32_t triangle_count;        /**< Up to TRF_MAX_BVH_TRIANGLES. */
    uint32_t position_stride;       /**< Bytes from one position to the next; 0 for 12. */
    const float *positions;         /**< x, y and z of each vertex. */
    const uint32_t *indices;        /**< 3 a triangle; NULL to take the vertices in order. */
    const trf_scheduler *scheduler; /**< NULL to work on the calling thread alone. */
} trf_bvh_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_bvh_desc_init(trf_bvh_desc *desc, uint32_t struct_size);

/** No triangles. */
static inline trf_bvh_desc trf_bvh_desc_default(void)
{
    trf_bvh_desc desc;
    trf_bvh_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Builds a tree. It skips triangles that have no area or are not finite.
 *
 * @param allocator NULL for malloc's.
 * @param[out] out_bvh NULL on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT for a corner with no vertex, TRF_ERROR_LIMIT for too many
 *         triangles.
 */
TRF_API trf_result trf_bvh_create(const trf_allocator *allocator, const trf_bvh_desc *desc,
                                  trf_bvh **out_bvh);

/** Frees a tree. NULL is ignored. */
TRF_API void trf_bvh_destroy(trf_bvh *bvh);

/**
 * Replaces the triangles by as many others: as a rule, the same ones moved. That is several times
 * quicker than a build and allocates nothing, except that the tree is built anew when it has come
 * to fit badly, or a triangle that the last build skipped has become sound.
 */
TRF_API trf_result trf_bvh_refit(trf_bvh *bvh, const trf_bvh_desc *desc);

/** How many triangles the tree was given, skipped ones included; 0 for NULL. */
TRF_API uint32_t trf_bvh_get_triangle_count(const trf_bvh *bvh);

/** How many of them have no area or are not finite, and so are never found; 0 for NULL. */
TRF_API uint32_t trf_bvh_get_skipped_count(const trf_bvh *bvh);

/** The box around the others; empty if there are none. */
TRF_API trf_box3 trf_bvh_get_bounds(const trf_bvh *bvh);

/** Which faces a ray can hit. From the front, a triangle's corners run anticlockwise. */
typedef enum trf_faces {
    TRF_FACES_BOTH = 0,
    TRF_FACES_FRONT = 1,
    TRF_FACES_BACK = 2,
} trf_faces;

/** Whether a query may find this triangle. It is asked in no set order, by a scheduler too. */
typedef bool trf_triangle_test(uint32_t triangle, void *user);

/** What a query may find; NULL stands for all. Start from trf_bvh_filter_default(). */
typedef struct trf_bvh_filter {
    uint32_t struct_size;
    trf_faces faces;           /**< Rays only; both. */
    float min_t;               /**< Rays only: the least t that counts; 0. */
    float max_t;               /**< Rays only: the greatest; INFINITY. */
    trf_triangle_test *accept; /**< NULL for every triangle. */
    void *user;
} trf_bvh_filter;

/** Sets the first `struct_size` bytes of `filter` to the defaults. */
TRF_API void trf_bvh_filter_init(trf_bvh_filter *filter, uint32_t struct_size);

/** The filter that lets all through. */
static inline trf_bvh_filter trf_bvh_filter_default(void)
{
    trf_bvh_filter filter;
    trf_bvh_filter_init(&filter, sizeof filter);
    return filter;
}

TRF_END_DECLS

#endif
