/* A geometry's life, its groups and its draw range. */
#include "geometry/geometry.h"

static void destroy_geometry(trf_context *ctx, void *resource)
{
    trf_geometry_data *data = resource;
    const trf_allocator *allocator = &ctx->allocator;
    for (uint32_t i = 0; i < data->attributes.count; i++) {
        trf_free(allocator, data->attributes.items[i].name);
        trf_buffer_replace(allocator, &data->attributes.items[i].values, NULL, 0);
    }
    for (uint32_t i = 0; i < data->morph_targets.count; i++) {
        trf_morph_target *target = &data->morph_targets.items[i];
        trf_free(allocator, target->name);
        trf_blob_release(target->positions);
        trf_blob_release(target->normals);
        trf_blob_release(target->colors);
    }
    trf_buffer_replace(allocator, &data->indices, NULL, 0);
    trf_free(allocator, data->attributes.items);
    trf_free(allocator, data->morph_targets.items);
    trf_free(allocator, data->groups.items);
    trf_free(allocator, data->extent.joint_boxes.items);
    trf_resource_drop(ctx, data->recipe);
}

static bool copy_groups(trf_context *ctx, trf_geometry_data *data, uint32_t count,
                        const trf_group *groups)
{
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &data->groups, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        data->groups.items[i] = groups[i];
    }
    data->groups.count = count;
    return true;
}

static bool copy_geometry(const trf_import *import, const void *original, void *resource)
{
    const trf_geometry_data *source = original;
    trf_geometry_data *copy = resource;
    trf_context *ctx = import->to;
    copy->vertex_count = source->vertex_count;
    copy->draw_range = source->draw_range;
    trf_geometry_share_indices(ctx, copy, source->indices.blob);
    bool copied = copy_groups(ctx, copy, source->groups.count, source->groups.items);
    for (uint32_t i = 0; copied && i < source->attributes.count; i++) {
        const trf_attribute *attribute = &source->attributes.items[i];
        copied = trf_geometry_share_attribute(ctx, copy, attribute->name, attribute->components,
                                              attribute->values.blob);
    }
    for (uint32_t i = 0; copied && i < source->morph_targets.count; i++) {
        copied = trf_geometry_share_morph_target(ctx, copy, &source->morph_targets.items[i]);
    }
    if (copied && source->recipe) {
        copy->recipe = trf_import_hold(import, source->recipe);
        copied = copy->recipe != NULL;
    }
    return copied;
}

const trf_resource_type trf_geometry_type = {
    .noun = "geometry",
    .size = sizeof(trf_geometry_data),
    .destroy = destroy_geometry,
    .copy = copy_geometry,
};

trf_geometry_data *trf_geometry_new(trf_context *ctx, uint32_t vertex_count)
{
    trf_geometry_data *data = trf_resource_create(ctx, &trf_geometry_type);
    if (data) {
        data->vertex_count = vertex_count;
        data->draw_range = (trf_range){0, TRF_ALL};
    }
    return data;
}

uint64_t trf_geometry_touch(trf_context *ctx, trf_geometry_data *data)
{
    trf_resource_drop(ctx, data->recipe);
    data->recipe = NULL;
    return trf_geometry_touch_addition(data);
}

void trf_geometry_desc_init(trf_geometry_desc *desc, uint32_t struct_size)
{
    static const trf_geometry_desc defaults = {0};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result fill(trf_context *ctx, trf_geometry geometry, const trf_geometry_desc *desc)
{
    TRF_TRY(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 3, desc->positions));
    if (desc->normals) {
        TRF_TRY(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_NORMAL, 3, desc->normals));
    }
    if (desc->uvs) {
        TRF_TRY(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, 2, desc->uvs));
    }
    if (desc->colors) {
        TRF_TRY(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 3, desc->colors));
    }
    return trf_geometry_set_indices(ctx, geometry, desc->index_type, desc->index_count,
                                    desc->indices);
}

trf_result trf_geometry_create(trf_context *ctx, const trf_geometry_desc *desc,
                               trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    trf_geometry_desc content = trf_geometry_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof content, &content));
    if (content.vertex_count > TRF_MAX_VERTICES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "geometry: %u vertices, past the limit of %u",
                        content.vertex_count, TRF_MAX_VERTICES);
    }
    trf_geometry geometry = {trf_resource_id(trf_geometry_new(ctx, content.vertex_count))};
    trf_result result = geometry.id ? fill(ctx, geometry, &content) : trf_fail_memory(ctx);
    if (result != TRF_OK) {
        trf_geometry_release(ctx, geometry);
        return result;
    }
    *out_geometry = geometry;
    return TRF_OK;
}

trf_result trf_geometry_clone(trf_context *ctx, trf_geometry geometry, trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    return trf_resource_clone(ctx, &trf_geometry_type, geometry.id, &out_geometry->id);
}

trf_result trf_geometry_retain(trf_context *ctx, trf_geometry geometry)
{
    return trf_resource_retain(ctx, &trf_geometry_type, geometry.id);
}

void trf_geometry_release(trf_context *ctx, trf_geometry geometry)
{
    trf_resource_release(ctx, &trf_geometry_type, geometry.id);
}

bool trf_geometry_is_valid(const trf_context *ctx, trf_geometry geometry)
{
    return trf_geometry_find(ctx, geometry) != NULL;
}

trf_result trf_geometry_set_name(trf_context *ctx, trf_geometry geometry, const char *name)
{
    return trf_resource_set_name(ctx, &trf_geometry_type, geometry.id, name);
}

const char *trf_geometry_get_name(const trf_context *ctx, trf_geometry geometry)
{
    return trf_resource_get_name(ctx, &trf_geometry_type, geometry.id);
}

uint32_t trf_geometry_get_vertex_count(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data ? data->vertex_count : 0;
}

trf_result trf_geometry_set_groups(trf_context *ctx, trf_geometry geometry, uint32_t count,
                                   const trf_group *groups)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (count && !groups) {
        return trf_fail_argument(ctx, "geometry: the groups are NULL");
    }
    if (!copy_groups(ctx, data, count, groups)) {
        return trf_fail_memory(ctx);
    }
    data->resource.version++;
    return TRF_OK;
}

const trf_group *trf_geometry_get_groups(const trf_context *ctx, trf_geometry geometry,
                                         uint32_t *out_count)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    uint32_t count = data ? data->groups.count : 0;
    if (out_count) {
        *out_count = count;
    }
    return count ? data->groups.items : NULL;
}

trf_result trf_geometry_set_draw_range(trf_context *ctx, trf_geometry geometry, trf_range range)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    data->draw_range = range;
    data->resource.version++;
    return TRF_OK;
}

trf_range trf_geometry_get_draw_range(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data ? data->draw_range : (trf_range){0, 0};
}

trf_range trf_geometry_clip_range(const trf_geometry_data *data, uint32_t first, uint32_t count)
{
    uint64_t end = TRF_MIN((uint64_t)first + count, trf_geometry_element_count(data));
    end = TRF_MIN(end, (uint64_t)data->draw_range.first + data->draw_range.count);
    first = TRF_MAX(first, data->draw_range.first);
    return first < end ? (trf_range){first, (uint32_t)end - first} : (trf_range){0, 0};
}
