/* `trefoil walk`: its options, and putting a character into a level. */
#include "walk.h"

#include "commands.h"
#include "paths.h"

#include <trefoil/scene.h>

#include <string.h>

static bool read_length(const char *text, void *out)
{
    double value;
    if (!read_number(text, &value) || value < 0 || value > TRF_MAX_CHARACTER_SPEED) {
        return false;
    }
    *(float *)out = (float)value;
    return true;
}

static bool read_slope(const char *text, void *out)
{
    double degrees;
    if (!read_number(text, &degrees) || degrees < 0 || degrees > 89) {
        return false;
    }
    *(float *)out = trf_radians((float)degrees);
    return true;
}

static bool read_turn(const char *text, void *out)
{
    double degrees;
    if (!read_number(text, &degrees)) {
        return false;
    }
    *(float *)out = trf_radians((float)fmod(degrees, 360));
    return true;
}

static bool read_preset(const char *text, void *out)
{
    bool classic = !strcmp(text, "classic");
    *(trf_character_preset *)out = classic ? TRF_CHARACTER_CLASSIC : TRF_CHARACTER_DEFAULT;
    return classic || !strcmp(text, "default");
}

static const value_kind value_length = {"a number from 0 to 1000", read_length};
static const value_kind value_slope = {"degrees from 0 to 89", read_slope};
static const value_kind value_turn = {"degrees", read_turn};
static const value_kind value_preset = {"default or classic", read_preset};

/* The sizes are checked against each other before any file is read. */
static status check_mover(trf_context *ctx, const trf_character_desc *mover)
{
    trf_world nowhere;
    trf_character trial;
    TRY(check(ctx, NULL, trf_world_create(ctx, TRF_NO_NODE, &nowhere)));
    trf_result result = trf_character_create(ctx, nowhere, mover, &trial);
    status outcome = check(ctx, NULL, result);
    trf_character_destroy(ctx, trial);
    trf_world_destroy(ctx, nowhere);
    return result == TRF_ERROR_INVALID_ARGUMENT ? STATUS_USAGE : outcome;
}

static status check_outputs(const walk_options *options)
{
    TRY(options->trace ? check_output_file(options->trace) : STATUS_DONE);
    TRY(options->record ? check_output_file(options->record) : STATUS_DONE);
    if (!options->pictures) {
        return STATUS_DONE;
    }
    path_text first;
    TRY(name_frame(options->pictures, 0, &first));
    return check_picture_file(first.text);
}

static bool is_seen(const walk_options *options)
{
    return !options->replay || options->pictures;
}

static const char *level_name(const walk_options *options)
{
    return options->level ? options->level : "the demo";
}

static status load_level(walk *self)
{
    const walk_options *options = self->options;
    trf_context *ctx = self->session.ctx;
    const char *name = level_name(options);
    model level = {0};
    self->session.current_file = name;
    if (options->level) {
        images wanted = is_seen(options) ? WITH_IMAGES : WITHOUT_IMAGES;
        TRY(model_load(&self->session, options->level, wanted, &level));
    }
    TRY(check(ctx, name, game_open(&self->game, ctx, level.root, level.mixer)));
    if (trf_box3_is_empty(trf_world_get_bounds(ctx, self->game.world))) {
        return fail("%s: has no triangles to walk on", name);
    }
    return STATUS_DONE;
}

static status add_hero(walk *self)
{
    trf_context *ctx = self->session.ctx;
    trf_character_desc mover = self->options->mover;
    trf_vec3 feet = mover.spawn;
    if (!self->options->spawn.given &&
        trf_character_find_spawn(ctx, self->game.world, &mover, &feet) != TRF_OK) {
        report("warning: %s: no floor has room for the character; see --spawn",
               level_name(self->options));
    }
    mover.spawn = feet;
    return check(ctx, NULL, game_spawn(&self->game, &mover));
}

/* --character is read even if nobody will see it, so that a bad one is always refused. */
static status add_model(walk *self)
{
    const walk_options *options = self->options;
    trf_context *ctx = self->session.ctx;
    model figure = {0};
    if (options->character) {
        model_file file = {.owner = &self->session,
                           .path = options->character,
                           .wanted = is_seen(options) ? WITH_IMAGES : WITHOUT_IMAGES,
                           .stays_at_rest = true};
        self->session.current_file = options->character;
        model_read(&file);
        TRY(model_add(&file, &figure));
        trf_quat turn = trf_quat_from_axis_angle(trf_vec3_make(0, 1, 0), options->character_turn);
        turn = trf_quat_multiply(turn, trf_node_get_rotation(ctx, figure.root));
        TRY(check(ctx, options->character, trf_node_set_rotation(ctx, figure.root, turn)));
    }
    if (!is_seen(options)) {
        return STATUS_DONE;
    }
    float scale = (float)options->character_scale;
    TRY(check(ctx, options->character, game_dress(&self->game, figure.root, scale)));
    const trf_animator *animator = trf_player_get_animator(self->game.player);
    if (!trf_animator_get_gait_clip(animator, TRF_GAIT_WALK).id &&
        !trf_animator_get_gait_clip(animator, TRF_GAIT_RUN).id) {
        report("warning: %s: no clip has \"walk\" or \"run\" in its name, so the model glides",
               options->character);
    }
    self->session.current_file = NULL;
    return STATUS_DONE;
}

