/*
 * The built-in font. A glyph is a skeleton that a round pen traces, so it can be fitted to the
 * pixels of any size by moving a few lines, and keeps an even weight.
 */
#ifndef TRF_SRC_APP_OVERLAY_STROKE_FONT_H
#define TRF_SRC_APP_OVERLAY_STROKE_FONT_H

#include <trefoil/curve/font.h>

#include "app/overlay/mask.h"

/* Lays out text of `*size` pixels, which must outlive it. Its units are pixels; it has no `draw`.
 */
trf_font_desc trf_stroke_font_at(const float *size);

/* Draws a glyph that the font has placed. */
trf_result trf_stroke_font_draw(trf_context *ctx, uint32_t glyph, float size, trf_mask *mask);

#endif
