/* `trefoil walk`: its options, and putting a character into a level. */
#include "walk.h"

#include "commands.h"
#include "demo/demo.h"
#include "paths.h"

#include <string.h>

static bool read_length(const char *text, void *out)
{
    double value;
    if (!read_number(text, &value) || value < 0 || value > TRF_CHARACTER_MAX_SPEED) {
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

static bool read_preset(const char *text, void *out)
{
    bool classic = !strcmp(text, "classic");
    *(trf_character_preset *)out = classic ? TRF_CHARACTER_CLASSIC : TRF_CHARACTER_DEFAULT;
    return classic || !strcmp(text, "default");
}

static const value_kind value_length = {"a number from 0 to 1000", read_length};
static const value_kind value_slope = {"degrees from 0 to 89", read_slope};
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

static status load_level(walk *self)
{
    trf_context *ctx = self->session.ctx;
    trf_node solid;
    if (self->options->level) {
        TRY(model_load(&self->session, self->options->level, WITHOUT_IMAGES, &self->level));
        solid = self->level.root;
    } else {
        self->level.name = "the demo";
        TRY(check(ctx, self->level.name, create_demo_level(ctx, &self->level.root)));
        solid = trf_node_find(ctx, self->level.root, DEMO_GROUND);
    }
    self->session.current_file = self->level.name;
    TRY(check(ctx, self->level.name, trf_world_create(ctx, solid, &self->world)));
    if (trf_box3_is_empty(trf_world_get_bounds(ctx, self->world))) {
        return fail("%s: has no triangles to walk on", self->level.name);
    }
    return STATUS_DONE;
}

static status add_hero(walk *self)
{
    trf_context *ctx = self->session.ctx;
    trf_character_desc mover = self->options->mover;
    trf_vec3 feet = mover.spawn;
    if (!self->options->spawn.given &&
        trf_character_find_spawn(ctx, self->world, &mover, &feet) != TRF_OK) {
        report("warning: %s: no floor has room for the character; see --spawn", self->level.name);
    }
    mover.spawn = feet;
    return check(ctx, NULL, trf_character_create(ctx, self->world, &mover, &self->hero));
}

status walk_advance(walk *self, const walk_row *row)
{
    trf_context *ctx = self->session.ctx;
    // fmod() is exact, so many turns of yaw lose nothing on the way to a float.
    float yaw = (float)(fmod(row->yaw, 360) * (TRF_PI_DOUBLE / 180));
    trf_character_input input = {row->forward, row->right, yaw, row->jump};
    TRY(check(ctx, NULL, trf_world_update(ctx, self->world)));
    TRY(check(ctx, NULL, trf_character_update(ctx, self->hero, input, row->dt)));
    self->time += row->dt;
    return STATUS_DONE;
}

static status play(walk *self)
{
    const walk_options *options = self->options;
    TRY(session_open(&self->session, &options->scene));
    TRY(check_mover(self->session.ctx, &options->mover));
    TRY(options->trace ? check_output_file(options->trace) : STATUS_DONE);
    TRY(options->record ? check_output_file(options->record) : STATUS_DONE);
    TRY(load_level(self));
    TRY(add_hero(self));
    return walk_replay(self, NULL, NULL);
}

static status read_options(int argc, char **argv, walk_options *options)
{
    trf_character_desc *mover = &options->mover;
    const float usual_step = mover->step_height;
    mover->step_height = -1;
    const flag flags[] = {
        {"spawn", "X,Y,Z", &value_point, &options->spawn,
         "Where the feet start (default 0,2,0, or the nearest free floor).", 0},
        {"radius", "R", &value_length, &mover->radius, "Of the capsule (default 0.35).", 0},
        {"height", "H", &value_length, &mover->height, "Of the capsule, overall (default 1.7).", 0},
        {"step", "H", &value_length, &mover->step_height, "The highest step (default 0.3).", 0},
        {"slope", "DEG", &value_slope, &mover->max_slope, "The steepest floor (default 45).", 0},
        {"speed", "V", &value_length, &mover->speed, "The top speed (default 6).", 0},
        {"preset", "NAME", &value_preset, &mover->preset,
         "classic: gather speed slowly, in the air too. It ignores --speed.", 0},
        {"replay", "FILE", &value_text, &options->replay,
         "Play this CSV of dt,forward,right,jump,yaw, with no display.", 0},
        {"record", "FILE", &value_text, &options->record, "Write the input as such a file.", 0},
        {"trace", "FILE", &value_text, &options->trace,
         "Write the feet, their velocity and the state after each frame, as CSV.", 0},
        SCENE_FLAGS(options->scene),
        {0},
    };
    const syntax form = {
        .usage = "[LEVEL] [OPTIONS]",
        .about = "Walks a character through LEVEL, or through the built-in demo.",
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
    return options->replay ? STATUS_DONE : fail_usage("walk needs --replay FILE");
}

status run_walk(int argc, char **argv)
{
    walk_options options = {.mover = trf_character_desc_default()};
    TRY(read_options(argc, argv, &options));
    walk self = {.options = &options};
    status result = play(&self);
    session_close(&self.session);
    return result;
}
