/* The inside of a geometry, for generators, loaders and all that draws or queries one. */
#ifndef TRF_SRC_GEOMETRY_GEOMETRY_H
#define TRF_SRC_GEOMETRY_GEOMETRY_H

#include <trefoil/geometry/geometry.h>

#include "base/resource.h"
#include "geometry/buffer.h"

typedef struct trf_attribute {
    char *name;
    uint32_t components;
    trf_buffer values; /* floats */
} trf_attribute;

/* Offsets; any of the blobs may be NULL. */
typedef struct trf_morph_target {
    char *name;
    trf_blob *positions;
    trf_blob *normals;
    trf_blob *colors;
    uint32_t color_components;
    trf_box3 reach; /* around the position offsets, and zero */
} trf_morph_target;

/* What culling needs, worked out from the attributes by trf_geometry_refresh_extent(). */
typedef struct trf_geometry_extent {
    bool current;
    bool weights_sum_to_one;
    trf_box3 box;
    /* For each joint up to the last with any weight, the box around the vertices that it moves. */
    TRF_ARRAY(trf_box3) joint_boxes;
} trf_geometry_extent;

typedef struct trf_geometry_data {
    trf_resource resource;
    uint32_t vertex_count;
    uint32_t index_count;
    TRF_ARRAY(trf_attribute) attributes; /* the position first */
    trf_buffer indices;                  /* uint32_t; no blob if there are none */
    TRF_ARRAY(trf_group) groups;
    trf_range draw_range;
    TRF_ARRAY(trf_morph_target) morph_targets;
    uint64_t deformation_changed_at; /* the morph targets or the skin attributes */
    /* How a generator made it. Held until the positions, normals, uvs or indices change. */
    trf_resource *recipe;
    trf_geometry_extent extent;
} trf_geometry_data;

/* One set of four joints and weights for each vertex. */
typedef struct trf_skin_set {
    const float *joints;
    const float *weights;
} trf_skin_set;

extern const trf_resource_type trf_geometry_type;

static inline trf_geometry_data *trf_geometry_find(const trf_context *ctx, trf_geometry geometry)
{
    return trf_resource_find(ctx, &trf_geometry_type, geometry.id);
}

static inline trf_geometry_data *trf_geometry_require(trf_context *ctx, trf_geometry geometry)
{
    return trf_resource_require(ctx, &trf_geometry_type, geometry.id);
}

static inline const trf_vec3 *trf_geometry_positions(const trf_geometry_data *data)
{
    return (const trf_vec3 *)data->attributes.items[0].values.blob->bytes;
}

static inline uint32_t trf_geometry_element_count(const trf_geometry_data *data)
{
    return data->indices.blob ? data->index_count : data->vertex_count;
}

/*
 * Building without copies or checks. trf_geometry_new() gives one reference and no attributes, and
 * the first to be added must be the position. The arrays are unset. All return NULL or false when
 * out of memory; the caller then releases the geometry.
 */
trf_geometry_data *trf_geometry_new(trf_context *ctx, uint32_t vertex_count);
float *trf_geometry_new_attribute(trf_context *ctx, trf_geometry_data *data, const char *name,
                                  uint32_t components);
uint32_t *trf_geometry_new_indices(trf_context *ctx, trf_geometry_data *data, uint32_t count);

/* The same with arrays that others hold too, as the primitives of a file may. */
bool trf_geometry_share_attribute(trf_context *ctx, trf_geometry_data *data, const char *name,
                                  uint32_t components, trf_blob *values);
void trf_geometry_share_indices(trf_context *ctx, trf_geometry_data *data, trf_blob *indices);
/* Copies the name, holds the blobs and works out `reach`. */
bool trf_geometry_share_morph_target(trf_context *ctx, trf_geometry_data *data,
                                     const trf_morph_target *target);

/* Notes a change to what generators make, which ends the recipe, and returns the new version. */
uint64_t trf_geometry_touch(trf_context *ctx, trf_geometry_data *data);

/* The same for morph targets and for attributes that no generator makes. The recipe stays. */
static inline uint64_t trf_geometry_touch_addition(trf_geometry_data *data)
{
    return ++data->resource.version;
}

/* NULL where there is no such attribute. */
trf_attribute *trf_geometry_find_attribute(const trf_geometry_data *data, const char *name);
const float *trf_geometry_values(const trf_geometry_data *data, const char *name);

/* Set 0, 1 and so on; false where it lacks joints or weights. */
bool trf_geometry_find_skin_set(const trf_geometry_data *data, uint32_t number, trf_skin_set *set);

/* What is left of a run of elements within the draw range and the elements that exist. */
trf_range trf_geometry_clip_range(const trf_geometry_data *data, uint32_t first, uint32_t count);

/* Makes `extent` current. False when out of memory. */
bool trf_geometry_refresh_extent(trf_context *ctx, trf_geometry_data *data);

/* The box around those of the points that are finite. */
trf_box3 trf_box_of_finite_points(const trf_vec3 *points, uint32_t count);

#endif
