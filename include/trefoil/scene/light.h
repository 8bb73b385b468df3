/** @file Lights, in three.js's units. */
#ifndef TRF_SCENE_LIGHT_H
#define TRF_SCENE_LIGHT_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** Where light comes from. */
typedef enum trf_light_kind {
    TRF_LIGHT_AMBIENT = 0,     /**< The same from all sides. */
    TRF_LIGHT_HEMISPHERE = 1,  /**< A sky that it shines from, and a ground opposite. */
    TRF_LIGHT_DIRECTIONAL = 2, /**< Parallel rays, as the sun's. Intensity is in lux. */
    TRF_LIGHT_POINT = 3,       /**< Intensity is in candela. */
    TRF_LIGHT_SPOT = 4,        /**< A point light within a cone. */
} trf_light_kind;

/** Where a directional, spot or hemisphere light shines. The last has the origin for a target. */
typedef enum trf_light_aim {
    TRF_AIM_TARGET = 0,  /**< From its position toward its target, as in three.js. */
    TRF_AIM_FORWARD = 1, /**< Along its own -Z, as in glTF. */
} trf_light_aim;

/** A light's settings. Start from trf_light_desc_default(). */
typedef struct trf_light_desc {
    uint32_t struct_size;
    trf_light_kind kind;
    trf_color color;        /**< White; a hemisphere's sky. */
    float intensity;        /**< 1. */
    trf_color ground_color; /**< Hemisphere: white. */
    float distance;         /**< Point and spot: where the light ends; 0 (the default) is never. */
    float decay;            /**< Point and spot: the power of distance that it falls by; 2. */
    float angle;            /**< Spot: from the axis to the edge, in radians; pi / 3. */
    float penumbra;         /**< Spot: the share of that angle over which it fades, 0 to 1; 0. */
    trf_light_aim aim;      /**< Toward the target. */
    /** Ambient and hemisphere: Standard materials mirror it, so metals are not black; false. */
    bool reflected;

    /** Directional, point and spot: whether meshes that cast shadows block it; false. */
    bool cast_shadow;
    uint32_t shadow_map_size; /**< Texels along a side, 16 to 8192; 1024. */
    float shadow_radius;      /**< How soft the edge is, in those texels; 1. */
    float shadow_intensity;   /**< How much of the light is blocked, 0 to 1; 1. */
    float shadow_normal_bias; /**< Lifts surfaces, in world units, beyond what acne needs; 0. */
    float shadow_near;        /**< Only what lies between these two distances casts a shadow. */
    float shadow_far;         /**< With 0 (the default) for this one, all does. */
    /**
     * Directional: the corners of the box that has shadows, across and up as the light sees it from
     * its position. While they are equal (the default), the shadow fits the view by itself.
     */
    trf_vec2 shadow_box_min;
    trf_vec2 shadow_box_max;
    /** How far from the camera a fitted shadow reaches; 0 (the default) for as far as is seen. */
    float shadow_distance;

    trf_node target; /**< Null (the default) or destroyed: the world's origin. */
} trf_light_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults of a kind. */
TRF_API void trf_light_desc_init(trf_light_desc *desc, uint32_t struct_size, trf_light_kind kind);

/** A white light of this kind. */
static inline trf_light_desc trf_light_desc_default(trf_light_kind kind)
{
    trf_light_desc desc;
    trf_light_desc_init(&desc, sizeof desc, kind);
    return desc;
}

/**
 * Creates a light, as the last child of `parent`. Directional, spot and hemisphere
 * lights that aim at a target start at (0, 1, 0).
 *
 * @param desc NULL for a white ambient light.
 * @param[out] out_light Null on failure.
 */
TRF_API trf_result trf_light_create(trf_context *ctx, trf_node parent, const trf_light_desc *desc,
                                    trf_node *out_light);

/**
 * Creates a group of lights under which any model reads well: a key, a fill, a rim light and a
 * soft sky. They are arranged for a viewer on the group's +Z, and turn with it; under a camera
 * they suit every view.
 *
 * @param[out] out_group Null on failure.
 */
TRF_API trf_result trf_light_create_studio(trf_context *ctx, trf_node parent, trf_node *out_group);

/** Replaces the settings, the kind included. */
TRF_API trf_result trf_light_set_desc(trf_context *ctx, trf_node light, const trf_light_desc *desc);

/** Reads the settings into a struct from trf_light_desc_default(). */
TRF_API trf_result trf_light_get_desc(const trf_context *ctx, trf_node light,
                                      trf_light_desc *out_desc);

TRF_END_DECLS

#endif
