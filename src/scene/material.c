/* A material's life, and its public calls. */
#include "scene/material.h"

#include <string.h>

static void destroy_material(trf_context *ctx, void *resource)
{
    trf_material_data *material = resource;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_drop(ctx, material->maps[map]);
    }
    trf_material_clear_shader(ctx, material);
}

static bool copy_material(const trf_import *import, const void *original, void *resource)
{
    const trf_material_data *source = original;
    trf_material_data *copy = resource;
    copy->desc = source->desc;
    copy->plane_count = source->plane_count;
    memcpy(copy->planes, source->planes, sizeof copy->planes);
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        copy->maps[map] = source->maps[map] ? trf_import_hold(import, source->maps[map]) : NULL;
        if (source->maps[map] && !copy->maps[map]) {
            return false;
        }
        trf_material_desc_map(&copy->desc, map)->id = trf_resource_id(copy->maps[map]);
    }
    return trf_material_copy_shader(import, source, copy);
}

static bool maps_are_as_imported(const void *resource)
{
    const trf_material_data *material = resource;
    // Uniforms are there to be set, so a copy that has any is never shared.
    bool unchanged = material->uniforms.count == 0;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        unchanged &= trf_resource_is_as_imported(material->maps[map]);
    }
    return unchanged;
}

const trf_resource_type trf_material_type = {
    .noun = "material",
    .size = sizeof(trf_material_data),
    .destroy = destroy_material,
    .copy = copy_material,
    .parts_are_as_imported = maps_are_as_imported,
};

/* Fills in the descriptor and maps of `read`, without holding them. */
static trf_result read_desc(trf_context *ctx, const trf_material_desc *desc,
                            trf_material_data *read)
{
    read->desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    TRF_TRY(trf_read_desc(ctx, desc, sizeof read->desc, &read->desc));
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        uint64_t id = trf_material_desc_map(&read->desc, map)->id;
        read->maps[map] = id ? trf_resource_require(ctx, &trf_texture_type, id) : NULL;
        if (id && !read->maps[map]) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    return trf_material_desc_check(ctx, &read->desc);
}

static void assign(trf_context *ctx, trf_material_data *material, const trf_material_data *read)
{
    // All are held before any is dropped, since a texture may only be changing places.
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_hold(read->maps[map]);
    }
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_drop(ctx, material->maps[map]);
        material->maps[map] = read->maps[map];
    }
    material->desc = read->desc;
    material->resource.version++;
}

trf_result trf_material_create(trf_context *ctx, const trf_material_desc *desc,
                               trf_material *out_material)
{
    TRF_CLEAR_OUTPUT(ctx, out_material);
    trf_material_data read;
    TRF_TRY(read_desc(ctx, desc, &read));
    trf_material_data *material = trf_resource_create(ctx, &trf_material_type);
    if (!material) {
        return trf_fail_memory(ctx);
    }
    assign(ctx, material, &read);
    out_material->id = material->resource.id;
    return TRF_OK;
}

trf_result trf_material_clone(trf_context *ctx, trf_material material, trf_material *out_material)
{
    TRF_CLEAR_OUTPUT(ctx, out_material);
    return trf_resource_clone(ctx, &trf_material_type, material.id, &out_material->id);
}

trf_result trf_material_retain(trf_context *ctx, trf_material material)
{
    return trf_resource_retain(ctx, &trf_material_type, material.id);
}

void trf_material_release(trf_context *ctx, trf_material material)
{
    trf_resource_release(ctx, &trf_material_type, material.id);
}

bool trf_material_is_valid(const trf_context *ctx, trf_material material)
{
    return trf_resource_find(ctx, &trf_material_type, material.id) != NULL;
}

trf_result trf_material_set_name(trf_context *ctx, trf_material material, const char *name)
{
    return trf_resource_set_name(ctx, &trf_material_type, material.id, name);
}

const char *trf_material_get_name(const trf_context *ctx, trf_material material)
{
    return trf_resource_get_name(ctx, &trf_material_type, material.id);
}

trf_result trf_material_set_desc(trf_context *ctx, trf_material material,
                                 const trf_material_desc *desc)
{
    trf_material_data *data = trf_resource_require(ctx, &trf_material_type, material.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_material_data read;
    TRF_TRY(read_desc(ctx, desc, &read));
    assign(ctx, data, &read);
    return TRF_OK;
}

trf_result trf_material_get_desc(const trf_context *ctx, trf_material material,
                                 trf_material_desc *out_desc)
{
    const trf_material_data *data = trf_resource_find(ctx, &trf_material_type, material.id);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_material_set_color(trf_context *ctx, trf_material material, trf_color color)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    trf_material_get_desc(ctx, material, &desc);
    desc.color = color;
    return trf_material_set_desc(ctx, material, &desc);
}

trf_result trf_material_set_clipping_planes(trf_context *ctx, trf_material material, uint32_t count,
                                            const trf_plane *planes)
{
    trf_material_data *data = trf_resource_require(ctx, &trf_material_type, material.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(trf_check_clipping_planes(ctx, count, planes));
    for (uint32_t i = 0; i < count; i++) {
        data->planes[i] = planes[i];
    }
    data->plane_count = count;
    data->resource.version++;
    return TRF_OK;
}

const trf_plane *trf_material_get_clipping_planes(const trf_context *ctx, trf_material material,
                                                  uint32_t *out_count)
{
    const trf_material_data *data = trf_resource_find(ctx, &trf_material_type, material.id);
    if (out_count) {
        *out_count = data ? data->plane_count : 0;
    }
    return data && data->plane_count ? data->planes : NULL;
}
