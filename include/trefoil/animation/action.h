/**
 * @file Actions: a clip as one mixer plays it, with a time, a weight and a speed of its own. They
 * behave as three.js's AnimationAction does. A mixer makes them and owns them.
 *
 * Times are seconds. Setters refuse numbers that are not finite, and durations below 0. Getters
 * give zero, false or null for a handle that is not valid. A change shows at the next update.
 */
#ifndef TRF_ANIMATION_ACTION_H
#define TRF_ANIMATION_ACTION_H

#include <trefoil/animation/clip.h>

TRF_BEGIN_DECLS

/** As a number of repetitions: without end. */
#define TRF_FOREVER UINT32_MAX

/** Lives as long as its mixer. Zero is null. */
typedef struct trf_action {
    uint64_t id;
} trf_action;

/** What an action does at the end of its clip. */
typedef enum trf_loop {
    TRF_LOOP_REPEAT = 0,
    TRF_LOOP_ONCE = 1,
    TRF_LOOP_PING_PONG = 2, /**< To and fro; each way is one repetition. */
} trf_loop;

/** Stops an action and frees it before its mixer goes. Null is ignored. */
TRF_API void trf_action_destroy(trf_context *ctx, trf_action action);

/** Whether the handle names a live action. */
TRF_API bool trf_action_is_valid(const trf_context *ctx, trf_action action);

/** The clip, which the action keeps alive. */
TRF_API trf_clip trf_action_get_clip(const trf_context *ctx, trf_action action);

/**
 * Schedules the action, as it stands, beside those that play already. Whatever no other scheduled
 * action drives has its present value noted as the rest pose.
 */
TRF_API trf_result trf_action_play(trf_context *ctx, trf_action action);

/** Unschedules and resets the action. What it alone drove returns to the rest pose at once. */
TRF_API trf_result trf_action_stop(trf_context *ctx, trf_action action);

/** Rewinds, enables and unpauses the action, and cancels its fade, warp and start time. */
TRF_API trf_result trf_action_reset(trf_context *ctx, trf_action action);

/**
 * Makes this the only action that plays on its layer; additive ones replace only each other. It
 * fades in and the others fade out and stop, each from the weight that it has now, so interrupting
 * one fade with another never makes the pose jump. It is reset if it has finished or is disabled,
 * and otherwise goes on from where it is; so calling this every frame is harmless.
 */
TRF_API trf_result trf_action_take_over(trf_context *ctx, trf_action action, double duration);

/** Fades out from the weight that the action has now, and then stops it. */
TRF_API trf_result trf_action_fade_and_stop(trf_context *ctx, trf_action action, double duration);

/** Whether the action has been played and not stopped. */
TRF_API bool trf_action_is_scheduled(const trf_context *ctx, trf_action action);

/** Whether its time moves: it is scheduled, enabled, started, not paused and has some speed. */
TRF_API bool trf_action_is_running(const trf_context *ctx, trf_action action);

/** Holds the action's time still until the mixer's time is `mixer_time`. */
TRF_API trf_result trf_action_start_at(trf_context *ctx, trf_action action, double mixer_time);

/** A paused action keeps its weight, and its time stands still. */
TRF_API trf_result trf_action_set_paused(trf_context *ctx, trf_action action, bool paused);

/** Whether it is paused: by hand, by halting, or by finishing while clamped. */
TRF_API bool trf_action_is_paused(const trf_context *ctx, trf_action action);

/** A disabled action has no weight, and its time stands still. */
TRF_API trf_result trf_action_set_enabled(trf_context *ctx, trf_action action, bool enabled);

/** Whether it is enabled. Fading out disables it, and so does finishing unless it is clamped. */
TRF_API bool trf_action_is_enabled(const trf_context *ctx, trf_action action);

/** Jumps to a time within the current repetition, passing no markers. */
TRF_API trf_result trf_action_set_time(trf_context *ctx, trf_action action, double time);

/** The time within the current repetition. It rises on the way back of a ping-pong too. */
TRF_API double trf_action_get_time(const trf_context *ctx, trf_action action);

/** Takes the time and time scale of another action, and stops warping. */
TRF_API trf_result trf_action_sync_with(trf_context *ctx, trf_action action, trf_action other);

/** Sets how the action loops and how often; at first it repeats TRF_FOREVER. */
TRF_API trf_result trf_action_set_loop(trf_context *ctx, trf_action action, trf_loop loop,
                                       uint32_t repetitions);

/** How the action loops. */
TRF_API trf_loop trf_action_get_loop(const trf_context *ctx, trf_action action);

