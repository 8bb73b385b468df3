/**
 * @file A follow camera: it looks at a pivot from the end of an arm, which walls shorten.
 *
 *     trf_follow_camera_create(ctx, camera, world, NULL, &follow);
 *     trf_follow_camera_update(follow, head, yaw, pitch, dt);
 *
 * Neither the eye nor any corner of the near plane enters or passes a solid. The arm gives way at
 * once, and eases back out. All places are in the world, whatever the camera's parent.
 */
#ifndef TRF_CONTROL_FOLLOW_CAMERA_H
#define TRF_CONTROL_FOLLOW_CAMERA_H

#include <trefoil/query/world.h>

TRF_BEGIN_DECLS

/** The arm that one camera is on. Free it with trf_follow_camera_destroy(). */
typedef struct trf_follow_camera trf_follow_camera;

/** Metres, seconds and radians. Start from trf_follow_camera_desc_default(). */
typedef struct trf_follow_camera_desc {
    uint32_t struct_size;
    /** From the pivot to the eye at a yaw and pitch of 0; (0, 2, -5), behind one who faces +Z. */
    trf_vec3 offset;
    float min_pitch;  /**< -22.5 degrees. */
    float max_pitch;  /**< 22.5 degrees. */
    float clearance;  /**< The least room around the eye; 0.2. A wide near plane adds to it. */
    float climb;      /**< How far the eye rises as the arm shrinks to nothing; 0.7. */
    float ease;       /**< In which the arm regains half of what it lost; 0.15. 0 is at once. */
    float height_lag; /**< In which the eye makes up half of a rise or drop of the pivot; 0.06. */
    uint32_t layers;  /**< Of the solids that stop it; all. */
} trf_follow_camera_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_follow_camera_desc_init(trf_follow_camera_desc *desc, uint32_t struct_size);

/** Behind and above a person. */
static inline trf_follow_camera_desc trf_follow_camera_desc_default(void)
{
    trf_follow_camera_desc desc;
    trf_follow_camera_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates controls for a camera, which stays where it is until the first update.
 *
 * @param world Null for no walls.
 * @param desc NULL for defaults; not retained.
 * @param[out] out_follow NULL on failure.
 */
TRF_API trf_result trf_follow_camera_create(trf_context *ctx, trf_node camera, trf_world world,
                                            const trf_follow_camera_desc *desc,
                                            trf_follow_camera **out_follow);

/** Frees the controls, before their context. The camera stays where it is. NULL is ignored. */
TRF_API void trf_follow_camera_destroy(trf_follow_camera *follow);

/** Replaces the settings. A longer offset is eased out to. */
TRF_API trf_result trf_follow_camera_set_desc(trf_follow_camera *follow,
                                              const trf_follow_camera_desc *desc);

/** Reads the settings into a struct from trf_follow_camera_desc_default(). */
TRF_API trf_result trf_follow_camera_get_desc(const trf_follow_camera *follow,
                                              trf_follow_camera_desc *out_desc);

/**
 * Lets `seconds` pass, which is not negative, and places the camera. It allocates nothing.
 *
 * @param pivot A place in the open, such as the middle of a character's capsule.
 * @param yaw Turns the offset about +Y, as a character's yaw does.
 * @param pitch Above 0 it raises the eye and looks down. It is held to the limits.
 */
TRF_API trf_result trf_follow_camera_update(trf_follow_camera *follow, trf_vec3 pivot, float yaw,
                                            float pitch, double seconds);

/** Makes the next update place the camera with no easing or lag, as after a teleport. */
TRF_API void trf_follow_camera_cut(trf_follow_camera *follow);

TRF_END_DECLS

#endif
