/**
 * @file Frame players, which show a mesh's morph targets as the frames of a film.
 *
 *     trf_frame_player_create(ctx, mesh, &player);
 *     trf_frame_player_play(ctx, player, "run", 10);
 *     trf_frame_player_update(ctx, player, dt);
 *
 * The pose depends on the time alone. Each call that changes the playback writes all of the mesh's
 * morph weights, without allocating: at most two are not 0, both in the range, and they sum to 1.
 * A player whose mesh has been destroyed goes on keeping time. If the mesh gets a geometry that
 * lacks a frame of the range, those calls fail until the range fits again.
 */
#ifndef TRF_ANIMATION_FRAME_PLAYER_H
#define TRF_ANIMATION_FRAME_PLAYER_H

#include <trefoil/animation/action.h>

TRF_BEGIN_DECLS

/** For trf_frame_player_blend(). */
#define TRF_NO_FRAME (-1)

/** Lives until it is destroyed, or its context is. Zero is null. */
typedef struct trf_frame_player {
    uint64_t id;
} trf_frame_player;

/** Morph targets by number; both ends are included. */
typedef struct trf_frame_range {
    uint32_t first;
    uint32_t last;
} trf_frame_range;

/**
 * Creates a player that repeats all of a mesh's frames, forward, once a second. It leaves the
 * weights as they are.
 *
 * Its labels come from the targets' names: the first run of letters that digits follow, with or
 * without an underscore between. So "stand12" gives "stand", and "Armature.run_003" gives "run". A
 * label reaches from the first target that gives it to the last.
 *
 * @param[out] out_player Null on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT if the mesh has no morph targets.
 */
TRF_API trf_result trf_frame_player_create(trf_context *ctx, trf_node mesh,
                                           trf_frame_player *out_player);

/** Creates a player with the same labels and playback for `mesh`, such as a clone of its own. */
TRF_API trf_result trf_frame_player_clone(trf_context *ctx, trf_frame_player player, trf_node mesh,
                                          trf_frame_player *out_player);

/** Frees a player, and leaves the pose as it is. Null is ignored. */
TRF_API void trf_frame_player_destroy(trf_context *ctx, trf_frame_player player);

/** Whether the handle names a live player. */
TRF_API bool trf_frame_player_is_valid(const trf_context *ctx, trf_frame_player player);

/** The mesh that the player was created for, or null. */
TRF_API trf_node trf_frame_player_get_mesh(const trf_context *ctx, trf_frame_player player);

/**
 * Starts a label: sets its range, the duration `(last - first) / fps` and the time 0. What plays
 * once and backward starts at the duration instead. A label of one frame holds that frame.
 *
 * @param label NULL for the default, which is the first.
 * @return TRF_ERROR_NOT_FOUND, with a message that lists the labels there are.
 */
TRF_API trf_result trf_frame_player_play(trf_context *ctx, trf_frame_player player,
                                         const char *label, double fps);

/** Advances by `seconds`, which may be 0 or negative. */
TRF_API trf_result trf_frame_player_update(trf_context *ctx, trf_frame_player player,
                                           double seconds);

/** Seeks. A time outside the duration is wrapped, mirrored or clamped, as the loop has it. */
TRF_API trf_result trf_frame_player_set_time(trf_context *ctx, trf_frame_player player,
                                             double seconds);

/** From 0 to the duration; or 0. */
TRF_API double trf_frame_player_get_time(const trf_context *ctx, trf_frame_player player);

/** Sets how long one pass takes; 0 or more. The time is scaled along, so the pose stays. */
TRF_API trf_result trf_frame_player_set_duration(trf_context *ctx, trf_frame_player player,
                                                 double seconds);

/** The duration, or 0. */
TRF_API double trf_frame_player_get_duration(const trf_context *ctx, trf_frame_player player);

/** Sets the frames to play, and keeps the time and the duration. */
TRF_API trf_result trf_frame_player_set_range(trf_context *ctx, trf_frame_player player,
                                              uint32_t first, uint32_t last);

/** The frames that play, or zeros. */
TRF_API trf_frame_range trf_frame_player_get_range(const trf_context *ctx, trf_frame_player player);

/**
 * Sets what happens at the end; TRF_LOOP_REPEAT at first.
 *
 * Repeating, each of the n frames gets 1/n of the duration, in which the weight moves to it from
 * the frame before: for the first, from the last. Once and in ping-pong, the last frame never
 * blends with the first: the time 0 shows the first, and the duration the last.
 */
TRF_API trf_result trf_frame_player_set_loop(trf_context *ctx, trf_frame_player player,
                                             trf_loop loop);

/** What happens at the end. */
TRF_API trf_loop trf_frame_player_get_loop(const trf_context *ctx, trf_frame_player player);

/** Makes updates lower the time, or raise it again. The pose stays. */
TRF_API trf_result trf_frame_player_set_backward(trf_context *ctx, trf_frame_player player,
                                                 bool backward);

/** Whether updates lower the time now. Each turn of a ping-pong changes that, while it lasts. */
TRF_API bool trf_frame_player_is_backward(const trf_context *ctx, trf_frame_player player);

/** Whether it plays once and has reached its end, where it stays. */
TRF_API bool trf_frame_player_is_finished(const trf_context *ctx, trf_frame_player player);

/**
 * Poses by hand: `from` gets the weight `1 - amount`, `to` gets `amount` and all others 0. That
 * lasts until the playback next changes.
 *
 * @param from, to Any of the mesh's frames, or TRF_NO_FRAME.
 */
TRF_API trf_result trf_frame_player_blend(trf_context *ctx, trf_frame_player player, int32_t from,
                                          int32_t to, float amount);

/** Adds a label, or moves the one of this name. The name is copied, and must not be empty. */
TRF_API trf_result trf_frame_player_set_label(trf_context *ctx, trf_frame_player player,
                                              const char *label, uint32_t first, uint32_t last);

/** How many labels the player has, or 0. They are kept in the order in which they came. */
TRF_API uint32_t trf_frame_player_get_label_count(const trf_context *ctx, trf_frame_player player);

/** The name of a label, valid while the player lives; or "". */
TRF_API const char *trf_frame_player_get_label_name(const trf_context *ctx, trf_frame_player player,
                                                    uint32_t index);

/** The frames of a label, or zeros. */
TRF_API trf_frame_range trf_frame_player_get_label_range(const trf_context *ctx,
                                                         trf_frame_player player, uint32_t index);

/**
 * Creates a clip of a label, named after it, so that a mixer can fade between labels. It starts on
 * the first frame and reaches the next every `1 / fps` seconds. Its tracks have the mesh's name and
 * source index. It leaves the weights of other frames as they are: trf_frame_player_blend() can
 * clear them. Release it with trf_clip_release().
 *
 * @param label NULL for the default.
 * @param cyclic Whether it goes on from the last frame to the first, to be repeated.
 * @param[out] out_clip Null on failure.
 */
TRF_API trf_result trf_frame_player_create_clip(trf_context *ctx, trf_frame_player player,
                                                const char *label, double fps, bool cyclic,
                                                trf_clip *out_clip);

TRF_END_DECLS

#endif
