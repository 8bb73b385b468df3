#include <trefoil/geometry/morph.h>

#include "geometry/geometry.h"

#include <string.h>

void trf_morph_target_desc_init(trf_morph_target_desc *desc, uint32_t struct_size)
{
    static const trf_morph_target_desc defaults = {.relative = true};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

bool trf_geometry_share_morph_target(trf_context *ctx, trf_geometry_data *data,
                                     const trf_morph_target *target)
{
    trf_morph_target added = *target;
    added.name = NULL;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &data->morph_targets, data->morph_targets.count + 1) ||
        !trf_replace_string(&ctx->allocator, &added.name, target->name)) {
        return false;
    }
    trf_blob_retain(added.positions);
    trf_blob_retain(added.normals);
    trf_blob_retain(added.colors);
    uint32_t offset_count = added.positions ? data->vertex_count : 0;
    added.reach = trf_box_of_finite_points(trf_blob_data(added.positions), offset_count);
    added.reach = trf_box3_expand(added.reach, trf_vec3_make(0, 0, 0));
    data->morph_targets.items[data->morph_targets.count++] = added;
    data->deformation_changed_at = trf_geometry_touch_addition(data);
    return true;
}

/* Leaves `*offsets` NULL where there is nothing to morph. False when out of memory. */
static bool make_offsets(trf_context *ctx, const trf_attribute *base, const float *values,
                         bool relative, trf_blob **offsets)
{
    if (!base || !values) {
        return true;
    }
    size_t count = base->values.blob->size / sizeof(float);
    *offsets = trf_blob_create(&ctx->allocator, values, count, sizeof(float));
    if (*offsets && !relative) {
        const float *rest = trf_blob_data(base->values.blob);
        float *stored = trf_blob_data(*offsets);
        for (size_t i = 0; i < count; i++) {
            stored[i] -= rest[i];
        }
    }
    return *offsets != NULL;
}

trf_result trf_geometry_add_morph_target(trf_context *ctx, trf_geometry geometry,
                                         const trf_morph_target_desc *desc)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_morph_target_desc given = trf_morph_target_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof given, &given));

    const trf_attribute *normal = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_NORMAL);
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    trf_morph_target target = {
        .name = (char *)given.name,
        .color_components = color ? color->components : 0,
    };
    bool added = make_offsets(ctx, data->attributes.items, given.positions, given.relative,
                              &target.positions) &&
                 make_offsets(ctx, normal, given.normals, given.relative, &target.normals) &&
                 make_offsets(ctx, color, given.colors, given.relative, &target.colors) &&
                 trf_geometry_share_morph_target(ctx, data, &target);
    trf_blob_release(target.positions);
    trf_blob_release(target.normals);
    trf_blob_release(target.colors);
    return added ? TRF_OK : trf_fail_memory(ctx);
}

uint32_t trf_geometry_get_morph_target_count(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data ? data->morph_targets.count : 0;
}

trf_result trf_geometry_get_morph_target(const trf_context *ctx, trf_geometry geometry,
                                         uint32_t index, trf_morph_target_desc *out_desc)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (index >= data->morph_targets.count) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    const trf_morph_target *target = &data->morph_targets.items[index];
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    bool colors_fit = color && color->components == target->color_components;
    trf_morph_target_desc desc = {
        .relative = true,
        .name = target->name ? target->name : "",
        .positions = trf_blob_data(target->positions),
        .normals = trf_blob_data(target->normals),
        .colors = colors_fit ? trf_blob_data(target->colors) : NULL,
    };
    return trf_desc_export(&desc, sizeof desc, out_desc);
}

trf_result trf_geometry_find_morph_target(const trf_context *ctx, trf_geometry geometry,
                                          const char *name, uint32_t *out_index)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!name || !out_index) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    for (uint32_t i = 0; i < data->morph_targets.count; i++) {
        const char *own = data->morph_targets.items[i].name;
        if (own && strcmp(own, name) == 0) {
            *out_index = i;
            return TRF_OK;
        }
    }
    return TRF_ERROR_NOT_FOUND;
}
