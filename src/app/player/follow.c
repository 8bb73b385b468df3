/* The model and the cameras keep up with the character. */
#include "app/player/player.h"

#include <trefoil/scene.h>

/* Seconds in which the model makes half of a swivel. */
#define SWIVEL_EASE 0.06

/* Slower than this, the direction of travel is noise. */
#define LEAST_SPEED 0.3F

/* From straight ahead. They differ so that a move between them does not flip to and fro. */
#define BACKS_FROM     (0.62F * TRF_PI)
#define ADVANCES_AGAIN (0.56F * TRF_PI)

/* The model is hidden from an eye that is fewer radii than this from its capsule. */
#define TOO_CLOSE 0.75F

/* Turns the model part of the way toward where it goes, or its back if it goes backward. */
static void swivel(trf_player *self, trf_vec3 velocity, float speed, double seconds)
{
    float wanted = 0;
    if (speed > LEAST_SPEED) {
        float heading = (float)trf_atan2(velocity.x, velocity.z);
        float bearing = trf_wrap(heading - self->yaw, -TRF_PI, TRF_PI);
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

trf_result trf_player_follow(trf_player *player, double seconds)
{
    if (!player || !isfinite(seconds) || seconds < 0) {
        return trf_fail_argument(player ? player->ctx : NULL,
                                 "player: the time is negative or not finite");
    }
    trf_context *ctx = player->ctx;
    trf_character character = player->character;
    if (!trf_character_is_valid(ctx, character)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "player: the character is destroyed");
    }
    TRF_TRY(trf_player_set_yaw(player, player->yaw + trf_character_get_turn(ctx, character)));
    if (trf_character_get_events(ctx, character) & TRF_CHARACTER_RESPAWNED) {
        cut(player);
    }
    trf_vec3 velocity = trf_character_get_velocity(ctx, character);
    float speed = trf_vec2_length(trf_vec2_make(velocity.x, velocity.z));
    swivel(player, velocity, speed, seconds);
    TRF_TRY(trf_animator_update(player->animator, trf_character_get_gait(ctx, character),
                                player->backs ? -speed : speed, seconds));
    return trf_player_place(player, seconds);
}