/** How often the action loops, unless it plays once. */
TRF_API uint32_t trf_action_get_repetitions(const trf_context *ctx, trf_action action);

/** Whether a finished action pauses on its last pose, or else (the default) is disabled. */
TRF_API trf_result trf_action_set_clamp_when_finished(trf_context *ctx, trf_action action,
                                                      bool clamp);

/** Whether a finished action holds its last pose. */
TRF_API bool trf_action_get_clamp_when_finished(const trf_context *ctx, trf_action action);

/** Whether smooth tracks ease in at the very start, and out at the very end; both true. */
TRF_API trf_result trf_action_set_zero_slope(trf_context *ctx, trf_action action, bool at_start,
                                             bool at_end);

/**
 * Sets the weight, from 0 to a million; 1 at first. A fade multiplies it. Where the weights on a
 * value sum to more than 1 they are scaled down; where to less, the rest pose fills in.
 */
TRF_API trf_result trf_action_set_weight(trf_context *ctx, trf_action action, float weight);

/** The weight as it was set. */
TRF_API float trf_action_get_weight(const trf_context *ctx, trf_action action);

/** The weight after fading; 0 while the action is disabled. */
TRF_API float trf_action_get_effective_weight(const trf_context *ctx, trf_action action);

/** Fades from nothing to the full weight. It does not play the action. */
TRF_API trf_result trf_action_fade_in(trf_context *ctx, trf_action action, double duration);

/** Fades from the full weight to nothing, and then disables the action. */
TRF_API trf_result trf_action_fade_out(trf_context *ctx, trf_action action, double duration);

/**
 * Fades one action out and another in; play both. See also trf_action_take_over().
 *
 * @param warp Meanwhile changes both speeds, so that their cycles take equally long.
 */
TRF_API trf_result trf_action_cross_fade(trf_context *ctx, trf_action from, trf_action to,
                                         double duration, bool warp);

/** Cancels a fade, which leaves the full weight. */
TRF_API trf_result trf_action_stop_fading(trf_context *ctx, trf_action action);

/** Sets the speed; 1 at first. Below 0 the action plays backward. A warp multiplies it. */
TRF_API trf_result trf_action_set_time_scale(trf_context *ctx, trf_action action, double scale);

/** The speed as it was set, or as the last warp left it. */
TRF_API double trf_action_get_time_scale(const trf_context *ctx, trf_action action);

/** The speed after warping; 0 while the action is paused. */
TRF_API double trf_action_get_effective_time_scale(const trf_context *ctx, trf_action action);

/** Sets the speed at which one repetition takes this long (above 0), and stops warping. */
TRF_API trf_result trf_action_set_duration(trf_context *ctx, trf_action action, double duration);

/** Changes the speed steadily from one value to another. Ending at 0 pauses the action. */
TRF_API trf_result trf_action_warp(trf_context *ctx, trf_action action, double start_scale,
                                   double end_scale, double duration);

/** Slows from the present speed to a pause. */
TRF_API trf_result trf_action_halt(trf_context *ctx, trf_action action, double duration);

/** Cancels a warp, which leaves the speed from before it. */
TRF_API trf_result trf_action_stop_warping(trf_context *ctx, trf_action action);

/** Whether the values are added to the pose, not blended with it. At first, as the clip says. */
TRF_API trf_result trf_action_set_additive(trf_context *ctx, trf_action action, bool additive);

/** Whether the values are added to the pose. */
TRF_API bool trf_action_is_additive(const trf_context *ctx, trf_action action);

/**
 * Puts the action on a layer. The actions of one layer are blended with each other and then cover
 * the lower layers, as far as their weights reach 1. Until this is called an action is on layer 0,
 * or with a mask, on layer 1.
 */
TRF_API trf_result trf_action_set_layer(trf_context *ctx, trf_action action, uint32_t layer);

/** The layer that the action plays on. */
TRF_API uint32_t trf_action_get_layer(const trf_context *ctx, trf_action action);

/**
 * Multiplies the action's weight by `weight`, 0 to 1, on a node and all that are below it now. The
 * first call leaves every other node at 0; later calls paint over it. So to wave while walking,
 * mask the wave to the shoulder and play it.
 */
TRF_API trf_result trf_action_set_mask(trf_context *ctx, trf_action action, trf_node node,
                                       float weight);

/** Lets the action drive all its targets again. */
TRF_API trf_result trf_action_clear_mask(trf_context *ctx, trf_action action);

TRF_END_DECLS

#endif
