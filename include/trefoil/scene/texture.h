/** @file Textures: pixels, and how materials sample them. */
#ifndef TRF_SCENE_TEXTURE_H
#define TRF_SCENE_TEXTURE_H

#include <trefoil/image.h>
#include <trefoil/math.h>

TRF_BEGIN_DECLS

/** How many sets of texture coordinates a texture can choose from. */
#define TRF_MAX_UV_CHANNELS 4

/** A counted resource. Zero is null. */
typedef struct trf_texture {
    uint64_t id;
} trf_texture;

/** What lies outside 0..1. */
typedef enum trf_wrap_mode {
    TRF_WRAP_CLAMP = 0,
    TRF_WRAP_REPEAT = 1,
    TRF_WRAP_MIRROR = 2,
} trf_wrap_mode;

/** How neighbouring texels are combined. */
typedef enum trf_filter {
    TRF_FILTER_LINEAR = 0,
    TRF_FILTER_NEAREST = 1,
} trf_filter;

/** How mipmap levels are combined. */
typedef enum trf_mipmaps {
    TRF_MIPMAPS_LINEAR = 0,
    TRF_MIPMAPS_NEAREST = 1,
    TRF_MIPMAPS_NONE = 2,
} trf_mipmaps;

/** How the red, green and blue of 8-bit pixels are encoded. Floats are always linear. */
typedef enum trf_color_space {
    TRF_COLOR_SPACE_AUTO = 0, /**< By use: sRGB where it gives a colour, linear where data. */
    TRF_COLOR_SPACE_SRGB = 1,
    TRF_COLOR_SPACE_LINEAR = 2,
} trf_color_space;

/** How an environment map or a background is laid out. A cube is never stretched. */
typedef enum trf_mapping {
    TRF_MAPPING_REFLECTION = 0, /**< All around: a cube, or an equirectangular panorama. */
    TRF_MAPPING_REFRACTION = 1, /**< The same, seen through a classic material, not mirrored. */
    TRF_MAPPING_SCREEN = 2,     /**< A background that is stretched over the view. */
} trf_mapping;

/** How a texture is sampled. Start from trf_texture_desc_default(). */
typedef struct trf_texture_desc {
    uint32_t struct_size;
    trf_wrap_mode wrap_u;        /**< Clamp. */
    trf_wrap_mode wrap_v;        /**< Clamp. */
    trf_filter mag_filter;       /**< Linear. */
    trf_filter min_filter;       /**< Linear. */
    trf_mipmaps mipmaps;         /**< Linear. */
    uint32_t anisotropy;         /**< 1 (the default) or more; held to what the device offers. */
    trf_color_space color_space; /**< By use. */
    trf_mapping mapping;         /**< Reflection. Maps that follow uvs ignore it. */
    uint32_t channel;            /**< 0 (the default) for "uv", 1 for "uv1" and so on. */
    bool flip_v;                 /**< v = 0 is the bottom row (the default), not the top. */
    bool use_matrix;             /**< Transform by `matrix`, not by the four fields before it. */
    trf_vec2 offset;             /**< Added last; zero. */
    trf_vec2 repeat;             /**< (1, 1). */
    trf_vec2 center;             /**< Of rotation and repeat; zero. */
    float rotation;              /**< Radians by which the picture turns anticlockwise; 0. */
    trf_mat3 matrix;             /**< Applied to (u, v, 1); the identity. */
} trf_texture_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_texture_desc_init(trf_texture_desc *desc, uint32_t struct_size);

/** The default sampling. */
static inline trf_texture_desc trf_texture_desc_default(void)
{
    trf_texture_desc desc;
    trf_texture_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a texture. Release it with trf_texture_release().
 *
 * @param image Its pixels are shared, not copied, and it may be destroyed at once. NULL for none
 *              yet: materials then draw as if they did not have the texture.
 * @param desc NULL for defaults.
 * @param[out] out_texture Null on failure.
 */
TRF_API trf_result trf_texture_create(trf_context *ctx, const trf_image *image,
                                      const trf_texture_desc *desc, trf_texture *out_texture);

/**
 * Creates a cube texture, for an environment map or a background.
 *
 * @param faces Six squares of one size and format: +X, -X, +Y, -Y, +Z and -Z, as three.js's
 *              CubeTextureLoader takes them. They are shared as in trf_texture_create().
 */
TRF_API trf_result trf_texture_create_cube(trf_context *ctx, const trf_image *const faces[6],
                                           const trf_texture_desc *desc, trf_texture *out_texture);

/** Paints rows of pixels in the texture's format, from the top. It may not call the context. */
typedef void trf_painter(void *pixels, uint32_t width, uint32_t height, void *user);

/** Creates a texture of TRF_PIXEL_RGBA8 and has it painted, once, from transparent black. */
TRF_API trf_result trf_texture_create_painted(trf_context *ctx, uint32_t width, uint32_t height,
                                              trf_painter *painter, void *user,
                                              const trf_texture_desc *desc,
                                              trf_texture *out_texture);

/** Creates a copy with sampling of its own. The two share one image, on the GPU as well. */
TRF_API trf_result trf_texture_clone(trf_context *ctx, trf_texture texture,
                                     trf_texture *out_texture);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_texture_retain(trf_context *ctx, trf_texture texture);

/** Gives up a reference. A texture lives while a material uses it. Null is ignored. */
TRF_API void trf_texture_release(trf_context *ctx, trf_texture texture);

/** Whether the handle names a live texture. */
TRF_API bool trf_texture_is_valid(const trf_context *ctx, trf_texture texture);

/** Sets the name, which is copied. */
TRF_API trf_result trf_texture_set_name(trf_context *ctx, trf_texture texture, const char *name);

/** The name, or "". */
TRF_API const char *trf_texture_get_name(const trf_context *ctx, trf_texture texture);

/** Replaces the sampling. */
TRF_API trf_result trf_texture_set_desc(trf_context *ctx, trf_texture texture,
                                        const trf_texture_desc *desc);

/** Reads the sampling into a struct from trf_texture_desc_default(). */
TRF_API trf_result trf_texture_get_desc(const trf_context *ctx, trf_texture texture,
                                        trf_texture_desc *out_desc);

/** Replaces the image, as in trf_texture_create(), for the texture and all its clones. */
TRF_API trf_result trf_texture_set_image(trf_context *ctx, trf_texture texture,
                                         const trf_image *image);

/**
 * Has the pixels of a 2D texture and its clones painted over, in place. It allocates only while
 * they are still shared with an image or an asset.
 *
 * @return TRF_ERROR_NOT_FOUND for a cube, or a texture with no image.
 */
TRF_API trf_result trf_texture_paint(trf_context *ctx, trf_texture texture, trf_painter *painter,
                                     void *user);

/**
 * The same for a rectangle, from the top left corner, with `pixels` in the texture's format and no
 * gap between their rows. Without mipmaps, only the rows that have changed go to the GPU again.
 */
TRF_API trf_result trf_texture_update(trf_context *ctx, trf_texture texture, uint32_t x, uint32_t y,
                                      uint32_t width, uint32_t height, const void *pixels);

/** One of a cube's six faces, as trf_texture_get_image() gives it; NULL for any other texture. */
TRF_API const trf_image *trf_texture_get_face(const trf_context *ctx, trf_texture texture,
                                              uint32_t face);

/** A 2D texture's image, valid until that is changed, or NULL. Do not destroy it. */
TRF_API const trf_image *trf_texture_get_image(const trf_context *ctx, trf_texture texture);

TRF_END_DECLS

#endif
