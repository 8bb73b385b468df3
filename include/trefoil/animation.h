/** @file Animation: clips, and the mixer that plays and blends them. */
#ifndef TRF_ANIMATION_H
#define TRF_ANIMATION_H

#include <trefoil/animation/clip.h>

#endif
