/**
 * @file Picking: what a ray or a pixel meets among the meshes of a subtree, as they are drawn:
 * morphed, skinned and instanced, without hidden nodes and hidden materials.
 *
 * A picker keeps a tree for each geometry, shared by all that draw it unbent, and one tree over
 * them all. There are two ways to ask it:
 *
 * - trf_picker_pick() and trf_picker_pick_pixel() see the scene as it is now. Each looks over every
 *   node, but builds or refits only the trees that its ray comes near. They suit a pointer.
 * - trf_picker_prepare() readies all trees. The casts then answer for that moment, write and
 *   allocate nothing, and may overlap each other. They suit many rays.
 *
 * Directions need not be of unit length. Of hits at one distance, the least gap wins, and then the
 * lowest node id, instance and face, so results do not depend on the thread count.
 */
#ifndef TRF_QUERY_PICK_H
#define TRF_QUERY_PICK_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** A picker, owned by its context. Zero is null. */
typedef struct trf_picker {
    uint64_t id;
} trf_picker;

/** Where a ray meets a mesh. A miss has a null node, a distance of INFINITY, and zeros. */
typedef struct trf_pick_hit {
    trf_node node;
    uint32_t instance;       /**< 0 unless the mesh is instanced. */
    uint32_t face;           /**< Which of the geometry's triangles, segments or points. */
    uint32_t material_index; /**< 0 unless the mesh draws by groups. */
    float distance;          /**< Along the ray, in the world's units. */
    float gap;               /**< How far the ray passes from a line or a point; 0 on a face. */
    trf_vec3 point;          /**< In the world, on the triangle, line or point. */
    trf_vec3 normal;         /**< Of the face's front, of unit length; zero on lines and points. */
    trf_vec2 uv;             /**< Zero if the geometry has none. */
    uint32_t vertices[3];    /**< The corners. A line or a point repeats its last. */
    trf_vec3 weights;        /**< Of those vertices, to interpolate any attribute; they sum to 1. */
    bool back;               /**< Whether the ray came from behind the face. */
} trf_pick_hit;

/** Whether a hit counts. It is asked in no set order, by the context's scheduler too. */
typedef bool trf_pick_test(const trf_pick_hit *hit, void *user);

/** What a ray may find; NULL stands for the defaults. Start from trf_pick_filter_default(). */
typedef struct trf_pick_filter {
    uint32_t struct_size;
    uint32_t layers;       /**< A mesh must be in one of these; all. */
    float min_distance;    /**< 0. */
    float max_distance;    /**< INFINITY. */
    float threshold;       /**< How near a line or a point the ray must pass, in the world; 0. */
    float pixel_threshold; /**< What trf_picker_pick_pixel() adds to that, in pixels; 4. */
    bool both_sides;       /**< Faces count whatever their material's side; false. */
    bool only_faces;       /**< Lines, points and sprites never count; false. */
    trf_node camera;       /**< What sprites face. Without one (the default) they are not hit. */
    trf_pick_test *accept; /**< NULL for every hit. */
    void *user;
} trf_pick_filter;

/** Sets the first `struct_size` bytes of `filter` to the defaults. */
TRF_API void trf_pick_filter_init(trf_pick_filter *filter, uint32_t struct_size);

/** The default filter. */
static inline trf_pick_filter trf_pick_filter_default(void)
{
    trf_pick_filter filter;
    trf_pick_filter_init(&filter, sizeof filter);
    return filter;
}

/**
 * Creates a picker for the subtree of `root`, whatever that comes to hold. It builds nothing yet,
 * keeps nothing alive, and finds nothing once the root is destroyed.
 *
 * @param[out] out_picker Null on failure.
 */
TRF_API trf_result trf_picker_create(trf_context *ctx, trf_node root, trf_picker *out_picker);

/** Frees a picker and its trees. Null is ignored. */
TRF_API void trf_picker_destroy(trf_context *ctx, trf_picker picker);

/** Whether the handle names a live picker. */
TRF_API bool trf_picker_is_valid(const trf_context *ctx, trf_picker picker);

/**
 * Finds the nearest hit in the scene as it is now. A miss is no failure.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for a ray that is not finite or has no direction, or a bad
 *         filter.
 */
TRF_API trf_result trf_picker_pick(trf_context *ctx, trf_picker picker, trf_ray ray,
                                   const trf_pick_filter *filter, trf_pick_hit *out_hit);

/**
 * The same through a point of a viewport of `size` pixels, as in trf_camera_get_pixel_ray(). It
 * finds only what the camera shows: in its layers, and between its near and far planes. Sprites
 * face this camera. Where the near plane is behind the camera, distances start there.
 */
TRF_API trf_result trf_picker_pick_pixel(trf_context *ctx, trf_picker picker, trf_node camera,
                                         trf_vec2 pixel, trf_vec2 size,
                                         const trf_pick_filter *filter, trf_pick_hit *out_hit);

/**
 * Readies a picker for casts against the scene as it is now, through the context's scheduler. It
 * warns once of triangles that have no area or are not finite. Call it again after the scene
 * changes: until then casts are safe and see the old scene, but with today's indices and uvs. After
 * a failure, or a pick that saw a change, they may miss what was not readied.
 */
TRF_API trf_result trf_picker_prepare(trf_context *ctx, trf_picker picker);

/**
 * Finds the nearest hit, and returns whether there is one. A bad picker, ray or filter misses.
 *
 * @param[out] out_hit May be NULL.
 */
TRF_API bool trf_picker_cast_ray(const trf_context *ctx, trf_picker picker, trf_ray ray,
                                 const trf_pick_filter *filter, trf_pick_hit *out_hit);

/** Whether the ray hits anything. It stops at the first hit that it finds. */
TRF_API bool trf_picker_cast_ray_any(const trf_context *ctx, trf_picker picker, trf_ray ray,
                                     const trf_pick_filter *filter);

/**
 * Finds the nearest `capacity` hits, in order, and returns how many it found. Faces of one instance
 * that are hit at one distance from one side, as at a shared edge, give one hit.
 */
TRF_API uint32_t trf_picker_cast_ray_all(const trf_context *ctx, trf_picker picker, trf_ray ray,
                                         const trf_pick_filter *filter, uint32_t capacity,
                                         trf_pick_hit *out_hits);

/**
 * trf_picker_cast_ray() for each of `count` rays, through the context's scheduler.
 *
 * @return TRF_ERROR_INVALID_HANDLE for a bad picker, TRF_ERROR_INVALID_ARGUMENT for a missing array
 *         or a bad filter.
 */
TRF_API trf_result trf_picker_cast_rays(const trf_context *ctx, trf_picker picker, uint32_t count,
                                        const trf_ray *rays, const trf_pick_filter *filter,
                                        trf_pick_hit *out_hits);

TRF_END_DECLS

#endif
