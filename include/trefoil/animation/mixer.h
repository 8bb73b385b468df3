/**
 * @file Mixers, which play and blend clips on one model.
 *
 *     trf_mixer_create(ctx, model, &mixer);
 *     trf_mixer_play(ctx, mixer, "Walk");
 *     trf_mixer_fade_to(ctx, mixer, "Run", 0.3);
 *     trf_mixer_update(ctx, mixer, dt);
 *
 * An update writes everything that a scheduled action drives, changed or not. So a joint can be
 * posed by hand after it, and that lasts until the next. Nodes that have been destroyed are left
 * out.
 */
#ifndef TRF_ANIMATION_MIXER_H
#define TRF_ANIMATION_MIXER_H

#include <trefoil/animation/action.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** Lives until it is destroyed, or its context is. Zero is null. */
typedef struct trf_mixer {
    uint64_t id;
} trf_mixer;

/**
 * Creates a mixer for the subtree of `root`.
 *
 * @param[out] out_mixer Null on failure.
 */
TRF_API trf_result trf_mixer_create(trf_context *ctx, trf_node root, trf_mixer *out_mixer);

/** Frees a mixer and its actions, and leaves the pose as it is. Null is ignored. */
TRF_API void trf_mixer_destroy(trf_context *ctx, trf_mixer mixer);

/** Whether the handle names a live mixer. */
TRF_API bool trf_mixer_is_valid(const trf_context *ctx, trf_mixer mixer);

/** The root that the mixer was created for, or null. */
TRF_API trf_node trf_mixer_get_root(const trf_context *ctx, trf_mixer mixer);

/** Plays the clip of this name in place of whatever plays: trf_mixer_fade_to() in no time. */
TRF_API trf_result trf_mixer_play(trf_context *ctx, trf_mixer mixer, const char *clip_name);

/** Fades to the clip of this name: trf_mixer_find_action(), then trf_action_take_over(). */
TRF_API trf_result trf_mixer_fade_to(trf_context *ctx, trf_mixer mixer, const char *clip_name,
                                     double duration);

/** Stops every action, which restores the rest pose. */
TRF_API trf_result trf_mixer_stop_all(trf_context *ctx, trf_mixer mixer);

/**
 * The mixer's action for a clip, created at the first call. That is when the tracks find their
 * targets; those that find none cause one warning, and are left out.
 *
 * @param[out] out_action Null on failure.
 */
TRF_API trf_result trf_mixer_get_action(trf_context *ctx, trf_mixer mixer, trf_clip clip,
                                        trf_action *out_action);

/**
 * trf_mixer_get_action() for a clip of this name: one that the mixer has an action for, or else
 * one that trf_node_find_clip() finds on the root.
 *
 * @return TRF_ERROR_NOT_FOUND, with a message that lists the model's clips.
 */
TRF_API trf_result trf_mixer_find_action(trf_context *ctx, trf_mixer mixer, const char *clip_name,
                                         trf_action *out_action);

/**
 * Creates a further action, which the two calls above never return: to play one clip twice at
 * once, or on another subtree.
 *
 * @param root Where its tracks look for their targets; null for the mixer's root.
 */
TRF_API trf_result trf_mixer_create_action(trf_context *ctx, trf_mixer mixer, trf_clip clip,
                                           trf_node root, trf_action *out_action);

/** How many actions are scheduled, or 0. */
TRF_API uint32_t trf_mixer_get_scheduled_count(const trf_context *ctx, trf_mixer mixer);

/** One of those, in the order in which they are blended; or null. */
TRF_API trf_action trf_mixer_get_scheduled(const trf_context *ctx, trf_mixer mixer, uint32_t index);

/**
 * Advances by `seconds`, which may be 0 or negative, poses the nodes and then raises events. It
 * allocates nothing.
 *
 * @return TRF_ERROR_BUSY from a handler that an update of this mixer has called.
 */
TRF_API trf_result trf_mixer_update(trf_context *ctx, trf_mixer mixer, double seconds);

/**
 * Updates many different mixers, through the context's scheduler: all of them, or on failure none.
 * All are posed before any raises its events, which they do in order and on the calling thread.
 */
