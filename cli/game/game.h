/*
 * The third-person game: a level with a character in it, and the passing of time. It knows nothing
 * of arguments or files. Call game_open(), game_spawn(), and to see anything, game_dress().
 */
#ifndef CLI_GAME_GAME_H
#define CLI_GAME_GAME_H

#include <trefoil/app.h>

typedef struct game {
    trf_context *ctx;
    trf_node level;
    bool is_demo;
    trf_mixer motion; /* plays the level's clips; null if it stands still */
    trf_world world;
    trf_character hero;
    double time; /* the sum of all frames so far */

    /* Null until it is dressed. */
    trf_node scene;
    trf_node model;
    trf_player *player;
} game;

/* One displayed frame of input, as a replay holds it. */
typedef struct game_frame {
    double dt;
    float forward;
    float right;
    bool jump;
    double yaw; /* degrees */
} game_frame;

/*
 * Makes a level solid. Call game_close() whether or not this succeeds.
 *
 * `level` is a root, or null for the demo. What `motion`, which may be null, moves in it can be
 * ridden.
 */
trf_result game_open(game *self, trf_context *ctx, trf_node level, trf_mixer motion);

/* Frees the player. The rest is left to the context. */
void game_close(game *self);

/* Adds the character. `mover` may be NULL. */
trf_result game_spawn(game *self, const trf_character_desc *mover);

/*
 * Adds what is only seen: a model, cameras, and daylight if the level has no light of its own.
 *
 * `model` is null for the demo's; a `scale` of 0 fits it to the capsule.
 */
trf_result game_dress(game *self, trf_node model, float scale);

/*
 * Plays one frame. The window and a replay both move the game by this alone, and nothing that is
 * only seen acts on it. That is why a recording replays bit for bit.
 */
trf_result game_advance(game *self, const game_frame *frame);

#endif
