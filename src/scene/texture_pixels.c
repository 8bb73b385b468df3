/* The pixels behind a texture: where they come from, and editing them in place. */
#include "scene/texture.h"

#include <string.h>

static void forget_jpeg(trf_texture_source *source)
{
    trf_blob_release(source->jpeg);
    source->jpeg = NULL;
}

void trf_texture_source_share(trf_context *ctx, trf_texture_source *source, uint32_t count,
                              const trf_image *const *images)
{
    // The new ones may be the old ones, in any order.
    trf_image faces[TRF_CUBE_FACES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = *images[i];
        trf_blob_retain(faces[i].pixels);
    }
    for (uint32_t i = 0; i < source->face_count; i++) {
        trf_blob_release(source->faces[i].pixels);
    }
    memcpy(source->faces, faces, sizeof faces);
    source->face_count = count;
    forget_jpeg(source);
    trf_resource_drop(ctx, source->target);
    source->target = NULL;
    source->replaced_at = ++source->resource.version;
}

static void destroy_source(trf_context *ctx, void *resource)
{
    trf_texture_source_share(ctx, resource, 0, NULL);
}

/* A render target does not leave its context, so a copy of one's texture has no pixels. */
static bool copy_source(const trf_import *import, const void *original, void *copy)
{
    const trf_texture_source *source = original;
    const trf_image *images[TRF_CUBE_FACES];
    for (int i = 0; i < TRF_CUBE_FACES; i++) {
        images[i] = &source->faces[i];
    }
    trf_texture_source_share(import->to, copy, source->face_count, images);
    ((trf_texture_source *)copy)->jpeg = trf_blob_retain(source->jpeg);
    return true;
}

const trf_resource_type trf_texture_source_type = {
    .noun = "image",
    .size = sizeof(trf_texture_source),
    .destroy = destroy_source,
    .copy = copy_source,
};

static trf_result create(trf_context *ctx, uint32_t count, const trf_image *const *images,
                         const trf_texture_desc *desc, trf_texture *out_texture)
{
    trf_texture_data *texture;
    TRF_TRY(trf_texture_new(ctx, desc, &texture));
    trf_texture_source_share(ctx, texture->source, count, images);
    out_texture->id = texture->resource.id;
    return TRF_OK;
}

trf_result trf_texture_create(trf_context *ctx, const trf_image *image,
                              const trf_texture_desc *desc, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    return create(ctx, image != NULL, &image, desc, out_texture);
}

trf_result trf_texture_create_cube(trf_context *ctx, const trf_image *const faces[6],
                                   const trf_texture_desc *desc, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    for (int i = 0; i < TRF_CUBE_FACES; i++) {
        if (!faces || !faces[i] || faces[i]->width != faces[0]->width ||
            faces[i]->height != faces[0]->width || faces[i]->format != faces[0]->format) {
            return trf_fail_argument(
                ctx,
                "cube texture: face %d is NULL, or not a square of the first's size and format", i);
        }
    }
    return create(ctx, TRF_CUBE_FACES, faces, desc, out_texture);
}

trf_result trf_texture_create_painted(trf_context *ctx, uint32_t width, uint32_t height,
                                      trf_painter *painter, void *user,
                                      const trf_texture_desc *desc, trf_texture *out_texture)
{
    TRF_CLEAR_OUTPUT(ctx, out_texture);
    if (!painter) {
        return trf_fail_argument(ctx, "texture: the painter is NULL");
    }
    trf_image *image;
    trf_result result =
        trf_image_create(&ctx->allocator, width, height, TRF_PIXEL_RGBA8, NULL, &image);
    if (result != TRF_OK) {
        return trf_fail(ctx, result, "texture: there can be no image of %ux%u pixels", width,
                        height);
    }
    painter(image->pixels->bytes, width, height, user);
    result = trf_texture_create(ctx, image, desc, out_texture);
    trf_image_destroy(image);
    return result;
}