TRF_API trf_result trf_mixers_update(trf_context *ctx, uint32_t count, const trf_mixer *mixers,
                                     double seconds);

/** Rewinds the mixer and its actions and updates by `seconds`, with no markers or root motion. */
TRF_API trf_result trf_mixer_set_time(trf_context *ctx, trf_mixer mixer, double seconds);

/** The sum of all updates, each times the time scale; or 0. */
TRF_API double trf_mixer_get_time(const trf_context *ctx, trf_mixer mixer);

/** Multiplies the length of every update; 1 at first. 0 pauses all, fades included. */
TRF_API trf_result trf_mixer_set_time_scale(trf_context *ctx, trf_mixer mixer, double scale);

/** The time scale, or 0. */
TRF_API double trf_mixer_get_time_scale(const trf_context *ctx, trf_mixer mixer);

#define TRF_EVENT_MARKER   "marker"   /**< An action passed a marker. */
#define TRF_EVENT_LOOP     "loop"     /**< An action wrapped round. */
#define TRF_EVENT_FINISHED "finished" /**< An action reached its end. */

/** The payload of a mixer's events. */
typedef struct trf_mixer_event {
    uint32_t struct_size;
    int32_t direction; /**< 1 if the action's time was rising, else -1. */
    trf_action action;
    trf_clip clip;
    const char *marker; /**< For `marker`, its name; else "". */
    double weight;      /**< The action's, after fading, in this update. */
    double loop_delta;  /**< How many times it wrapped round in this update; negative backward. */
} trf_mixer_event;

/**
 * trf_emitter_on() for a mixer. An event's `source` is the mixer's id, and its payload a
 * trf_mixer_event. In one update each action raises, in this order:
 *
 * - `marker`, for each marker that it passed while it had some weight (in one update, those of at
 *   most 16 repetitions);
 * - `loop` if it wrapped round, or `finished` if it reached its end.
 *
 * A handler sees the new pose. It may do anything but update this mixer; if it changes the mixer's
 * actions, the nodes are posed again before the update returns.
 */
TRF_API trf_result trf_mixer_on(trf_context *ctx, trf_mixer mixer, const char *name,
                                trf_event_handler *handler, void *user);

/** trf_emitter_once() for a mixer. */
TRF_API trf_result trf_mixer_once(trf_context *ctx, trf_mixer mixer, const char *name,
                                  trf_event_handler *handler, void *user);

/** trf_emitter_off() for a mixer. */
TRF_API void trf_mixer_off(trf_context *ctx, trf_mixer mixer, const char *name,
                           trf_event_handler *handler, void *user);

/** The parts of a joint's motion that can be handed over, in the space of the mixer's root. */
typedef enum trf_root_motion_part {
    TRF_ROOT_MOTION_HORIZONTAL = 1, /**< Along X and Z. */
    TRF_ROOT_MOTION_VERTICAL = 2,   /**< Along Y. */
    TRF_ROOT_MOTION_TURN = 4,       /**< About Y. */
} trf_root_motion_part;

/** How far clips would have carried a model: move it first, then turn it. */
typedef struct trf_root_motion {
    trf_vec3 translation; /**< In the space of the mixer's root. */
    float turn;           /**< Radians about its Y. */
} trf_root_motion;

/**
 * Takes parts of a joint's motion out of the pose, where they stay as at rest, and measures them
 * for trf_mixer_get_root_motion(). Loops add up, and blends are weighted as the pose is. Only whole
 * position and quaternion tracks of actions that are not additive count.
 *
 * @param joint Below the root, such as the hips; null to switch this off.
 * @param parts Any of trf_root_motion_part, or-ed.
 */
TRF_API trf_result trf_mixer_set_root_motion(trf_context *ctx, trf_mixer mixer, trf_node joint,
                                             uint32_t parts);

/** The motion of the last update, or none. */
TRF_API trf_root_motion trf_mixer_get_root_motion(const trf_context *ctx, trf_mixer mixer);

TRF_END_DECLS

#endif
