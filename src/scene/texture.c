/* Textures, and how they are sampled. */
#include "scene/texture.h"

static void destroy_texture(trf_context *ctx, void *resource)
{
    trf_resource_drop(ctx, ((trf_texture_data *)resource)->source);
}

static bool copy_texture(const trf_import *import, const void *original, void *resource)
{
    const trf_texture_data *texture = original;
    trf_texture_data *copy = resource;
    copy->desc = texture->desc;
    copy->source = trf_import_hold(import, texture->source);
    return copy->source != NULL;
}

static bool source_is_as_imported(const void *resource)
{
    return trf_resource_is_as_imported(((const trf_texture_data *)resource)->source);
}

const trf_resource_type trf_texture_type = {
    .noun = "texture",
    .size = sizeof(trf_texture_data),
    .destroy = destroy_texture,
    .copy = copy_texture,
    .parts_are_as_imported = source_is_as_imported,
};

void trf_texture_desc_init(trf_texture_desc *desc, uint32_t struct_size)
{
    const trf_texture_desc defaults = {
        .anisotropy = 1,
        .flip_v = true,
        .repeat = {1, 1},
        .matrix = trf_mat3_identity(),
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_mat3 trf_texture_uv_matrix(const trf_texture_desc *desc)
{
    return desc->use_matrix
               ? desc->matrix
               : trf_mat3_uv_transform(desc->offset, desc->repeat, desc->rotation, desc->center);
}

static trf_result read_desc(trf_context *ctx, const trf_texture_desc *desc, trf_texture_desc *out)
{
    *out = trf_texture_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof *out, out));
    if ((unsigned)out->wrap_u > TRF_WRAP_MIRROR || (unsigned)out->wrap_v > TRF_WRAP_MIRROR ||
        (unsigned)out->mag_filter > TRF_FILTER_NEAREST ||
        (unsigned)out->min_filter > TRF_FILTER_NEAREST ||
        (unsigned)out->mipmaps > TRF_MIPMAPS_NONE ||
        (unsigned)out->color_space > TRF_COLOR_SPACE_LINEAR ||
        (unsigned)out->mapping > TRF_MAPPING_SCREEN) {
        return trf_fail_argument(
            ctx, "texture: a wrap mode, filter, colour space or mapping is unknown");
    }
    if (out->channel >= TRF_MAX_UV_CHANNELS || out->anisotropy == 0) {
        return trf_fail_argument(ctx, "texture: the channel is above %d, or the anisotropy is 0",
                                 TRF_MAX_UV_CHANNELS - 1);
    }
    trf_mat3 matrix = trf_texture_uv_matrix(out);
    for (size_t i = 0; i < TRF_COUNT_OF(matrix.m); i++) {
        if (!isfinite(matrix.m[i])) {
            return trf_fail_argument(ctx, "texture: the transform is not finite");
        }
    }
    return TRF_OK;
}

trf_result trf_texture_new(trf_context *ctx, const trf_texture_desc *desc,
                           trf_texture_data **texture)
{
    trf_texture_desc sampling;
    TRF_TRY(read_desc(ctx, desc, &sampling));
    trf_texture_source *source = trf_resource_create(ctx, &trf_texture_source_type);
    *texture = source ? trf_resource_create(ctx, &trf_texture_type) : NULL;
    if (*texture) {
        (*texture)->desc = sampling;
        (*texture)->source = trf_resource_hold(source);
    }
    trf_resource_release(ctx, &trf_texture_source_type, trf_resource_id(source));
    return *texture ? TRF_OK : trf_fail_memory(ctx);
}

bool trf_texture_import(const trf_import *import, trf_texture *texture)
{
    const trf_texture_data *original = trf_texture_find(import->from, *texture);
    texture->id = original ? trf_resource_id(trf_import_hold(import, original)) : 0;
    return texture->id || !original;
}

trf_result trf_texture_clone(trf_context *ctx, trf_texture texture, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    return trf_resource_clone(ctx, &trf_texture_type, texture.id, &out_texture->id);
}

trf_result trf_texture_retain(trf_context *ctx, trf_texture texture)
{
    return trf_resource_retain(ctx, &trf_texture_type, texture.id);
}

void trf_texture_release(trf_context *ctx, trf_texture texture)
{
    trf_resource_release(ctx, &trf_texture_type, texture.id);
}

bool trf_texture_is_valid(const trf_context *ctx, trf_texture texture)
{
    return trf_resource_find(ctx, &trf_texture_type, texture.id) != NULL;
}

trf_result trf_texture_set_name(trf_context *ctx, trf_texture texture, const char *name)
{
    return trf_resource_set_name(ctx, &trf_texture_type, texture.id, name);
}

const char *trf_texture_get_name(const trf_context *ctx, trf_texture texture)
{
    return trf_resource_get_name(ctx, &trf_texture_type, texture.id);
}

trf_result trf_texture_set_desc(trf_context *ctx, trf_texture texture, const trf_texture_desc *desc)
{
    trf_texture_data *data = trf_resource_require(ctx, &trf_texture_type, texture.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_texture_desc sampling;
    TRF_TRY(read_desc(ctx, desc, &sampling));
    data->desc = sampling;
    data->resource.version++;
    return TRF_OK;
}

trf_result trf_texture_get_desc(const trf_context *ctx, trf_texture texture,
                                trf_texture_desc *out_desc)
{
    const trf_texture_data *data = trf_resource_find(ctx, &trf_texture_type, texture.id);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}
