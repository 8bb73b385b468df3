/**
 * @file Vertex data: named attributes, indices, groups and a draw range.
 *
 * A geometry has a fixed number of vertices, and each attribute has one to four floats for each.
 * To draw a number that varies, make it large enough and set the draw range. An "element" is an
 * index or, where there are no indices, a vertex.
 */
#ifndef TRF_GEOMETRY_GEOMETRY_H
#define TRF_GEOMETRY_GEOMETRY_H

#include <trefoil/base.h>
#include <trefoil/math.h>

TRF_BEGIN_DECLS

#define TRF_MAX_VERTICES (1U << 27) /**< In one geometry. */
#define TRF_MAX_INDICES  (1U << 29) /**< Likewise. */

/** As a count: all that there is, however that changes. */
#define TRF_ALL UINT32_MAX

/* The attributes that the engine reads, with the number of components that each must have. */
#define TRF_ATTRIBUTE_POSITION "position" /**< 3. Every geometry has it. */
#define TRF_ATTRIBUTE_NORMAL   "normal"   /**< 3. Without it, faces are shaded flat. */
#define TRF_ATTRIBUTE_TANGENT  "tangent"  /**< 4; the last is the bitangent's sign. */
#define TRF_ATTRIBUTE_UV       "uv"       /**< 2. More sets are "uv1", "uv2" and "uv3". */
#define TRF_ATTRIBUTE_COLOR    "color"    /**< 3 or 4; linear. */
/** 4 joint numbers. Any number of sets may follow: "skinIndex1", "skinIndex2" and so on. */
#define TRF_ATTRIBUTE_SKIN_INDEX "skinIndex"
/** 4 weights, in sets as above. A vertex's weights should sum to 1 over all sets. */
#define TRF_ATTRIBUTE_SKIN_WEIGHT "skinWeight"

/** A counted resource. Zero is null. */
typedef struct trf_geometry {
    uint64_t id;
} trf_geometry;

/** How indices are given. The GPU gets 16-bit ones whenever the vertex count allows. */
typedef enum trf_index_type {
    TRF_INDEX_UINT32 = 0,
    TRF_INDEX_UINT16 = 1,
} trf_index_type;

/** A run of elements. */
typedef struct trf_range {
    uint32_t first;
    uint32_t count; /**< May reach past the end, as TRF_ALL does. */
} trf_range;

/** A run of elements that a mesh with several materials draws with one of them. */
typedef struct trf_group {
    uint32_t first;
    uint32_t count; /**< May reach past the end, as TRF_ALL does. */
    uint32_t material_index;
} trf_group;

/** The common attributes, all copied. Start from trf_geometry_desc_default(). */
typedef struct trf_geometry_desc {
    uint32_t struct_size;
    uint32_t vertex_count; /**< Up to TRF_MAX_VERTICES. */
    uint32_t index_count;  /**< Up to TRF_MAX_INDICES. */
    trf_index_type index_type;
    const void *indices;    /**< NULL to draw the vertices in order. */
    const float *positions; /**< 3 a vertex; NULL for zeros. */
    const float *normals;   /**< 3 a vertex, or NULL. */
    const float *uvs;       /**< 2 a vertex, or NULL. */
    const float *colors;    /**< 3 a vertex, or NULL. */
} trf_geometry_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_geometry_desc_init(trf_geometry_desc *desc, uint32_t struct_size);

