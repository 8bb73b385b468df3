/**
 * @file Daylight: a sun that casts shadows, the light of the sky, a painted sky and haze.
 *
 *     trf_scene_add_daylight(ctx, scene, NULL);
 */
#ifndef TRF_APP_DAYLIGHT_H
#define TRF_APP_DAYLIGHT_H

#include <trefoil/math/color.h>
#include <trefoil/math/types.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The weather. Start from trf_daylight_desc_default(). */
typedef struct trf_daylight_desc {
    uint32_t struct_size;
    trf_vec3 sun_direction;   /**< Toward the sun, of any length; (0.6, 0.75, -0.45). */
    trf_color sun_color;      /**< A warm white. */
    float sun_intensity;      /**< 2.7. */
    float sky_intensity;      /**< Of the light from all sides, which fills the shadows; 1.9. */
    trf_color zenith_color;   /**< Blue. */
    trf_color horizon_color;  /**< A pale blue, which the haze has too. */
    trf_color ground_color;   /**< Of the light from below; sand. */
    float clouds;             /**< How much of the sky they cover, 0 to 1; 0.4. */
    float clouds_below;       /**< The same under the horizon, for a level that floats; 0. */
    float visibility;         /**< The distance at which haze hides all; 250. 0 for no haze. */
    bool paints_sky;          /**< True. If false, the scene keeps its own background and fog. */
    float shadow_distance;    /**< How far from the camera shadows reach; 45. 0 for none. */
    uint32_t shadow_map_size; /**< As in trf_light_desc; 2048. */
} trf_daylight_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_daylight_desc_init(trf_daylight_desc *desc, uint32_t struct_size);

/** A fair afternoon, for a level in metres. */
static inline trf_daylight_desc trf_daylight_desc_default(void)
{
    trf_daylight_desc desc;
    trf_daylight_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Adds the lights "sun" and "sky" to a scene, and sets its background and fog. Which meshes cast
 * and receive shadows is left as it is: see trf_node_set_shadows().
 *
 * @param desc NULL for defaults.
 */
TRF_API trf_result trf_scene_add_daylight(trf_context *ctx, trf_node scene,
                                          const trf_daylight_desc *desc);

TRF_END_DECLS

#endif