static status play(walk *self)
{
    const walk_options *options = self->options;
    TRY(session_open(&self->session, &options->scene));
    TRY(check_mover(self->session.ctx, &options->mover));
    TRY(check_outputs(options));
    TRY(load_level(self));
    TRY(add_hero(self));
    TRY(add_model(self));
    return options->replay ? walk_replay(self) : walk_in_window(self);
}

static status read_options(int argc, char **argv, walk_options *options)
{
    trf_character_desc *mover = &options->mover;
    const float usual_step = mover->step_height;
    mover->step_height = -1;
    const flag flags[] = {
        {"character", "FILE", &value_text, &options->character,
         "A model with clips such as Idle, Walking, Running and Jump.", 0},
        {"character-scale", "S", &value_positive, &options->character_scale,
         "Of that model (default: as tall as the capsule).", 0},
        {"character-turn", "DEG", &value_turn, &options->character_turn,
         "Turn that model about +Y: 180 for one that faces -Z.", 0},
        {"spawn", "X,Y,Z", &value_point, &options->spawn,
         "Where the feet start (default 0,2,0, or the nearest free floor).", 0},
        {"radius", "R", &value_length, &mover->radius, "Of the capsule (default 0.35).", 0},
        {"height", "H", &value_length, &mover->height, "Of the capsule, overall (default 1.7).", 0},
        {"step", "H", &value_length, &mover->step_height, "The highest step (default 0.3).", 0},
        {"slope", "DEG", &value_slope, &mover->max_slope, "The steepest floor (default 45).", 0},
        {"speed", "V", &value_length, &mover->speed, "The top speed (default 6).", 0},
        {"preset", "NAME", &value_preset, &mover->preset,
         "How speed builds: default or classic (slowly, in the air too; it ignores --speed).", 0},
        {"replay", "FILE", &value_text, &options->replay,
         "Play this CSV of dt,forward,right,jump,yaw, with no display.", 0},
        {"record", "FILE", &value_text, &options->record, "Write the input as such a file.", 0},
        {"trace", "FILE", &value_text, &options->trace,
         "Write the feet, their velocity and the state after each frame, as CSV.", 0},
        {"output", "OUT", &value_text, &options->pictures,
         "With --replay: a picture of the last frame, or of each if OUT holds %d.", 'o'},
        {"size", "WxH", &value_size, &options->size,
         "Of the window or the pictures (default 1280x720).", 0},
        {"samples", "N", &value_samples, &options->samples,
         "Multisampling (default 4); 1 is off. Without it, a slow window lowers its quality.", 0},
        {"device", "KIND", &value_device, &options->device,
         "For -o: any (default), gpu or software.", 0},
        SCENE_FLAGS(options->scene),
        {0},
    };
    const syntax form = {
        .usage = "[LEVEL] [OPTIONS]",
        .about =
            "A third-person game in LEVEL, or in the built-in demo, in a window that lists its\n"
            "keys. What --clip moves in LEVEL can be ridden.",
        .most_operands = 1,
        .flags = flags,
    };
    operands files;
    TRY(read_arguments(argc, argv, &form, &files));
    options->level = files.count ? files.items[0] : NULL;
    mover->spawn = options->spawn.given ? options->spawn.point : mover->spawn;
    if (mover->step_height < 0) {
        mover->step_height = trf_min(usual_step, mover->height);
    }
    options->samples_given = options->samples != 0;
    options->samples = options->samples_given ? options->samples : trf_app_desc_default().samples;
    if (options->pictures && !options->replay) {
        return fail_usage("-o needs --replay FILE; in the window, P saves a picture");
    }
    if (!options->level && (options->scene.clips.count || options->scene.time != 0)) {
        return fail_usage("--clip and --time need a LEVEL; the demo plays its own clip");
    }
    return STATUS_DONE;
}

status run_walk(int argc, char **argv)
{
    trf_window_desc window = trf_window_desc_default();
    walk_options options = {.mover = trf_character_desc_default(),
                            .size = {window.width, window.height}};
    TRY(read_options(argc, argv, &options));
    walk self = {.options = &options};
    status result = play(&self);
    game_close(&self.game);
    session_close(&self.session);
    return result;
}
