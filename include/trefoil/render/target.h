/**
 * @file Render targets: colour and depth buffers to draw into and read back.
 *
 * A target takes GPU memory in each renderer that draws into it, from then until it is released.
 */
#ifndef TRF_RENDER_TARGET_H
#define TRF_RENDER_TARGET_H

#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** A counted resource. Zero is null. */
typedef struct trf_render_target {
    uint64_t id;
} trf_render_target;

/** A target's shape. Start from trf_render_target_desc_default(). */
typedef struct trf_render_target_desc {
    uint32_t struct_size;
    uint32_t width;   /**< Pixels, 1 to TRF_MAX_IMAGE_SIZE or the device's limit; 1024. */
    uint32_t height;  /**< Likewise; 768. */
    uint32_t samples; /**< For each pixel; 1 turns multisampling off. Held to the device's; 4. */
} trf_render_target_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_render_target_desc_init(trf_render_target_desc *desc, uint32_t struct_size);

/** 1024 by 768 pixels of 4 samples. */
static inline trf_render_target_desc trf_render_target_desc_default(void)
{
    trf_render_target_desc desc;
    trf_render_target_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a target, transparent until it is drawn into. Release it with
 * trf_render_target_release().
 *
 * @param desc NULL for defaults.
 * @param[out] out_target Null on failure.
 */
TRF_API trf_result trf_render_target_create(trf_context *ctx, const trf_render_target_desc *desc,
                                            trf_render_target *out_target);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_render_target_retain(trf_context *ctx, trf_render_target target);

/** Gives up a reference. Null is ignored. */
TRF_API void trf_render_target_release(trf_context *ctx, trf_render_target target);

/** Whether the handle names a live target. */
TRF_API bool trf_render_target_is_valid(const trf_context *ctx, trf_render_target target);

/** Changes the shape. Unless it is the same as before, the target becomes transparent again. */
TRF_API trf_result trf_render_target_set_desc(trf_context *ctx, trf_render_target target,
                                              const trf_render_target_desc *desc);

/** Reads the shape into a struct from trf_render_target_desc_default(). */
TRF_API trf_result trf_render_target_get_desc(const trf_context *ctx, trf_render_target target,
                                              trf_render_target_desc *out_desc);

/**
 * Creates a texture that shows what was last drawn into a target, and keeps that alive. It may be
 * seen in the very scene that is drawn there, a frame late. It gives no image-based light.
 *
 * @param desc NULL for defaults. Its colour space, and whether it has mipmaps, hold for good.
 * @param[out] out_texture Null on failure.
 */
TRF_API trf_result trf_texture_create_from_target(trf_context *ctx, trf_render_target target,
                                                  const trf_texture_desc *desc,
                                                  trf_texture *out_texture);

TRF_END_DECLS

#endif
