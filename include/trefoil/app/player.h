/**
 * @file A player: a character with a model, two follow cameras and the usual controls.
 *
 *     trf_character_create(ctx, world, NULL, &hero);
 *     trf_player_create(ctx, hero, model, NULL, &player);
 *     trf_player_update(player, app, dt); // each frame
 *
 * | To            | Keys and mouse                     | Gamepad            |
 * |---------------|------------------------------------|--------------------|
 * | Move          | W, A, S, D, up, down; Shift walks  | Left stick         |
 * | Look          | Mouse, once clicked; left, right   | Right stick        |
 * | Jump          | Space                              | South              |
 * | Switch camera | C                                  | Right stick's push |
 *
 * For other controls, a replay or a server's word, move the character yourself and then call
 * trf_player_follow().
 */
#ifndef TRF_APP_PLAYER_H
#define TRF_APP_PLAYER_H

#include <trefoil/app/app.h>
#include <trefoil/control.h>
#include <trefoil/scene/camera.h>

TRF_BEGIN_DECLS

/** What joins a character to a model and cameras. Free it with trf_player_destroy(). */
typedef struct trf_player trf_player;

/** Angles are in radians. Start from trf_player_desc_default(). */
typedef struct trf_player_desc {
    uint32_t struct_size;
    float model_scale; /**< 0 (the default) makes the idling model as tall as the capsule. */
    float sensitivity; /**< The turn for each pixel that the mouse moves; 0.003. */
    float turn_speed;  /**< The turn in a second, by keys or a stick; 2.5. */
    /** How far the model turns toward a move to the side; 80 degrees. At 0 it faces the yaw. */
    float swivel;
    bool invert_pitch; /**< Down looks up; false. */
    /** Of both cameras. NULL for 70 degrees, from 0.05 to 1000. */
    const trf_camera_desc *lens;
    /** Of the camera behind, which the one in front mirrors. NULL: the defaults, for its height. */
    const trf_follow_camera_desc *follow;
    /** NULL for defaults; with the classic preset, it then keeps its stride in the air. */
    const trf_animator_desc *animator;
} trf_player_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_player_desc_init(trf_player_desc *desc, uint32_t struct_size);

/** A model that fits the capsule, seen from behind. */
static inline trf_player_desc trf_player_desc_default(void)
{
    trf_player_desc desc;
    trf_player_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Puts a model on a character's capsule, facing +Z, and adds the cameras to its scene.
 *
 * @param model It faces +Z and has a parent. While the player lives, it hangs below nodes of the
 *              player's; it is hidden while a wall presses the camera into it.
 * @param desc NULL for defaults; not retained.
 * @param[out] out_player NULL on failure.
 */
TRF_API trf_result trf_player_create(trf_context *ctx, trf_character character, trf_node model,
                                     const trf_player_desc *desc, trf_player **out_player);

/** Gives the model back to its parent and frees the player, before its context. NULL is ignored. */
TRF_API void trf_player_destroy(trf_player *player);

/**
 * A whole frame: trf_player_steer(), trf_world_update(), trf_character_update(),
 * trf_player_follow() and trf_player_show(). Move the platforms before it.
 */
TRF_API trf_result trf_player_update(trf_player *player, trf_app *app, double seconds);

/** Turns, pitches and switches the camera as the controls say, and returns what to move by. */
TRF_API trf_character_input trf_player_steer(trf_player *player, const trf_input *input,
                                             double seconds);

/**
 * Brings the model, its clip and the cameras up to a character that has just been updated with
 * these two. The yaw becomes the input's, plus however far a platform has turned the character.
 */
TRF_API trf_result trf_player_follow(trf_player *player, trf_character_input input, double seconds);

/** Has an app draw the model's tree through the player's camera, and a click capture the mouse. */
TRF_API trf_result trf_player_show(const trf_player *player, trf_app *app);

/** Puts the feet somewhere else, at rest and facing `yaw`. The cameras cut to there. */
TRF_API trf_result trf_player_teleport(trf_player *player, trf_vec3 feet, float yaw);

/** Sets where the player faces, as in trf_character_input. */
TRF_API trf_result trf_player_set_yaw(trf_player *player, float yaw);

/** The yaw, from -pi to pi. Here and below, zero or null for NULL. */
TRF_API float trf_player_get_yaw(const trf_player *player);

/** Sets how far the cameras look down, held to their limits. */
TRF_API trf_result trf_player_set_pitch(trf_player *player, float pitch);

/** The pitch. */
TRF_API float trf_player_get_pitch(const trf_player *player);

/** The player's cameras. */
typedef enum trf_player_view {
    TRF_PLAYER_BEHIND = 0,
    TRF_PLAYER_IN_FRONT = 1,
} trf_player_view;

/** Chooses the camera. */
TRF_API trf_result trf_player_set_view(trf_player *player, trf_player_view view);

/** Which camera is chosen. */
TRF_API trf_player_view trf_player_get_view(const trf_player *player);

/** The chosen camera. */
TRF_API trf_node trf_player_get_camera(const trf_player *player);

/** A node at the feet that faces as the model does: for labels, and for things that it carries. */
TRF_API trf_node trf_player_get_node(const trf_player *player);

/** The character that it was created for. */
TRF_API trf_character trf_player_get_character(const trf_player *player);

/** The animator, to play gestures on. The player updates and destroys it. */
TRF_API trf_animator *trf_player_get_animator(const trf_player *player);

TRF_END_DECLS

#endif
