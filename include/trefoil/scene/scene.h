/** @file Scenes: roots with a background and fog. Below another node, a scene is just a group. */
#ifndef TRF_SCENE_SCENE_H
#define TRF_SCENE_SCENE_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** How fog thickens with depth along the view. */
typedef enum trf_fog_kind {
    TRF_FOG_NONE = 0,
    TRF_FOG_LINEAR = 1,      /**< From none at `fog_near` to full at `fog_far`, eased at both. */
    TRF_FOG_EXPONENTIAL = 2, /**< 1 - exp(-(fog_density * depth)^2). */
} trf_fog_kind;

/** A scene's settings. Start from trf_scene_desc_default(). */
typedef struct trf_scene_desc {
    uint32_t struct_size;
    trf_color background;   /**< Black. */
    float background_alpha; /**< 0 (the default) is transparent, 1 is solid. */
    trf_fog_kind fog;       /**< None. */
    trf_color fog_color;    /**< White. */
    float fog_near;         /**< 1. */
    float fog_far;          /**< 1000. */
    float fog_density;      /**< 0.00025. */
} trf_scene_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_scene_desc_init(trf_scene_desc *desc, uint32_t struct_size);

/** A transparent background and no fog. */
static inline trf_scene_desc trf_scene_desc_default(void)
{
    trf_scene_desc desc;
    trf_scene_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a scene with no parent.
 *
 * @param desc NULL for defaults.
 * @param[out] out_scene Null on failure.
 */
TRF_API trf_result trf_scene_create(trf_context *ctx, const trf_scene_desc *desc,
                                    trf_node *out_scene);

/** Replaces the settings. */
TRF_API trf_result trf_scene_set_desc(trf_context *ctx, trf_node scene, const trf_scene_desc *desc);

/** Reads the settings into a struct from trf_scene_desc_default(). */
TRF_API trf_result trf_scene_get_desc(const trf_context *ctx, trf_node scene,
                                      trf_scene_desc *out_desc);

/** Gives the scene a solid background. */
TRF_API trf_result trf_scene_set_background(trf_context *ctx, trf_node scene, trf_color color);

TRF_END_DECLS

#endif
