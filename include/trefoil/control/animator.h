/**
 * @file An animator: it chooses a model's clip from what its character is doing, and cross-fades.
 *
 *     trf_animator_create(ctx, model, NULL, &animator);
 *     trf_animator_play(animator, "Wave");
 *     trf_animator_update(animator, trf_character_get_gait(ctx, hero), speed, dt);
 *
 * The clips for idling, walking, running and falling loop. That for jumping plays once and holds
 * its last pose, and any other is a gesture.
 */
#ifndef TRF_CONTROL_ANIMATOR_H
#define TRF_CONTROL_ANIMATOR_H

#include <trefoil/animation/mixer.h>
#include <trefoil/control/character.h>

TRF_BEGIN_DECLS

/** A mixer, with a clip for each gait. Free it with trf_animator_destroy(). */
typedef struct trf_animator trf_animator;

/**
 * Start from trf_animator_desc_default(). For a name that is NULL, the default, it takes the clip
 * with the shortest name that has a word beginning with the field's, in any case: "Walking",
 * "Armature|run", "Hero_JumpUp". An empty name takes none. Without a clip, walking and running
 * stand in for each other and then idling does; so do jumping and falling, and then the gait that
 * the speed suggests. With no clip to idle by, the model returns to its rest pose.
 */
typedef struct trf_animator_desc {
    uint32_t struct_size;
    float fade;       /**< Seconds for every change of clip; 0.3. */
    float fall_delay; /**< A drop that takes fewer seconds than this does not show; 0.15. */
    /**
     * The speed that the walking clip was made for; 1.7. At others it plays faster or slower, from
     * 0.6 to 1.5 times, so that the feet keep to the ground. 0 always plays it as it is.
     */
    float walk_speed;
    float run_speed;   /**< The same for running; 5.5. */
    bool keeps_stride; /**< In the air it goes on with the gait that the speed suggests; false. */
    const char *idle;
    const char *walk;
    const char *run;
    const char *jump;
    const char *fall;
} trf_animator_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_animator_desc_init(trf_animator_desc *desc, uint32_t struct_size);

/** Clips found by their names. */
static inline trf_animator_desc trf_animator_desc_default(void)
{
    trf_animator_desc desc;
    trf_animator_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates an animator with a mixer of its own, and poses the model as idling.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_animator NULL on failure.
 * @return TRF_ERROR_NOT_FOUND for a name that was given and that the model has no clip of.
 */
TRF_API trf_result trf_animator_create(trf_context *ctx, trf_node model,
                                       const trf_animator_desc *desc, trf_animator **out_animator);

/** Frees an animator, before its context, and leaves the pose as it is. NULL is ignored. */
TRF_API void trf_animator_destroy(trf_animator *animator);

/**
 * Starts a gesture: the clip plays once from its start, holds its last pose, raises the mixer's
 * `finished`, and gives way to the gait's. A change to any gait but idling cuts it short.
 *
 * @return TRF_ERROR_NOT_FOUND, with a message that lists the clips; TRF_ERROR_INVALID_ARGUMENT for
 *         the clip of a gait that loops.
 */
TRF_API trf_result trf_animator_play(trf_animator *animator, const char *clip_name);

/**
 * Chooses the clip, and updates the mixer by `seconds`, which is not negative. It allocates
 * nothing once each clip has played.
 *
 * @param speed Over the ground. Below 0 the model backs away: its stride plays in reverse.
 */
TRF_API trf_result trf_animator_update(trf_animator *animator, trf_gait gait, float speed,
                                       double seconds);

/** The clip that plays or is fading in, or null. */
TRF_API trf_clip trf_animator_get_clip(const trf_animator *animator);

/** The clip that was found for a gait, not counting stand-ins; or null. */
TRF_API trf_clip trf_animator_get_gait_clip(const trf_animator *animator, trf_gait gait);

/** The mixer, for its events and for actions on higher layers; or null. Do not update it. */
TRF_API trf_mixer trf_animator_get_mixer(const trf_animator *animator);

TRF_END_DECLS

#endif
