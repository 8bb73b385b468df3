/**
 * @file Effects: a chain of passes over the whole picture, given to a draw in its trf_draw_desc.
 *
 * With a chain the scene is drawn in linear light of any strength, where it is also blended. The
 * effects then run in order, each on what the one before gave. Colours are premultiplied by alpha
 * throughout. The target's own depth is neither read nor written.
 */
#ifndef TRF_RENDER_EFFECT_H
#define TRF_RENDER_EFFECT_H

#include <trefoil/scene/material.h>

TRF_BEGIN_DECLS

/** What an effect does. */
typedef enum trf_effect_kind {
    TRF_EFFECT_BLOOM = 0, /**< A glow around what is bright. It must come before the output. */
    TRF_EFFECT_FXAA = 1,  /**< Smooths jagged edges, for less than multisampling costs. */
    /** The fragment stage of a Shader material, given `vUv`, `tDiffuse` and `resolution`. */
    TRF_EFFECT_SHADER = 2,
    /**
     * Applies the scene's tone mapping and encodes to sRGB, so that later effects see what a screen
     * would show. A chain without it has it before its first FXAA, or else at its end.
     */
    TRF_EFFECT_OUTPUT = 3,
} trf_effect_kind;

/** One effect. Start from trf_effect_desc_default(). */
typedef struct trf_effect_desc {
    uint32_t struct_size;
    trf_effect_kind kind;
    trf_material material; /**< Shader: null. */
    float strength;        /**< Bloom: multiplies the glow; 1. */
    float radius;          /**< Bloom: from 0, close to its source, to 1, far and wide; 0.6. */
    float threshold;       /**< Bloom: only the luminance above this glows; 1. */
    float knee;            /**< Bloom: how far below that the glow starts to fade in; 0.1. */
} trf_effect_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults of a kind. */
TRF_API void trf_effect_desc_init(trf_effect_desc *desc, uint32_t struct_size,
                                  trf_effect_kind kind);

/** An effect of this kind. */
static inline trf_effect_desc trf_effect_desc_default(trf_effect_kind kind)
{
    trf_effect_desc desc;
    trf_effect_desc_init(&desc, sizeof desc, kind);
    return desc;
}

TRF_END_DECLS

#endif
