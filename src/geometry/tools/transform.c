/* The result is built beside the geometry and then moved into it, so that a failure changes
 * nothing. */
#include <trefoil/geometry/tools.h>

#include "geometry/finite.h"
#include "geometry/tools/channels.h"
#include "math/wide.h"

typedef struct basis {
    wide3 x, y, z;
} basis;

typedef struct transformer {
    const trf_allocator *allocator;
    const trf_geometry_data *source;
    basis linear;
    basis
        for_normals; /* the inverse transpose but for its scale; it exists for flat matrices too */
    wide3 translation;
    bool mirrors;
    bool reverses_vertices;
    bool overflowed;
} transformer;

static wide3 apply(const basis *by, trf_vec3 v)
{
    return wide_add_scaled(wide_add_scaled(wide_scale(by->x, v.x), by->y, v.y), by->z, v.z);
}

static void move_points(const transformer *job, trf_vec3 *points, wide3 translation)
{
    for (uint32_t i = 0; i < job->source->vertex_count; i++) {
        points[i] = narrow(wide_add_scaled(apply(&job->linear, points[i]), translation, 1));
    }
}

/* Offsets are scaled as their normal is, which keeps the direction of every blend of the two. */
static void turn_normals(const transformer *job, trf_vec3 *values)
{
    const trf_vec3 *normals =
        (const trf_vec3 *)trf_geometry_values(job->source, TRF_ATTRIBUTE_NORMAL);
    for (uint32_t i = 0; i < job->source->vertex_count; i++) {
        double length = wide_length(apply(&job->for_normals, normals[i]));
        if (length > 0) {
            values[i] = narrow(wide_scale(apply(&job->for_normals, values[i]), 1 / length));
        }
    }
}

static void turn_tangents(const transformer *job, trf_vec4 *tangents)
{
    for (trf_vec4 *tangent = tangents; tangent < tangents + job->source->vertex_count; tangent++) {
        wide3 turned = apply(&job->linear, (trf_vec3){tangent->x, tangent->y, tangent->z});
        if (wide_square(turned) > 0) {
            trf_vec3 unit = narrow(wide_normalize(turned));
            *tangent = (trf_vec4){unit.x, unit.y, unit.z, job->mirrors ? -tangent->w : tangent->w};
        }
    }
}

/* Swaps the second and third of each three elements, of up to 16 bytes each. */
static void reverse_triangles(trf_blob *elements, size_t size)
{
    unsigned char spare[16];
    for (size_t first = 0; first + 3 * size <= elements->size; first += 3 * size) {
        unsigned char *second = elements->bytes + first + size;
        memcpy(spare, second, size);
        memcpy(second, second + size, size);
        memcpy(second + size, spare, size);
    }
}

static bool is_finite(trf_blob *values)
{
    return trf_floats_are_finite(trf_blob_data(values), values->size / sizeof(float));
}

static bool transform_channel(void *user, trf_channel channel, trf_blob **out_values)
{
    transformer *job = user;
    trf_blob *original = trf_channel_values(job->source, channel);
    bool is_position = strcmp(channel.name, TRF_ATTRIBUTE_POSITION) == 0;
    bool is_normal = strcmp(channel.name, TRF_ATTRIBUTE_NORMAL) == 0;
    bool is_tangent = strcmp(channel.name, TRF_ATTRIBUTE_TANGENT) == 0;
    if (!original || !(is_position || is_normal || is_tangent || job->reverses_vertices)) {
        *out_values = trf_blob_retain(original);
        return true;
    }
    *out_values = trf_blob_create(job->allocator, original->bytes, original->size, 1);
    void *values = trf_blob_data(*out_values);
    if (!values) {
        return false;
    }
    if (is_position) {
        move_points(job, values, channel.target == TRF_NO_TARGET ? job->translation : (wide3){0});
    } else if (is_normal) {
        turn_normals(job, values);
    } else if (is_tangent) {
        turn_tangents(job, values);
    }
    if (job->reverses_vertices) {
        reverse_triangles(*out_values, channel.components * sizeof(float));
    }
    job->overflowed |= !is_finite(*out_values) && is_finite(original);
    return true;
}

