#include "render/target.h"

#include <trefoil/image.h>

static void destroy_target(trf_context *ctx, void *resource)
{
    (void)ctx;
    (void)resource;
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
