/* The model and the cameras keep up with the character. */
#include "app/player/player.h"

#include <trefoil/scene.h>

/* Seconds in which the model makes half of a swivel. */
#define SWIVEL_EASE 0.06

/* From straight ahead. They differ so that a move between them does not flip to and fro. */
#define BACKS_FROM     (0.62F * TRF_PI)
#define ADVANCES_AGAIN (0.56F * TRF_PI)

/* The model is hidden from an eye that is fewer radii than this from its capsule. */
#define TOO_CLOSE 0.75F

/*
 * Turns the model part of the way toward where it is told to go, or its back if that is backward.
 * The velocity would be a poor guide: against a wall it leads sideways.
 */
static void swivel(trf_player *self, trf_character_input input, double seconds)
{
    float wanted = 0;
    if (input.forward != 0 || input.right != 0) {
        float bearing = (float)trf_atan2(-input.right, input.forward);
        self->backs = fabsf(bearing) > (self->backs ? ADVANCES_AGAIN : BACKS_FROM);
        wanted = self->backs ? bearing - copysignf(TRF_PI, bearing) : bearing;
    }
    wanted = trf_clamp(wanted, -self->desc.swivel, self->desc.swivel);
    self->swivel = trf_lerp(wanted, self->swivel, (float)exp2(-seconds / SWIVEL_EASE));
}

trf_result trf_player_place(trf_player *player, double seconds)
{
    trf_context *ctx = player->ctx;
    trf_capsule body = trf_character_get_capsule(ctx, player->character);
    trf_transform stance = {
        trf_character_get_position(ctx, player->character),
        trf_quat_from_axis_angle(trf_vec3_make(0, 1, 0), player->yaw + player->swivel),
        {1, 1, 1}};
    TRF_TRY(trf_node_set_world_matrix(ctx, player->feet, trf_mat4_compose(stance)));
    for (int i = 0; i < TRF_PLAYER_VIEW_COUNT; i++) {
        TRF_TRY(trf_follow_camera_update(player->follows[i], trf_capsule_center(body), player->yaw,
                                         player->pitch, seconds));
    }
    trf_vec3 eye = trf_node_get_world_position(ctx, trf_player_get_camera(player));
    bool is_clear = trf_capsule_distance_to_point(body, eye) > TOO_CLOSE * body.radius;
    return trf_node_set_visible(ctx, player->mount, is_clear);
}

static void cut(trf_player *self)
{
    self->swivel = 0;
    for (int i = 0; i < TRF_PLAYER_VIEW_COUNT; i++) {
        trf_follow_camera_cut(self->follows[i]);
    }
}

trf_result trf_player_teleport(trf_player *player, trf_vec3 feet, float yaw)
{
    if (!player || !isfinite(yaw)) {
        return trf_fail_argument(player ? player->ctx : NULL, "player: the yaw is not finite");
    }
    TRF_TRY(trf_character_teleport(player->ctx, player->character, feet));
    TRF_TRY(trf_player_set_yaw(player, yaw));
    cut(player);
    return trf_player_place(player, 0);
}

/* On the ground it paces the stride. In the air it can only choose a gait, so it is trf_gait's. */
static float measure_speed(const trf_context *ctx, trf_character character)
{
    trf_vec3 velocity = trf_character_get_velocity(ctx, character);
    return trf_character_is_grounded(ctx, character)
               ? trf_vec2_length(trf_vec2_make(velocity.x, velocity.z))
               : fabsf(velocity.x) + fabsf(velocity.z);
}

trf_result trf_player_follow(trf_player *player, trf_character_input input, double seconds)
{
    if (!player || !isfinite(seconds + input.forward + input.right) || seconds < 0) {
        return trf_fail_argument(player ? player->ctx : NULL,
                                 "player: a value is not finite, or the time is negative");
    }
    trf_context *ctx = player->ctx;
    trf_character character = player->character;
    if (!trf_character_is_valid(ctx, character)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "player: the character is destroyed");
    }
    TRF_TRY(trf_player_set_yaw(player, input.yaw + trf_character_get_turn(ctx, character)));
    if (trf_character_get_events(ctx, character) & TRF_CHARACTER_RESPAWNED) {
        cut(player);
    }
    swivel(player, input, seconds);
    float speed = measure_speed(ctx, character);
    TRF_TRY(trf_animator_update(player->animator, trf_character_get_gait(ctx, character),
                                player->backs ? -speed : speed, seconds));
    return trf_player_place(player, seconds);
}
