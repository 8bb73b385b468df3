#include "geometry/geometry.h"

#include <stdio.h>
#include <string.h>

/* Whether `name` is `stem` alone or followed by the number of a set. */
static bool is_set_of(const char *name, const char *stem)
{
    size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 &&
           name[length + strspn(name + length, "0123456789")] == '\0';
}

static bool is_skin_attribute(const char *name)
{
    return is_set_of(name, TRF_ATTRIBUTE_SKIN_INDEX) || is_set_of(name, TRF_ATTRIBUTE_SKIN_WEIGHT);
}

static bool components_suit(const char *name, uint32_t components)
{
    if (strcmp(name, TRF_ATTRIBUTE_POSITION) == 0 || strcmp(name, TRF_ATTRIBUTE_NORMAL) == 0) {
        return components == 3;
    }
    if (strcmp(name, TRF_ATTRIBUTE_TANGENT) == 0 || is_skin_attribute(name)) {
        return components == 4;
    }
    if (strcmp(name, TRF_ATTRIBUTE_COLOR) == 0) {
        return components == 3 || components == 4;
    }
    return is_set_of(name, TRF_ATTRIBUTE_UV) ? components == 2 : components >= 1 && components <= 4;
}

static bool is_made_by_generators(const char *name)
{
    return strcmp(name, TRF_ATTRIBUTE_POSITION) == 0 || strcmp(name, TRF_ATTRIBUTE_NORMAL) == 0 ||
           strcmp(name, TRF_ATTRIBUTE_UV) == 0;
}

/* Notes a change to one attribute, and returns the new version. */
static uint64_t touch_attribute(trf_context *ctx, trf_geometry_data *data, const char *name)
{
    uint64_t version = is_made_by_generators(name) ? trf_geometry_touch(ctx, data)
                                                   : trf_geometry_touch_addition(data);
    bool skin = is_skin_attribute(name);
    if (skin) {
        data->deformation_changed_at = version;
    }
    if (skin || strcmp(name, TRF_ATTRIBUTE_POSITION) == 0) {
        data->extent.current = false;
    }
    return version;
}

trf_attribute *trf_geometry_find_attribute(const trf_geometry_data *data, const char *name)
{
    for (uint32_t i = 0; name && i < data->attributes.count; i++) {
        if (strcmp(data->attributes.items[i].name, name) == 0) {
            return &data->attributes.items[i];
        }
    }
    return NULL;
}

const float *trf_geometry_values(const trf_geometry_data *data, const char *name)
{
    const trf_attribute *attribute = trf_geometry_find_attribute(data, name);
    return attribute ? trf_blob_data(attribute->values.blob) : NULL;
}

bool trf_geometry_find_skin_set(const trf_geometry_data *data, uint32_t number, trf_skin_set *set)
{
    char joints[32];
    char weights[32];
    // A precision of zero prints nothing for 0, which is how the first set is named.
    snprintf(joints, sizeof joints, TRF_ATTRIBUTE_SKIN_INDEX "%.0u", number);
    snprintf(weights, sizeof weights, TRF_ATTRIBUTE_SKIN_WEIGHT "%.0u", number);
    *set = (trf_skin_set){trf_geometry_values(data, joints), trf_geometry_values(data, weights)};
    return set->joints && set->weights;
}

static trf_attribute *append_attribute(trf_context *ctx, trf_geometry_data *data, const char *name)
{
    trf_attribute added = {.name = trf_strdup(&ctx->allocator, name)};
    if (!added.name || !TRF_ARRAY_PUSH(&ctx->allocator, &data->attributes, added)) {
        trf_free(&ctx->allocator, added.name);
        return NULL;
    }
    return &data->attributes.items[data->attributes.count - 1];
}

bool trf_geometry_share_attribute(trf_context *ctx, trf_geometry_data *data, const char *name,
                                  uint32_t components, trf_blob *values)
{
    trf_attribute *attribute = trf_geometry_find_attribute(data, name);
    attribute = attribute ? attribute : append_attribute(ctx, data, name);
    if (!attribute) {
        return false;
    }
    attribute->components = components;
    trf_buffer_replace(&ctx->allocator, &attribute->values, trf_blob_retain(values),
                       touch_attribute(ctx, data, name));
    return true;
}

