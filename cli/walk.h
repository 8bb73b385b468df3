/* What the parts of `trefoil walk` share: its options, and a level with a character in it. */
#ifndef CLI_WALK_H
#define CLI_WALK_H

#include "session.h"

#include <trefoil/control.h>

typedef struct walk_options {
    scene_options scene;
    const char *level;        /* NULL for the built-in one */
    const char *character;    /* likewise */
    double character_scale;   /* 0 to fit the capsule */
    trf_character_desc mover; /* checked; its spawn is that of --spawn, if given */
    point_value spawn;
    const char *replay; /* these four are NULL unless given */
    const char *record;
    const char *trace;
    const char *pictures; /* -o */
} walk_options;

/* One displayed frame of input, as a replay holds it. */
typedef struct walk_row {
    double dt;
    float forward;
    float right;
    bool jump;
    double yaw; /* degrees */
} walk_row;

typedef struct walk {
    const walk_options *options;
    session session;
    model level;
    trf_world world;
    trf_character hero;
    double time; /* the sum of all rows so far */
} walk;

/*
 * Plays one row: the level's clips, then the world, then the character. The window and a replay
 * both move the game by this alone, which is why a recording replays bit for bit.
 */
status walk_advance(walk *self, const walk_row *row);

/* Called after each row of a replay, which has `count` in all. */
typedef status walk_observer(walk *self, const walk_row *row, size_t index, size_t count,
                             void *user);

/* Plays all of --replay, and writes --trace and --record. `observer` may be NULL. */
status walk_replay(walk *self, walk_observer *observer, void *user);

/* Keeps the rows of a game, for --record and --trace. It does nothing if neither was given. */
typedef struct walk_log walk_log;

status walk_log_open(const walk *self, walk_log **out);

/* Call it after walk_advance(). */
status walk_log_add(walk_log *log, const walk_row *row);

/* Puts the files in place, whole, if `so_far` is done; else leaves none. NULL is ignored. */
status walk_log_close(walk_log *log, status so_far);

#endif
