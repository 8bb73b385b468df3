/* The built-in font's design, in hundredths of an em. */
#ifndef TRF_SRC_APP_OVERLAY_STROKE_GLYPHS_H
#define TRF_SRC_APP_OVERLAY_STROKE_GLYPHS_H

#include <trefoil/base/api.h>

/* Heights of the pen's centre, which is at 0 when the ink rests on the baseline. */
enum {
    TRF_STROKE_DESCENDER = -20,
    TRF_STROKE_X_HEIGHT = 45,
    TRF_STROKE_CAP_HEIGHT = 63,
    TRF_STROKE_ASCENDER = 67,
};

/*
 * A path is letters, each followed by its numbers:
 *
 *   M x y        lifts the pen and moves it       h x y   a quarter turn that starts level
 *   L x y        a line                           v x y   a quarter turn that starts upright
 *   H x, V y     a level or an upright line       C ...   a cubic curve: two controls and an end
 *   D x y        a dot
 *
 * One that starts with | has a stem in its middle, and so needs an even number of pixels.
 */
typedef struct trf_stroke_glyph {
    uint16_t character;
    int8_t left;  /* the gap before the ink */
    int8_t width; /* that the pen's centre covers */
    int8_t right;
    const char *path;
} trf_stroke_glyph;

/* A glyph, and the path of its accent or NULL. That is centred on x = 0, from a height of `rise`.
 */
typedef struct trf_stroke_letter {
    const trf_stroke_glyph *base;
    const char *accent;
    int rise;
    bool missing; /* so that `base` is a stand-in */
} trf_stroke_letter;

trf_stroke_letter trf_stroke_letter_of(uint32_t character);

/* What to add to the gap between two glyphs. */
int trf_stroke_kerning(const trf_stroke_glyph *first, const trf_stroke_glyph *second);

#endif
