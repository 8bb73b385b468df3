#include "curve/font.h"

#include <math.h>

static void destroy_font(trf_context *ctx, void *resource)
{
    (void)ctx;
    trf_font_provider *provider = ((trf_font_data *)resource)->provider;
    if (provider && atomic_fetch_sub(&provider->holders, 1) == 1) {
        if (provider->desc.destroy) {
            provider->desc.destroy(provider->desc.user);
        }
        trf_allocator allocator = provider->allocator;
        trf_free(&allocator, provider);
    }
}

static bool copy_font(const trf_import *import, const void *source, void *copy)
{
    (void)import;
    trf_font_provider *provider = ((const trf_font_data *)source)->provider;
    atomic_fetch_add(&provider->holders, 1);
    ((trf_font_data *)copy)->provider = provider;
    return true;
}

static const trf_resource_type font_type = {
    .noun = "font",
    .size = sizeof(trf_font_data),
    .destroy = destroy_font,
    .copy = copy_font,
};

void trf_font_desc_init(trf_font_desc *desc, uint32_t struct_size)
{
    static const trf_font_desc defaults = {.units_per_em = 1000, .line_height = 1200};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_font_create(trf_context *ctx, const trf_font_desc *desc, trf_font *out_font)
{
    TRF_CLEAR_OUTPUT(ctx, out_font);
    trf_font_desc merged = trf_font_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof merged, &merged));
    if (!merged.lay_out || !merged.draw) {
        return trf_fail_argument(ctx, "font: lay_out or draw is NULL");
    }
    if (!(merged.units_per_em > 0 && isfinite(merged.units_per_em) &&
          isfinite(merged.line_height))) {
        return trf_fail_argument(ctx,
                                 "font: units_per_em is %g and line_height %g, but both must be "
                                 "finite and the first above 0",
                                 merged.units_per_em, merged.line_height);
    }
    trf_font_provider *provider = trf_alloc(&ctx->allocator, 1, sizeof *provider);
    trf_font_data *font = provider ? trf_resource_create(ctx, &font_type) : NULL;
    if (!font) {
        trf_free(&ctx->allocator, provider);
        return trf_fail_memory(ctx);
    }
    provider->desc = merged;
    provider->allocator = ctx->allocator;
    atomic_init(&provider->holders, 1);
    font->provider = provider;
    out_font->id = font->resource.id;
    return TRF_OK;
}

const trf_font_desc *trf_font_find(const trf_context *ctx, trf_font font)
{
    const trf_font_data *data = trf_resource_find(ctx, &font_type, font.id);
    return data ? &data->provider->desc : NULL;
}

trf_result trf_font_retain(trf_context *ctx, trf_font font)
{
    return trf_resource_retain(ctx, &font_type, font.id);
}

void trf_font_release(trf_context *ctx, trf_font font)
{
    trf_resource_release(ctx, &font_type, font.id);
}

bool trf_font_is_valid(const trf_context *ctx, trf_font font)
{
    return trf_font_find(ctx, font) != NULL;
}

float trf_font_get_line_height(const trf_context *ctx, trf_font font)
{
    const trf_font_desc *desc = trf_font_find(ctx, font);
    return desc ? desc->line_height / desc->units_per_em : 0;
}
