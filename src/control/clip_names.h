/* Recognising clips by the names that artists and exporters give them. */
#ifndef TRF_SRC_CONTROL_CLIP_NAMES_H
#define TRF_SRC_CONTROL_CLIP_NAMES_H

#include <trefoil/animation/clip.h>

/*
 * Of the clips in a subtree whose names have a word that begins with `stem`, which is in lower
 * case, the one with the shortest name; or null.
 */
trf_clip trf_guess_clip(const trf_context *ctx, trf_node model, const char *stem);

#endif
