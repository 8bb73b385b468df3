/* Playing a game in a window: its keys, and what is shown over it. */
#ifndef CLI_GAME_PLAY_H
#define CLI_GAME_PLAY_H

#include "game.h"
#include "hud.h"
#include "pace.h"

/* As many as there are keys from 1 to 9. */
#define MAX_GESTURES 9

/* Start from (play){.game = &dressed_game}. It must live while the app runs. */
typedef struct play {
    game *game;
    void (*on_frame)(const game_frame *frame, void *user); /* after each; may be NULL */
    void *user;
    bool keeps_quality; /* however slow the frames are */

    hud display;
    pace speed;
    char help[320];
    trf_clip gestures[MAX_GESTURES];
    uint32_t gesture_count;
    trf_node outline; /* of the capsule and its contacts */
} play;

/* Runs until the window is closed, as trf_app_run() does. */
trf_result play_run(play *self, trf_app *app);

#endif