/** A geometry with no vertices. */
static inline trf_geometry_desc trf_geometry_desc_default(void)
{
    trf_geometry_desc desc;
    trf_geometry_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a geometry. Release it with trf_geometry_release().
 *
 * @param[out] out_geometry Null on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT for an index with no vertex, TRF_ERROR_LIMIT for too many.
 */
TRF_API trf_result trf_geometry_create(trf_context *ctx, const trf_geometry_desc *desc,
                                       trf_geometry *out_geometry);

/** Creates a copy. The two share their vertex data until either is changed. */
TRF_API trf_result trf_geometry_clone(trf_context *ctx, trf_geometry geometry,
                                      trf_geometry *out_geometry);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_geometry_retain(trf_context *ctx, trf_geometry geometry);

/** Gives up a reference. A geometry lives while anything uses it. Null is ignored. */
TRF_API void trf_geometry_release(trf_context *ctx, trf_geometry geometry);

/** Whether the handle names a live geometry. */
TRF_API bool trf_geometry_is_valid(const trf_context *ctx, trf_geometry geometry);

/** Sets the name, which is copied. */
TRF_API trf_result trf_geometry_set_name(trf_context *ctx, trf_geometry geometry, const char *name);

/** The name, or "". */
TRF_API const char *trf_geometry_get_name(const trf_context *ctx, trf_geometry geometry);

/** The number of vertices, or 0. */
TRF_API uint32_t trf_geometry_get_vertex_count(const trf_context *ctx, trf_geometry geometry);

/**
 * Adds or replaces an attribute.
 *
 * @param components 1 to 4, or as the TRF_ATTRIBUTE_ names demand.
 * @param values `components` floats for each vertex, copied; NULL for zeros.
 */
TRF_API trf_result trf_geometry_set_attribute(trf_context *ctx, trf_geometry geometry,
                                              const char *name, uint32_t components,
                                              const float *values);

/** Removes an attribute other than the position. TRF_ERROR_NOT_FOUND if there is none such. */
TRF_API trf_result trf_geometry_remove_attribute(trf_context *ctx, trf_geometry geometry,
                                                 const char *name);

/**
 * The values of an attribute, valid until the geometry changes; NULL if there is none such.
 *
 * @param[out] out_components Floats to a vertex, or 0; may be NULL.
 */
TRF_API const float *trf_geometry_get_attribute(const trf_context *ctx, trf_geometry geometry,
                                                const char *name, uint32_t *out_components);

/** The name of the attribute at `index`, counting from 0; NULL past the last. */
TRF_API const char *trf_geometry_get_attribute_name(const trf_context *ctx, trf_geometry geometry,
                                                    uint32_t index);

/**
 * Overwrites an attribute for `count` vertices from `first` on. Only the part around them goes to
 * the GPU again, and only the first update allocates, so this suits every frame.
 */
TRF_API trf_result trf_geometry_update_attribute(trf_context *ctx, trf_geometry geometry,
                                                 const char *name, uint32_t first, uint32_t count,
                                                 const float *values);

/**
 * As trf_geometry_update_attribute(), but without the copy: gives the values of vertex `first`
 * onwards, to be changed before the geometry is next used.
 *
 * @param[out] out_values NULL on failure.
 */
TRF_API trf_result trf_geometry_edit_attribute(trf_context *ctx, trf_geometry geometry,
                                               const char *name, uint32_t first, uint32_t count,
                                               float **out_values);

/** Replaces the indices by a copy of these, each below the vertex count; NULL for none. */
TRF_API trf_result trf_geometry_set_indices(trf_context *ctx, trf_geometry geometry,
                                            trf_index_type type, uint32_t count,
                                            const void *indices);

/** Overwrites `count` indices from `first` on, as cheaply as an attribute. */
TRF_API trf_result trf_geometry_update_indices(trf_context *ctx, trf_geometry geometry,
                                               trf_index_type type, uint32_t first, uint32_t count,
                                               const void *indices);

/**
 * The indices, valid until the geometry changes; NULL if there are none.
 *
 * @param[out] out_count May be NULL.
 */
TRF_API const uint32_t *trf_geometry_get_indices(const trf_context *ctx, trf_geometry geometry,
                                                 uint32_t *out_count);

/** Replaces the groups by a copy of these. */
TRF_API trf_result trf_geometry_set_groups(trf_context *ctx, trf_geometry geometry, uint32_t count,
                                           const trf_group *groups);

/**
 * The groups, valid until they are set again; NULL if there are none.
 *
 * @param[out] out_count May be NULL.
 */
TRF_API const trf_group *trf_geometry_get_groups(const trf_context *ctx, trf_geometry geometry,
                                                 uint32_t *out_count);

/** Draws only these elements. The default is {0, TRF_ALL}. */
TRF_API trf_result trf_geometry_set_draw_range(trf_context *ctx, trf_geometry geometry,
                                               trf_range range);

/** The draw range as it was set, or an empty one. */
TRF_API trf_range trf_geometry_get_draw_range(const trf_context *ctx, trf_geometry geometry);

/**
 * Sets each vertex's normal from the triangles that use it, weighted by their areas; so faces are
 * smooth where they share vertices and flat where they do not. A vertex with no such triangle gets
 * +Y. Once there are normals, this allocates as an update does.
 */
TRF_API trf_result trf_geometry_compute_normals(trf_context *ctx, trf_geometry geometry);

/** The box around all finite positions, without morphs. Always current; may be empty. */
TRF_API trf_box3 trf_geometry_get_bounding_box(const trf_context *ctx, trf_geometry geometry);

/** The least sphere around them that has the box's centre. Its radius is -1 if there are none. */
TRF_API trf_sphere trf_geometry_get_bounding_sphere(const trf_context *ctx, trf_geometry geometry);

TRF_END_DECLS

#endif
