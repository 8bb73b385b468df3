/* What the keys, the mouse and the gamepad do. */
#include "app/player/player.h"

/* The share of full input that a key gives while Shift is held. */
#define STROLL 0.3F

/* A stick pitches more slowly than it turns, since there is less room to. */
#define PITCH_SHARE 0.5F

static float axis(const trf_input *input, trf_button positive, trf_button negative)
{
    return (float)(trf_input_is_down(input, positive) - trf_input_is_down(input, negative));
}

/* Right and forward. */
static trf_vec2 read_move(const trf_input *input)
{
    float forward = axis(input, TRF_KEY_W, TRF_KEY_S) + axis(input, TRF_KEY_UP, TRF_KEY_DOWN);
    trf_vec2 keys = {axis(input, TRF_KEY_D, TRF_KEY_A), trf_clamp(forward, -1, 1)};
    if (trf_input_is_down(input, TRF_KEY_LEFT_SHIFT) ||
        trf_input_is_down(input, TRF_KEY_RIGHT_SHIFT)) {
        keys = trf_vec2_scale(trf_vec2_normalize(keys), STROLL);
    }
    trf_vec2 move = trf_vec2_add(keys, trf_input_get_stick(input, TRF_STICK_LEFT));
    return trf_vec2_make(trf_clamp(move.x, -1, 1), trf_clamp(move.y, -1, 1));
}

/* Radians right and down. Where the system will not give up the mouse, dragging still looks. */
static trf_vec2 read_look(const trf_player_desc *desc, const trf_input *input, double seconds)
{
    trf_vec2 mouse = trf_input_get_capture(input) == TRF_MOUSE_CAPTURE_ON
                         ? trf_input_get_motion(input)
                         : trf_input_get_drag(input, TRF_MOUSE_LEFT);
    // Squared, so that a small push aims finely.
    trf_vec2 stick = trf_input_get_stick(input, TRF_STICK_RIGHT);
    stick = trf_vec2_scale(stick, trf_vec2_length(stick));
    trf_vec2 rate = {stick.x + axis(input, TRF_KEY_RIGHT, TRF_KEY_LEFT), -PITCH_SHARE * stick.y};
    return trf_vec2_add_scaled(trf_vec2_scale(mouse, desc->sensitivity), rate,
                               desc->turn_speed * (float)seconds);
}

trf_character_input trf_player_steer(trf_player *player, const trf_input *input, double seconds)
{
    if (!player) {
        return (trf_character_input){0};
    }
    trf_vec2 look = read_look(&player->desc, input, seconds);
    trf_player_set_yaw(player, player->yaw - look.x);
    trf_player_set_pitch(player, player->pitch + (player->desc.invert_pitch ? -look.y : look.y));
    if (trf_input_was_pressed(input, TRF_KEY_C) ||
        trf_input_was_pressed(input, TRF_PAD_RIGHT_STICK)) {
        player->view = player->view == TRF_PLAYER_BEHIND ? TRF_PLAYER_IN_FRONT : TRF_PLAYER_BEHIND;
    }
    trf_vec2 move = read_move(input);
    return (trf_character_input){
        .forward = move.y,
        .right = move.x,
        .yaw = player->yaw,
        .jump = trf_input_is_down(input, TRF_KEY_SPACE) || trf_input_is_down(input, TRF_PAD_SOUTH),
    };
}

trf_result trf_player_show(const trf_player *player, trf_app *app)
{
    if (!player || !app) {
        return trf_fail_argument(player ? player->ctx : NULL, "player: the app is NULL");
    }
    if (trf_input_was_pressed(trf_app_get_input(app), TRF_MOUSE_LEFT)) {
        trf_window_capture_mouse(trf_app_get_window(app), true);
    }
    trf_node root = player->group;
    while (trf_node_get_parent(player->ctx, root).id) {
        root = trf_node_get_parent(player->ctx, root);
    }
    return trf_app_set_view(app, root, trf_player_get_camera(player));
}

trf_result trf_player_update(trf_player *player, trf_app *app, double seconds)
{
    if (!player || !app) {
        return trf_fail_argument(player ? player->ctx : NULL, "player: the app is NULL");
    }
    trf_context *ctx = player->ctx;
    trf_character_input input = trf_player_steer(player, trf_app_get_input(app), seconds);
    TRF_TRY(trf_world_update(ctx, trf_character_get_world(ctx, player->character)));
    TRF_TRY(trf_character_update(ctx, player->character, input, seconds));
    TRF_TRY(trf_player_follow(player, input, seconds));
    return trf_player_show(player, app);
}