static transformer prepare(trf_context *ctx, const trf_geometry_data *source,
                           const trf_mat4 *matrix)
{
    basis linear = {wide_column(matrix, 0), wide_column(matrix, 1), wide_column(matrix, 2)};
    bool mirrors = wide_dot(linear.x, wide_cross(linear.y, linear.z)) < 0;
    double sign = mirrors ? -1 : 1;
    return (transformer){
        .allocator = &ctx->allocator,
        .source = source,
        .linear = linear,
        .for_normals = {wide_scale(wide_cross(linear.y, linear.z), sign),
                        wide_scale(wide_cross(linear.z, linear.x), sign),
                        wide_scale(wide_cross(linear.x, linear.y), sign)},
        .translation = wide_column(matrix, 3),
        .mirrors = mirrors,
    };
}

/* Cannot fail: `data` has all of these attributes already. `result` gets its old morph targets. */
static void adopt(trf_context *ctx, trf_geometry_data *data, trf_geometry_data *result)
{
    for (uint32_t i = 0; i < result->attributes.count; i++) {
        const trf_attribute *changed = &result->attributes.items[i];
        if (changed->values.blob != data->attributes.items[i].values.blob) {
            trf_geometry_share_attribute(ctx, data, changed->name, changed->components,
                                         changed->values.blob);
        }
    }
    for (uint32_t i = 0; i < result->morph_targets.count; i++) {
        trf_morph_target old = data->morph_targets.items[i];
        data->morph_targets.items[i] = result->morph_targets.items[i];
        result->morph_targets.items[i] = old;
        data->deformation_changed_at = trf_geometry_touch_addition(data);
    }
    if (result->indices.blob) {
        trf_geometry_share_indices(ctx, data, result->indices.blob);
    }
}

static bool add_reversed_indices(trf_context *ctx, trf_geometry_data *result,
                                 const trf_geometry_data *source)
{
    uint32_t *indices = trf_geometry_new_indices(ctx, result, source->index_count);
    if (indices) {
        memcpy(indices, source->indices.blob->bytes, source->indices.blob->size);
        reverse_triangles(result->indices.blob, sizeof *indices);
    }
    return indices != NULL;
}

static trf_result transform(trf_context *ctx, trf_geometry geometry, const trf_mat4 *matrix,
                            bool is_triangles)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    // An inverse that was worked out in floats may miss the 1 by a little.
    const float *m = matrix->m;
    if (!trf_mat4_is_finite(*matrix) || m[3] != 0 || m[7] != 0 || m[11] != 0 ||
        fabsf(m[15] - 1) > 1e-5f) {
        return trf_fail_argument(ctx, "transform: the matrix must be finite, with no perspective");
    }
    transformer job = prepare(ctx, data, matrix);
    bool reverses_indices = is_triangles && job.mirrors && data->indices.blob;
    job.reverses_vertices = is_triangles && job.mirrors && !data->indices.blob;
    trf_geometry_data *result =
        trf_geometry_derive(ctx, data, data->vertex_count, transform_channel, &job);
    trf_result outcome = TRF_OK;
    if (!result || (reverses_indices && !add_reversed_indices(ctx, result, data))) {
        outcome = trf_fail_memory(ctx);
    } else if (job.overflowed) {
        outcome = trf_fail_argument(ctx, "transform: the result is too large for floats to hold");
    } else {
        adopt(ctx, data, result);
    }
    trf_geometry_release(ctx, (trf_geometry){trf_resource_id(result)});
    return outcome;
}

trf_result trf_geometry_transform(trf_context *ctx, trf_geometry geometry, trf_mat4 matrix)
{
    return transform(ctx, geometry, &matrix, true);
}

trf_result trf_geometry_transform_vertices(trf_context *ctx, trf_geometry geometry, trf_mat4 matrix)
{
    return transform(ctx, geometry, &matrix, false);
}

trf_result trf_geometry_center(trf_context *ctx, trf_geometry geometry)
{
    trf_vec3 center = trf_box3_center(trf_geometry_get_bounding_box(ctx, geometry));
    trf_mat4 matrix = trf_mat4_identity();
    matrix.m[12] = -center.x;
    matrix.m[13] = -center.y;
    matrix.m[14] = -center.z;
    return transform(ctx, geometry, &matrix, false);
}