trf_result trf_texture_set_image(trf_context *ctx, trf_texture texture, const trf_image *image)
{
    trf_texture_data *data = trf_resource_require(ctx, &trf_texture_type, texture.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_texture_source_share(ctx, data->source, image != NULL, &image);
    data->resource.version++;
    return TRF_OK;
}

static trf_result find_flat_source(trf_context *ctx, trf_texture texture,
                                   trf_texture_source **source)
{
    trf_texture_data *data = trf_resource_require(ctx, &trf_texture_type, texture.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    *source = data->source;
    return data->source->face_count == 1
               ? TRF_OK
               : trf_fail(ctx, TRF_ERROR_NOT_FOUND, "the texture has no 2D image to change");
}

static trf_result begin_edit(trf_context *ctx, trf_texture_source *source, trf_row_span rows)
{
    if (!trf_blob_unshare(&ctx->allocator, &source->faces[0].pixels)) {
        return trf_fail_memory(ctx);
    }
    forget_jpeg(source);
    source->edits[++source->resource.version % TRF_TEXTURE_EDITS] = rows;
    return TRF_OK;
}

trf_result trf_texture_paint(trf_context *ctx, trf_texture texture, trf_painter *painter,
                             void *user)
{
    trf_texture_source *source;
    TRF_TRY(find_flat_source(ctx, texture, &source));
    if (!painter) {
        return trf_fail_argument(ctx, "texture: the painter is NULL");
    }
    const trf_image *image = &source->faces[0];
    TRF_TRY(begin_edit(ctx, source, (trf_row_span){0, image->height}));
    painter(image->pixels->bytes, image->width, image->height, user);
    return TRF_OK;
}

trf_result trf_texture_update(trf_context *ctx, trf_texture texture, uint32_t x, uint32_t y,
                              uint32_t width, uint32_t height, const void *pixels)
{
    trf_texture_source *source;
    TRF_TRY(find_flat_source(ctx, texture, &source));
    const trf_image *image = &source->faces[0];
    if (!pixels || (uint64_t)x + width > image->width || (uint64_t)y + height > image->height) {
        return trf_fail_argument(
            ctx, "texture: the pixels are NULL, or %ux%u at %u,%u is not within %ux%u", width,
            height, x, y, image->width, image->height);
    }
    if (width == 0 || height == 0) {
        return TRF_OK;
    }
    TRF_TRY(begin_edit(ctx, source, (trf_row_span){y, y + height}));
    size_t size = trf_pixel_format_get_size(image->format);
    for (size_t row = 0; row < height; row++) {
        memmove(image->pixels->bytes + ((y + row) * image->width + x) * size,
                (const char *)pixels + row * width * size, width * size);
    }
    return TRF_OK;
}

bool trf_texture_source_find_edits(const trf_texture_source *source, uint64_t version,
                                   trf_row_span *rows)
{
    if (version < source->replaced_at) {
        return false;
    }
    *rows = (trf_row_span){source->faces[0].height, 0};
    if (source->resource.version - version > TRF_TEXTURE_EDITS) {
        *rows = (trf_row_span){0, source->faces[0].height};
        return true;
    }
    while (version++ < source->resource.version) {
        trf_row_span edit = source->edits[version % TRF_TEXTURE_EDITS];
        *rows = (trf_row_span){TRF_MIN(rows->first, edit.first), TRF_MAX(rows->end, edit.end)};
    }
    return true;
}

const trf_image *trf_texture_get_face(const trf_context *ctx, trf_texture texture, uint32_t face)
{
    const trf_texture_data *data = trf_texture_find(ctx, texture);
    return data && trf_texture_is_cube(data) && face < TRF_CUBE_FACES ? &data->source->faces[face]
                                                                      : NULL;
}

const trf_image *trf_texture_get_image(const trf_context *ctx, trf_texture texture)
{
    const trf_texture_data *data = trf_texture_find(ctx, texture);
    return data && data->source->face_count == 1 ? &data->source->faces[0] : NULL;
}
