#include "render/target.h"

#include "scene/texture.h"

static void destroy_target(trf_context *ctx, void *resource)
{
    trf_free(&ctx->allocator, ((trf_target_data *)resource)->viewers.items);
}

const trf_resource_type trf_target_type = {
    .noun = "render target",
    .size = sizeof(trf_target_data),
    .destroy = destroy_target,
};

void trf_render_target_desc_init(trf_render_target_desc *desc, uint32_t struct_size)
{
    static const trf_render_target_desc defaults = {.width = 1024, .height = 768, .samples = 4};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result read_desc(trf_context *ctx, const trf_render_target_desc *desc,
                            trf_render_target_desc *shape)
{
    *shape = trf_render_target_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof *shape, shape));
    if (shape->width == 0 || shape->height == 0 || shape->samples == 0) {
        return trf_fail_argument(ctx, "render target: the width, height or sample count is 0");
    }
    if (shape->width > TRF_MAX_IMAGE_SIZE || shape->height > TRF_MAX_IMAGE_SIZE) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "render target: %ux%u is past the limit of %d a side",
                        shape->width, shape->height, TRF_MAX_IMAGE_SIZE);
    }
    return TRF_OK;
}

trf_result trf_render_target_create(trf_context *ctx, const trf_render_target_desc *desc,
                                    trf_render_target *out_target)
{
    TRF_CLEAR_OUTPUT(ctx, out_target);
    trf_render_target_desc shape;
    TRF_TRY(read_desc(ctx, desc, &shape));
    trf_target_data *target = trf_resource_create(ctx, &trf_target_type);
    if (!target) {
        return trf_fail_memory(ctx);
    }
    target->desc = shape;
    out_target->id = target->resource.id;
    return TRF_OK;
}

trf_result trf_render_target_retain(trf_context *ctx, trf_render_target target)
{
    return trf_resource_retain(ctx, &trf_target_type, target.id);
}

void trf_render_target_release(trf_context *ctx, trf_render_target target)
{
    trf_resource_release(ctx, &trf_target_type, target.id);
}

bool trf_render_target_is_valid(const trf_context *ctx, trf_render_target target)
{
    return trf_resource_find(ctx, &trf_target_type, target.id) != NULL;
}

trf_result trf_render_target_set_desc(trf_context *ctx, trf_render_target target,
                                      const trf_render_target_desc *desc)
{
    trf_target_data *data = trf_resource_require(ctx, &trf_target_type, target.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_render_target_desc shape;
    TRF_TRY(read_desc(ctx, desc, &shape));
    if (shape.width != data->desc.width || shape.height != data->desc.height ||
        shape.samples != data->desc.samples) {
        data->desc = shape;
        data->resource.version++;
    }
    return TRF_OK;
}

trf_result trf_render_target_get_desc(const trf_context *ctx, trf_render_target target,
                                      trf_render_target_desc *out_desc)
{
    const trf_target_data *data = trf_resource_find(ctx, &trf_target_type, target.id);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_texture_create_from_target(trf_context *ctx, trf_render_target target,
                                          const trf_texture_desc *desc, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    trf_target_data *data = trf_resource_require(ctx, &trf_target_type, target.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    for (uint32_t i = data->viewers.count; i-- > 0;) {
        if (!trf_resource_find(ctx, &trf_texture_source_type, data->viewers.items[i].source)) {
            data->viewers.items[i] = data->viewers.items[--data->viewers.count];
        }
    }
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &data->viewers, data->viewers.count + 1)) {
        return trf_fail_memory(ctx);
    }
    trf_texture_data *texture;
    TRF_TRY(trf_texture_new(ctx, desc, &texture));
    texture->source->target = trf_resource_hold(data);
    data->viewers.items[data->viewers.count++] = (trf_target_viewer){
        texture->source->resource.id, texture->desc.color_space != TRF_COLOR_SPACE_LINEAR,
        texture->desc.mipmaps != TRF_MIPMAPS_NONE};
    out_texture->id = texture->resource.id;
    return TRF_OK;
}
