/**
 * @file The renderer, which draws the scenes of one context.
 *
 * It keeps its own copies of what it has drawn on the GPU, refreshes those that have changed and
 * frees those whose resources are gone. Once a scene has been drawn, further frames allocate
 * nothing until it grows. Its calls count as changes to the context, whose last error they set,
 * and must all be made on the thread that created it.
 */
#ifndef TRF_RENDER_RENDERER_H
#define TRF_RENDER_RENDERER_H

#include <trefoil/image.h>
#include <trefoil/render/effect.h>
#include <trefoil/render/target.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The most directional, point and spot lights in one view. More are left out with a warning. */
#define TRF_MAX_LIGHTS 256

/** The most of those that cast shadows. More shine without, with a warning. */
#define TRF_MAX_SHADOWS 16

/** A graphics device, and what it holds. Free it with trf_renderer_destroy(). */
typedef struct trf_renderer trf_renderer;

/** What a renderer draws with. */
typedef enum trf_device {
    TRF_DEVICE_ANY = 0, /**< A GPU where there is one, else the software rasteriser. */
    TRF_DEVICE_GPU = 1,
    TRF_DEVICE_SOFTWARE = 2,
} trf_device;

/** Renderer options. Start from trf_renderer_desc_default(). */
typedef struct trf_renderer_desc {
    uint32_t struct_size;
    trf_device device; /**< Any. */
} trf_renderer_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_renderer_desc_init(trf_renderer_desc *desc, uint32_t struct_size);

/** The default renderer options. */
static inline trf_renderer_desc trf_renderer_desc_default(void)
{
    trf_renderer_desc desc;
    trf_renderer_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a renderer that needs no display, and draws into render targets.
 *
 * @param desc NULL for defaults.
 * @param[out] out_renderer NULL on failure.
 * @return TRF_ERROR_DEVICE, with a message that names the packages to install, if no driver works.
 */
TRF_API trf_result trf_renderer_create(trf_context *ctx, const trf_renderer_desc *desc,
                                       trf_renderer **out_renderer);

/** Frees a renderer and its GPU memory. Do so before destroying its context. NULL is ignored. */
TRF_API void trf_renderer_destroy(trf_renderer *renderer);

/** The driver's name for the device, such as "llvmpipe (LLVM 15.0.6, 256 bits)"; "" for NULL. */
TRF_API const char *trf_renderer_get_device_name(const trf_renderer *renderer);

/** A rectangle of pixels, from the top left corner. */
typedef struct trf_viewport {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} trf_viewport;

/** What a draw first clears within its viewport. Colour is cleared to the scene's background. */
typedef enum trf_clear {
    TRF_CLEAR_AUTO = 0, /**< All in a render target, nothing in a host's framebuffer. */
    TRF_CLEAR_ALL = 1,
    TRF_CLEAR_DEPTH = 2, /**< To draw over what is there. */
    TRF_CLEAR_NONE = 3,  /**< To draw among what is there, with the same near and far planes. */
} trf_clear;

/** Options of one draw. Start from trf_draw_desc_default(). */
typedef struct trf_draw_desc {
    uint32_t struct_size;
    trf_viewport viewport; /**< With no width or height (the default): the whole target. */
    trf_clear clear;       /**< Automatic. */
    /**
     * Says that lights will seldom be added or removed, as in a still picture; false. The first
     * draw is then quicker, since it does not compile the shaders that such a change would need.
     */
    bool fixed_lights;
    uint32_t effect_count;         /**< 0. */
    uint32_t clipping_plane_count; /**< Up to TRF_MAX_CLIPPING_PLANES; 0. */
    uint32_t effect_stride; /**< Bytes from one effect to the next; 0 for their `struct_size`. */
    const trf_effect_desc *effects;
    /** In the world's space. What lies behind any is left out, but still casts its shadow. */
    const trf_plane *clipping_planes;
} trf_draw_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_draw_desc_init(trf_draw_desc *desc, uint32_t struct_size);

/** Clears and draws the whole target. */
static inline trf_draw_desc trf_draw_desc_default(void)
{
    trf_draw_desc desc;
    trf_draw_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Updates the world matrices and draws a subtree. It returns once the GPU has been given the work.
 *
 * @param scene Any node. A scene also gives its background, fog, environment and tone mapping.
 * @param camera Need not be in the scene. Its aspect is used as it is.
 * @param target Null only in a host's GL context, for the host's framebuffer.
 * @param desc NULL for defaults.
 */
TRF_API trf_result trf_renderer_draw(trf_renderer *renderer, trf_node scene, trf_node camera,
                                     trf_render_target target, const trf_draw_desc *desc);

/**
 * Checks that the device accepts a material's own GLSL. A draw only warns of a shader that fails,
 * once, and leaves out what has it.
 *
 * @param[out] error May be NULL. It gets the material's name, the stage and the line in its source.
 * @return TRF_ERROR_FORMAT if the shader does not compile.
 */
TRF_API trf_result trf_renderer_compile(trf_renderer *renderer, trf_material material,
                                        trf_error *error);

/** Waits until the GPU has finished all that it has been given. */
TRF_API trf_result trf_renderer_finish(trf_renderer *renderer);

/**
 * Reads a target's colours: sRGB, with straight alpha.
 *
 * @param[out] out_image A new image, for the caller to destroy; NULL on failure.
 */
TRF_API trf_result trf_renderer_read_image(trf_renderer *renderer, trf_render_target target,
                                           trf_image **out_image);

/**
 * The same into the caller's memory, laid out as TRF_PIXEL_RGBA8.
 *
 * @param capacity The bytes at `out_pixels`; at least 4 for each pixel of the target.
 */
TRF_API trf_result trf_renderer_read_pixels(trf_renderer *renderer, trf_render_target target,
                                            size_t capacity, void *out_pixels);

/** What the last draw did, and what is on the GPU since. Start from trf_render_stats_default(). */
typedef struct trf_render_stats {
    uint32_t struct_size;
    uint32_t draw_calls;
    uint32_t geometries; /**< On the GPU, as the next three are. */
    uint32_t textures;   /**< Images, that is: clones of a texture count once. */
    uint32_t targets;
    uint32_t programs;
    uint64_t triangles; /**< After culling, every instance counted; so too the next two. */
    uint64_t lines;
    uint64_t points;
    uint64_t uploaded_bytes; /**< Of vertices, indices and pixels. */
} trf_render_stats;

/** Sets the first `struct_size` bytes of `stats` to zeros. */
TRF_API void trf_render_stats_init(trf_render_stats *stats, uint32_t struct_size);

/** Zeros. */
static inline trf_render_stats trf_render_stats_default(void)
{
    trf_render_stats stats;
    trf_render_stats_init(&stats, sizeof stats);
    return stats;
}

/** Reads the figures into a struct from trf_render_stats_default(). */
TRF_API trf_result trf_renderer_get_stats(const trf_renderer *renderer,
                                          trf_render_stats *out_stats);

TRF_END_DECLS

#endif
