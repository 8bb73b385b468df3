/**
 * @file Images from and to files. The calls that take no context may run on any thread.
 *
 * In those `allocator` may be NULL for malloc's, and `error` may be NULL. The codecs take
 * their own working memory from malloc.
 */
#ifndef TRF_IO_IMAGE_FILE_H
#define TRF_IO_IMAGE_FILE_H

#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** The most pixels that a file may decode to: 16384 x 16384, in any proportions. */
#define TRF_MAX_DECODED_PIXELS (1U << 28)

/**
 * Decodes a PNG, JPEG or WebP of any colour type into TRF_PIXEL_RGBA8, and a Radiance HDR into
 * linear TRF_PIXEL_RGBA32F. The values are those stored: gamma, exposure, colour profiles and EXIF
 * orientation are ignored. Destroy it with trf_image_destroy().
 *
 * @param[out] out_image NULL on failure.
 * @return TRF_ERROR_UNSUPPORTED for another format, TRF_ERROR_FORMAT for a damaged file, and
 *         TRF_ERROR_LIMIT past TRF_MAX_DECODED_PIXELS or TRF_MAX_IMAGE_SIZE.
 */
TRF_API trf_result trf_image_decode(const trf_allocator *allocator, const void *bytes, size_t size,
                                    trf_image **out_image, trf_error *error);

/** trf_image_decode() of a file, whatever its extension. */
TRF_API trf_result trf_image_load(const trf_allocator *allocator, const char *path,
                                  trf_image **out_image, trf_error *error);

/**
 * Creates a texture from an image file, named after it. Release it with trf_texture_release().
 *
 * @param desc NULL for defaults.
 * @param[out] out_texture Null on failure.
 */
TRF_API trf_result trf_texture_load(trf_context *ctx, const char *path,
                                    const trf_texture_desc *desc, trf_texture *out_texture);

/** The same for a cube, from the files of +X, -X, +Y, -Y, +Z and -Z. */
TRF_API trf_result trf_texture_load_cube(trf_context *ctx, const char *const paths[6],
                                         const trf_texture_desc *desc, trf_texture *out_texture);

/**
 * Writes an 8-bit image as an RGBA PNG, compressed for speed, or as a JPEG, laid on white. The file
 * appears whole or not at all; one that was there before is left as it was on failure.
 *
 * @param path Ends in ".png", ".jpg" or ".jpeg" in any letter case. With no extension, as
 *             "/dev/stdout", it gets a PNG.
 * @return TRF_ERROR_UNSUPPORTED for another extension or pixel format, or TRF_ERROR_IO.
 */
TRF_API trf_result trf_image_save(const trf_image *image, const char *path, trf_error *error);

TRF_END_DECLS

#endif
