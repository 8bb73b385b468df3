/** @file Animation: clips, and the mixer that plays and blends them. */
#ifndef TRF_ANIMATION_H
#define TRF_ANIMATION_H

#include <trefoil/animation/action.h>
#include <trefoil/animation/clip.h>
#include <trefoil/animation/mixer.h>

#endif
