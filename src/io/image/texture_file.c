/* Textures straight from image files. */
#include <trefoil/io/image_file.h>

#include "scene/texture.h"

static trf_result load(trf_context *ctx, const char *const *paths, int count,
                       const trf_texture_desc *desc, trf_texture *texture)
{
    trf_image *images[TRF_CUBE_FACES] = {0};
    trf_result result = paths ? TRF_OK : trf_fail_argument(ctx, "texture: the paths are NULL");
    for (int i = 0; result == TRF_OK && i < count; i++) {
        result = trf_image_load(&ctx->allocator, paths[i], &images[i], &ctx->error);
    }
    if (result == TRF_OK) {
        result = count == 1 ? trf_texture_create(ctx, images[0], desc, texture)
                            : trf_texture_create_cube(ctx, (const trf_image *const *)images, desc,
                                                      texture);
    }
    for (int i = 0; i < count; i++) {
        trf_image_destroy(images[i]);
    }
    result = result == TRF_OK ? trf_texture_set_name(ctx, *texture, paths[0]) : result;
    if (result != TRF_OK) {
        trf_texture_release(ctx, *texture);
        texture->id = 0;
    }
    return result;
}

trf_result trf_texture_load(trf_context *ctx, const char *path, const trf_texture_desc *desc,
                            trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    return load(ctx, &path, 1, desc, out_texture);
}

trf_result trf_texture_load_cube(trf_context *ctx, const char *const paths[6],
                                 const trf_texture_desc *desc, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    return load(ctx, paths, TRF_CUBE_FACES, desc, out_texture);
}