static float *put_attribute(trf_context *ctx, trf_geometry_data *data, const char *name,
                            uint32_t components, const float *values)
{
    trf_blob *blob =
        trf_blob_create(&ctx->allocator, values, data->vertex_count, components * sizeof(float));
    bool put = blob && trf_geometry_share_attribute(ctx, data, name, components, blob);
    float *stored = put ? trf_blob_data(blob) : NULL;
    trf_blob_release(blob);
    return stored;
}

float *trf_geometry_new_attribute(trf_context *ctx, trf_geometry_data *data, const char *name,
                                  uint32_t components)
{
    return put_attribute(ctx, data, name, components, NULL);
}

trf_result trf_geometry_set_attribute(trf_context *ctx, trf_geometry geometry, const char *name,
                                      uint32_t components, const float *values)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!name || !*name) {
        return trf_fail_argument(ctx, "geometry: an attribute needs a name");
    }
    if (!components_suit(name, components)) {
        return trf_fail_argument(ctx, "geometry: the attribute \"%s\" cannot have %u components",
                                 name, components);
    }
    float *stored = put_attribute(ctx, data, name, components, values);
    if (!stored) {
        return trf_fail_memory(ctx);
    }
    if (!values) {
        memset(stored, 0, sizeof(float) * components * data->vertex_count);
    }
    return TRF_OK;
}

static trf_result require_attribute(trf_context *ctx, trf_geometry geometry, const char *name,
                                    trf_geometry_data **data, trf_attribute **attribute)
{
    *data = trf_geometry_require(ctx, geometry);
    if (!*data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    *attribute = trf_geometry_find_attribute(*data, name);
    return *attribute ? TRF_OK
                      : trf_fail(ctx, TRF_ERROR_NOT_FOUND, "geometry: no attribute \"%s\"",
                                 name ? name : "");
}

trf_result trf_geometry_remove_attribute(trf_context *ctx, trf_geometry geometry, const char *name)
{
    trf_geometry_data *data;
    trf_attribute *attribute;
    TRF_TRY(require_attribute(ctx, geometry, name, &data, &attribute));
    if (attribute == data->attributes.items) {
        return trf_fail_argument(ctx, "geometry: the position cannot be removed");
    }
    touch_attribute(ctx, data, name);
    trf_free(&ctx->allocator, attribute->name);
    trf_buffer_replace(&ctx->allocator, &attribute->values, NULL, 0);
    const trf_attribute *last = &data->attributes.items[--data->attributes.count];
    memmove(attribute, attribute + 1, (size_t)(last - attribute) * sizeof *attribute);
    return TRF_OK;
}

const float *trf_geometry_get_attribute(const trf_context *ctx, trf_geometry geometry,
                                        const char *name, uint32_t *out_components)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    const trf_attribute *attribute = data ? trf_geometry_find_attribute(data, name) : NULL;
    if (out_components) {
        *out_components = attribute ? attribute->components : 0;
    }
    return attribute ? trf_blob_data(attribute->values.blob) : NULL;
}

const char *trf_geometry_get_attribute_name(const trf_context *ctx, trf_geometry geometry,
                                            uint32_t index)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data && index < data->attributes.count ? data->attributes.items[index].name : NULL;
}

trf_result trf_geometry_edit_attribute(trf_context *ctx, trf_geometry geometry, const char *name,
                                       uint32_t first, uint32_t count, float **out_values)
{
    TRF_CLEAR_OUTPUT(ctx, out_values);
    trf_geometry_data *data;
    trf_attribute *attribute;
    TRF_TRY(require_attribute(ctx, geometry, name, &data, &attribute));
    if ((uint64_t)first + count > data->vertex_count) {
        return trf_fail_argument(ctx, "geometry: %u vertices from %u on, but there are only %u",
                                 count, first, data->vertex_count);
    }
    size_t stride = attribute->components * sizeof(float);
    *out_values = trf_buffer_edit(&ctx->allocator, &attribute->values, first * stride,
                                  count * stride, data->resource.version + 1);
    if (!*out_values) {
        return trf_fail_memory(ctx);
    }
    touch_attribute(ctx, data, name);
    return TRF_OK;
}

trf_result trf_geometry_update_attribute(trf_context *ctx, trf_geometry geometry, const char *name,
                                         uint32_t first, uint32_t count, const float *values)
{
    if (!values) {
        return trf_fail_argument(ctx, "geometry: the values are NULL");
    }
    float *stored;
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, name, first, count, &stored));
    uint32_t components;
    trf_geometry_get_attribute(ctx, geometry, name, &components);
    memmove(stored, values, sizeof(float) * components * count);
    return TRF_OK;
}
