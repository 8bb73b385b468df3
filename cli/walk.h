/* What the parts of `trefoil walk` share: its options, and the game that they describe. */
#ifndef CLI_WALK_H
#define CLI_WALK_H

#include "game/game.h"
#include "session.h"

typedef struct walk_options {
    scene_options scene;
    const char *level;        /* NULL for the built-in one */
    const char *character;    /* likewise */
    double character_scale;   /* 0 to fit the capsule */
    float character_turn;     /* radians */
    trf_character_desc mover; /* checked; its spawn is that of --spawn, if given */
    point_value spawn;
    const char *replay; /* these four are NULL unless given */
    const char *record;
    const char *trace;
    const char *pictures; /* -o */
    size_value size;
    uint32_t samples;
    bool samples_given;
    trf_device device;
} walk_options;

typedef struct walk {
    const walk_options *options;
    session session;
    game game;
} walk;

/* Plays in a window until that is closed, and writes --trace and --record. */
status walk_in_window(walk *self);

/* Plays all of --replay, and writes --trace, --record and -o. */
status walk_replay(walk *self);

/* Keeps the frames of a game, for --record and --trace. It does nothing if neither was given. */
typedef struct walk_log walk_log;

/* Close it whether or not this succeeds. */
status walk_log_open(const walk *self, walk_log **out);

/* Call it after game_advance(). */
void walk_log_add(walk_log *log, const game_frame *frame);

/* Puts the files in place, whole, if `so_far` is done; else leaves none. NULL is ignored. */
status walk_log_close(walk_log *log, status so_far);

/* Draws a dressed game with no display. Start from all zeros. */
typedef struct walk_film {
    trf_renderer *renderer;
    trf_render_target target;
} walk_film;

/* Destroy the renderer whether or not this succeeds. */
status walk_film_open(walk *self, walk_film *film);

/* Saves what the player sees now. */
status walk_film_save(const walk *self, const walk_film *film, const char *path);

#endif
