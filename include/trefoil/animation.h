/** @file Animation: clips, the mixer that plays and blends them, and the frame player. */
#ifndef TRF_ANIMATION_H
#define TRF_ANIMATION_H

#include <trefoil/animation/action.h>
#include <trefoil/animation/clip.h>
#include <trefoil/animation/frame_player.h>
#include <trefoil/animation/mixer.h>

#endif
