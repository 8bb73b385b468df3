#include "play.h"

#include "report.h"

#include <trefoil/scene.h>

#include <stdio.h>
#include <string.h>

#define CAPSULE_COLOR 0x30ff70
#define CONTACT_COLOR 0xff30d0

/* These get the first keys, the pad's buttons and a mention in the help. */
static const char *const favourites[] = {"Wave", "Dance", "Punch"};
static const trf_button pad_buttons[] = {TRF_PAD_NORTH, TRF_PAD_EAST, TRF_PAD_WEST};

static bool is_spoken_for(const play *self, trf_clip clip)
{
    const trf_animator *animator = trf_player_get_animator(self->game->player);
    for (trf_gait gait = TRF_GAIT_IDLE; gait <= TRF_GAIT_FALL; gait++) {
        if (trf_animator_get_gait_clip(animator, gait).id == clip.id) {
            return true;
        }
    }
    for (uint32_t i = 0; i < self->gesture_count; i++) {
        if (self->gestures[i].id == clip.id) {
            return true;
        }
    }
    return false;
}

/* Gives keys to the model's clips of this name, or for NULL, to all that have a name. */
static void add_gestures(play *self, const char *wanted)
{
    const trf_context *ctx = self->game->ctx;
    trf_node model = self->game->model;
    for (trf_node node = model; node.id; node = trf_node_get_next(ctx, model, node)) {
        for (uint32_t i = 0; i < trf_node_get_clip_count(ctx, node); i++) {
            trf_clip clip = trf_node_get_clip(ctx, node, i);
            const char *name = trf_clip_get_name(ctx, clip);
            if (self->gesture_count < MAX_GESTURES && (wanted ? !strcmp(name, wanted) : *name) &&
                !is_spoken_for(self, clip)) {
                self->gestures[self->gesture_count++] = clip;
            }
        }
    }
}

static void write_help(play *self)
{
    char *end = self->help + sizeof self->help;
    char *at =
        self->help + snprintf(self->help, sizeof self->help,
                              "WASD: move  Space: jump  Shift: walk  Click: look  C: camera");
    for (uint32_t i = 0; i < self->gesture_count && i < COUNT_OF(favourites); i++) {
        at += snprintf(at, (size_t)(end - at), "  %u: %.40s", i + 1,
                       trf_clip_get_name(self->game->ctx, self->gestures[i]));
    }
    if (self->gesture_count > COUNT_OF(favourites)) {
        at += snprintf(at, (size_t)(end - at), "  ...%u: more", self->gesture_count);
    }
    snprintf(at, (size_t)(end - at), "  X: capsule");
    self->display.help = self->help;
}

static trf_result obey_gesture_keys(play *self, const trf_input *input)
{
    for (uint32_t i = 0; i < self->gesture_count; i++) {
        if (trf_input_was_pressed(input, (trf_button)(TRF_KEY_1 + i)) ||
            (i < COUNT_OF(pad_buttons) && trf_input_was_pressed(input, pad_buttons[i]))) {
            const char *name = trf_clip_get_name(self->game->ctx, self->gestures[i]);
            CHECKED(trf_animator_play(trf_player_get_animator(self->game->player), name));
            hud_notify(&self->display, name);
        }
    }
    return TRF_OK;
}

static trf_result obey_keys(play *self, trf_app *app)
{
    trf_context *ctx = self->game->ctx;
    const trf_input *input = trf_app_get_input(app);
    if (trf_input_was_pressed(input, TRF_KEY_X) || trf_input_was_pressed(input, TRF_PAD_BACK)) {
        CHECKED(
            trf_node_set_visible(ctx, self->outline, !trf_node_get_visible(ctx, self->outline)));
    }
    return obey_gesture_keys(self, input);
}

static trf_result outline_capsule(const play *self)
{
    trf_context *ctx = self->game->ctx;
    trf_capsule capsule = trf_character_get_capsule(ctx, self->game->hero);
    trf_world_hit contacts[TRF_MAX_CHARACTER_CONTACTS];
    uint32_t count =
        trf_character_get_contacts(ctx, self->game->hero, COUNT_OF(contacts), contacts);
    CHECKED(trf_helper_clear(ctx, self->outline));
    CHECKED(trf_helper_add_capsule(ctx, self->outline, capsule, trf_color_from_hex(CAPSULE_COLOR)));
    for (uint32_t i = 0; i < count; i++) {
        CHECKED(trf_helper_add_arrow(ctx, self->outline, contacts[i].point,
                                     trf_vec3_scale(contacts[i].normal, 2 * capsule.radius),
                                     trf_color_from_hex(CONTACT_COLOR)));
    }
    return TRF_OK;
}

static trf_result add_readout(const game *shown, trf_overlay *overlay)
{
    trf_vec3 feet = trf_character_get_position(shown->ctx, shown->hero);
    trf_vec3 velocity = trf_character_get_velocity(shown->ctx, shown->hero);
    char text[256];
    snprintf(text, sizeof text, "%.2f, %.2f, %.2f\n%.1f m/s, %s", feet.x, feet.y, feet.z,
             trf_vec3_length(velocity),
             trf_character_is_grounded(shown->ctx, shown->hero) ? "on the ground" : "in the air");
    trf_text_style style = hud_style((trf_vec2){0, 0});
    return trf_overlay_add_text(overlay, text, (trf_vec2){HUD_MARGIN, HUD_MARGIN}, &style);
}

static trf_result update(trf_app *app, double seconds, void *user)
{
    play *self = user;
    trf_player *player = self->game->player;
    CHECKED(obey_keys(self, app));
    trf_character_input input = trf_player_steer(player, trf_app_get_input(app), seconds);
    game_frame frame = {seconds, input.forward, input.right, input.jump, trf_degrees(input.yaw)};
    CHECKED(game_advance(self->game, &frame));
    if (self->on_frame) {
        self->on_frame(&frame, self->user);
    }
    CHECKED(trf_player_show(player, app));
    if (!self->keeps_quality && pace_is_too_slow(&self->speed, seconds)) {
        CHECKED(pace_lower_quality(&self->speed, app, self->game->scene));
        hud_notify(&self->display, "Drawing less finely, to keep the frame rate up");
    }
    if (trf_node_get_visible(self->game->ctx, self->outline)) {
        CHECKED(outline_capsule(self));
        CHECKED(add_readout(self->game, trf_app_get_overlay(app)));
    }
    return hud_update(&self->display, app);
}

trf_result play_run(play *self, trf_app *app)
{
    trf_context *ctx = self->game->ctx;
    for (size_t i = 0; i < COUNT_OF(favourites); i++) {
        add_gestures(self, favourites[i]);
    }
    add_gestures(self, NULL);
    write_help(self);
    CHECKED(trf_helper_create(ctx, self->game->scene, TRF_HELPER_ON_TOP, &self->outline));
    CHECKED(trf_node_set_visible(ctx, self->outline, false));
    return trf_app_run(app, update, self);
}
