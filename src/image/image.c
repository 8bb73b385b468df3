#include "image/image.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

uint32_t trf_pixel_format_get_size(trf_pixel_format format)
{
    return format == TRF_PIXEL_RGBA8 ? 4 : format == TRF_PIXEL_RGBA32F ? 4 * sizeof(float) : 0;
}

trf_result trf_image_create_unset(const trf_allocator *allocator, uint32_t width, uint32_t height,
                                  trf_pixel_format format, trf_image **out_image)
{
    if (out_image) {
        *out_image = NULL;
    }
    uint32_t pixel_size = trf_pixel_format_get_size(format);
    if (!out_image || width == 0 || height == 0 || pixel_size == 0) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (width > TRF_MAX_IMAGE_SIZE || height > TRF_MAX_IMAGE_SIZE) {
        return TRF_ERROR_LIMIT;
    }
    trf_allocator chosen = trf_allocator_or_default(allocator);
    trf_blob *pixels = trf_blob_create(&chosen, NULL, (size_t)width * height, pixel_size);
    trf_image *image = pixels ? trf_alloc(&chosen, 1, sizeof *image) : NULL;
    if (!image) {
        trf_blob_release(pixels);
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    *image = (trf_image){pixels, width, height, format, chosen};
    *out_image = image;
    return TRF_OK;
}

trf_result trf_image_create(const trf_allocator *allocator, uint32_t width, uint32_t height,
                            trf_pixel_format format, const void *pixels, trf_image **out_image)
{
    TRF_TRY(trf_image_create_unset(allocator, width, height, format, out_image));
    trf_blob *blob = (*out_image)->pixels;
    if (pixels) {
        memcpy(blob->bytes, pixels, blob->size);
    } else {
        memset(blob->bytes, 0, blob->size);
    }
    return TRF_OK;
}

void trf_image_destroy(trf_image *image)
{
    if (image) {
        trf_allocator allocator = image->allocator;
        trf_blob_release(image->pixels);
        trf_free(&allocator, image);
    }
}

uint32_t trf_image_get_width(const trf_image *image)
{
    return image ? image->width : 0;
}

uint32_t trf_image_get_height(const trf_image *image)
{
    return image ? image->height : 0;
}

trf_pixel_format trf_image_get_format(const trf_image *image)
{
    return image ? image->format : TRF_PIXEL_RGBA8;
}

const void *trf_image_get_pixels(const trf_image *image)
{
    return image ? image->pixels->bytes : NULL;
}

trf_result trf_image_edit_pixels(trf_image *image, void **out_pixels)
{
    if (out_pixels) {
        *out_pixels = NULL;
    }
    if (!image || !out_pixels) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (!trf_blob_unshare(&image->allocator, &image->pixels)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    *out_pixels = image->pixels->bytes;
    return TRF_OK;
}
