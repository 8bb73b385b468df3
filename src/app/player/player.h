#ifndef TRF_SRC_APP_PLAYER_PLAYER_H
#define TRF_SRC_APP_PLAYER_PLAYER_H

#include <trefoil/app/player.h>

#include "base/context.h"

#define TRF_PLAYER_VIEW_COUNT 2

/* The nodes are: the model's parent > group > feet > mount > model, and group > cameras. */
struct trf_player {
    trf_context *ctx;
    trf_player_desc desc; /* what it points to is not to be read */
    trf_character character;
    trf_animator *animator;
    trf_node group;
    trf_node feet;
    trf_node mount; /* scales the model, and stands it on the feet */
    trf_node model;
    trf_node cameras[TRF_PLAYER_VIEW_COUNT];
    trf_follow_camera *follows[TRF_PLAYER_VIEW_COUNT];

    trf_player_view view;
    float yaw;
    float pitch;
    float swivel; /* of the model, from the yaw */
    bool backs;   /* it walks backward */
};

/* Puts the model and the cameras where the character is. */
trf_result trf_player_place(trf_player *player, double seconds);

#endif
