/**
 * @file Orbit controls: a camera that circles a target, pans and zooms, as three.js's
 * OrbitControls.
 *
 * Input comes as plain values, and takes effect in trf_orbit_update(). Drags are measured in
 * heights of the view, right and down. The camera may be moved by hand between updates. Its `up` is
 * the axis that it circles, and all places are in the world, whatever its parent.
 */
#ifndef TRF_CONTROL_ORBIT_H
#define TRF_CONTROL_ORBIT_H

#include <trefoil/math/types.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The controls of one camera. Free them with trf_orbit_destroy(). */
typedef struct trf_orbit trf_orbit;

/** Limits and feel. Angles are in radians. Start from trf_orbit_desc_default(). */
typedef struct trf_orbit_desc {
    uint32_t struct_size;
    float min_distance; /**< From the target; 0. */
    float max_distance; /**< INFINITY. */
    float min_zoom;     /**< Of an orthographic camera; 0. */
    float max_zoom;     /**< INFINITY. */
    float min_polar;    /**< Down from `up`; 0. */
    float max_polar;    /**< Pi. */
    float min_azimuth;  /**< About `up`, from +Z towards +X if that is +Y; -INFINITY. */
    float max_azimuth;  /**< INFINITY. The range may cross the back, as from 3 to -3. */
    float rotate_speed; /**< Turns for a drag of one height; 1. 0 switches it off. */
    float pan_speed;    /**< At 1, the default, the target keeps up with the pointer. */
    bool pan_on_ground; /**< Pan across the plane normal to `up`, like a map; false. */
    float zoom_speed;   /**< At 1, the default, a notch leaves 95% of the distance. */
    /** Seconds in which half of a move is made, at any frame rate; 0 (the default) for at once. */
    float damping;
    float auto_rotate; /**< Radians a second by which it circles by itself; 0. */
} trf_orbit_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_orbit_desc_init(trf_orbit_desc *desc, uint32_t struct_size);

/** No limits and no damping. */
static inline trf_orbit_desc trf_orbit_desc_default(void)
{
    trf_orbit_desc desc;
    trf_orbit_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates controls that keep `camera` looking at a target, which is the origin at first.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_orbit NULL on failure.
 */
TRF_API trf_result trf_orbit_create(trf_context *ctx, trf_node camera, const trf_orbit_desc *desc,
                                    trf_orbit **out_orbit);

/** Frees the controls, before their context. The camera stays where it is. NULL is ignored. */
TRF_API void trf_orbit_destroy(trf_orbit *orbit);

/** Replaces the limits and the feel. */
TRF_API trf_result trf_orbit_set_desc(trf_orbit *orbit, const trf_orbit_desc *desc);

/** Reads them into a struct from trf_orbit_desc_default(). */
TRF_API trf_result trf_orbit_get_desc(const trf_orbit *orbit, trf_orbit_desc *out_desc);

/** Sets the point to circle, and drops the moves that are still to be made. */
TRF_API trf_result trf_orbit_set_target(trf_orbit *orbit, trf_vec3 target);

/** The point that is circled, which panning moves; or the origin. */
TRF_API trf_vec3 trf_orbit_get_target(const trf_orbit *orbit);

/** Turns the scene with a drag. */
TRF_API trf_result trf_orbit_rotate(trf_orbit *orbit, trf_vec2 drag);

/** Slides the scene with a drag. */
TRF_API trf_result trf_orbit_pan(trf_orbit *orbit, trf_vec2 drag);

/** Moves in by notches of a wheel, or out if negative. An orthographic camera is magnified. */
TRF_API trf_result trf_orbit_zoom(trf_orbit *orbit, float notches);

/** Lets `seconds` pass, which is not negative, and places the camera. */
TRF_API trf_result trf_orbit_update(trf_orbit *orbit, double seconds);

TRF_END_DECLS

#endif
