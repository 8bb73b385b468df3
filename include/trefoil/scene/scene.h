/** @file Scenes: roots that set the look of their tree. Below another node, one is just a group. */
#ifndef TRF_SCENE_SCENE_H
#define TRF_SCENE_SCENE_H

#include <trefoil/scene/node.h>
#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** How fog thickens with depth along the view. */
typedef enum trf_fog_kind {
    TRF_FOG_NONE = 0,
    TRF_FOG_LINEAR = 1,      /**< From none at `fog_near` to full at `fog_far`, eased at both. */
    TRF_FOG_EXPONENTIAL = 2, /**< 1 - exp(-(fog_density * depth)^2). */
} trf_fog_kind;

/** How light of any strength is brought into what a screen can show. */
typedef enum trf_tone_mapping {
    TRF_TONE_MAPPING_NONE = 0,    /**< It is cut off at 1, and the exposure is ignored. */
    TRF_TONE_MAPPING_LINEAR = 1,  /**< The same, after the exposure. */
    TRF_TONE_MAPPING_ACES = 2,    /**< Filmic, with strong contrast. */
    TRF_TONE_MAPPING_AGX = 3,     /**< Filmic and soft; bright colours fade to white. */
    TRF_TONE_MAPPING_NEUTRAL = 4, /**< Khronos's PBR Neutral, which keeps colours true. */
} trf_tone_mapping;

/** The most `transparent_layers`. */
#define TRF_MAX_TRANSPARENT_LAYERS 16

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

    trf_tone_mapping tone_mapping; /**< None. */
    float exposure;                /**< 1. */
    /**
     * Order-independent transparency: at each pixel the nearest this many transparent surfaces are
     * blended in their true order, for a pass over them each. 0 (the default) sorts whole meshes.
     */
    uint32_t transparent_layers;

    float background_intensity;    /**< Multiplies `background_map`; 1. */
    float background_blurriness;   /**< Of a cube or panorama, 0 to 1; 0. */
    trf_quat background_rotation;  /**< Turns it; none. */
    float environment_intensity;   /**< 1. */
    trf_quat environment_rotation; /**< Turns it, and each material's own `env_map`; none. */
    trf_texture background_map;    /**< A cube, panorama or picture, over the colour; null. */
    /** A cube or panorama that lights Standard, Physical, Lambert and Phong materials; null. */
    trf_texture environment;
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
 * Creates a scene with no parent. It keeps its textures alive.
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

/** Gives the scene a background of one solid colour. */
TRF_API trf_result trf_scene_set_background(trf_context *ctx, trf_node scene, trf_color color);

TRF_END_DECLS

#endif
