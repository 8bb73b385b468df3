/** @file Pixels in memory. An image needs no context. */
#ifndef TRF_IMAGE_H
#define TRF_IMAGE_H

#include <trefoil/base.h>

TRF_BEGIN_DECLS

/** The most pixels along either side of an image. */
#define TRF_MAX_IMAGE_SIZE 32768

/** Rows run from the top down, with no gap between them. Alpha is not premultiplied. */
typedef enum trf_pixel_format {
    TRF_PIXEL_RGBA8 = 0,   /**< Four bytes. */
    TRF_PIXEL_RGBA32F = 1, /**< Four floats, linear: light of any strength, or data. */
} trf_pixel_format;

/** The bytes of one pixel; 0 for an unknown format. */
TRF_API uint32_t trf_pixel_format_get_size(trf_pixel_format format);

/** A width, a height and pixels. Free it with trf_image_destroy(). */
typedef struct trf_image trf_image;

/**
 * Creates an image.
 *
 * @param allocator NULL for malloc's.
 * @param pixels Copied; NULL for transparent black.
 * @param[out] out_image NULL on failure.
 * @return TRF_ERROR_LIMIT for a side above TRF_MAX_IMAGE_SIZE; a side of 0 is invalid.
 */
TRF_API trf_result trf_image_create(const trf_allocator *allocator, uint32_t width, uint32_t height,
                                    trf_pixel_format format, const void *pixels,
                                    trf_image **out_image);

/** Frees an image. Textures made from it keep their pixels. NULL is ignored. */
TRF_API void trf_image_destroy(trf_image *image);

/** The width in pixels; 0 for NULL. */
TRF_API uint32_t trf_image_get_width(const trf_image *image);

/** The height in pixels; 0 for NULL. */
TRF_API uint32_t trf_image_get_height(const trf_image *image);

/** The layout of the pixels. */
TRF_API trf_pixel_format trf_image_get_format(const trf_image *image);

/** The pixels, valid until the image is edited or destroyed; NULL for NULL. */
TRF_API const void *trf_image_get_pixels(const trf_image *image);

/**
 * The pixels, to be written before the image is next given to a texture. Textures that already
 * have them are not affected: that is the one case in which this allocates.
 *
 * @param[out] out_pixels NULL on failure.
 */
TRF_API trf_result trf_image_edit_pixels(trf_image *image, void **out_pixels);

TRF_END_DECLS

#endif
