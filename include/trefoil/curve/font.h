/**
 * @file Fonts, as callbacks that place and draw glyphs when text asks for them.
 *
 * trf_font_load() in <trefoil/io/font_file.h> makes one from a file. This header has what it takes
 * to supply a font of any other kind. Lengths are in the font's own units, with +Y up.
 */
#ifndef TRF_CURVE_FONT_H
#define TRF_CURVE_FONT_H

#include <trefoil/base.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A counted resource. Zero is null. */
typedef struct trf_font {
    uint64_t id;
} trf_font;

/*
 * What the callbacks write to, valid until they return. A call on one cannot fail by itself: a
 * number that is not finite, or a lack of memory, fails the text that is being made.
 */
typedef struct trf_glyph_line trf_glyph_line;
typedef struct trf_glyph_pen trf_glyph_pen;

/**
 * Adds the glyphs of a line of text to `line`, from left to right.
 *
 * @param characters One or more Unicode code points, with no line break or tab.
 * @param kerning Whether advances should allow for the glyphs that follow.
 */
typedef trf_result trf_font_lay_out(const uint32_t *characters, uint32_t count, bool kerning,
                                    trf_glyph_line *line, void *user);

/** Draws a glyph's contours, to be filled by TRF_FILL_NONZERO. Each text asks once for each. */
typedef trf_result trf_font_draw(uint32_t glyph, trf_glyph_pen *pen, void *user);

/** A font's metrics and callbacks. These must not use the context. Start from the default. */
typedef struct trf_font_desc {
    uint32_t struct_size;
    float units_per_em; /**< The length that a text's `size` stands for; 1000, above 0. */
    float line_height;  /**< From one baseline to the next; 1200. */
    trf_font_lay_out *lay_out;
    trf_font_draw *draw;
    void (*destroy)(void *user); /**< Called once, when the font is gone; may be NULL. */
    void *user;
} trf_font_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_font_desc_init(trf_font_desc *desc, uint32_t struct_size);

/** A font that still needs `lay_out` and `draw`. */
static inline trf_font_desc trf_font_desc_default(void)
{
    trf_font_desc desc;
    trf_font_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a font. Release it with trf_font_release().
 *
 * @param[out] out_font Null on failure, in which case `destroy` is not called.
 */
TRF_API trf_result trf_font_create(trf_context *ctx, const trf_font_desc *desc, trf_font *out_font);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_font_retain(trf_context *ctx, trf_font font);

/** Gives up a reference. A font lives while text made from it does. Null is ignored. */
TRF_API void trf_font_release(trf_context *ctx, trf_font font);

/** Whether the handle names a live font. */
TRF_API bool trf_font_is_valid(const trf_context *ctx, trf_font font);

/** How far apart the lines of a text of size 1 are, or 0. */
TRF_API float trf_font_get_line_height(const trf_context *ctx, trf_font font);

/**
 * Puts a glyph at `offset` from the line's current place, and moves that right by `advance`.
 *
 * @param glyph Any number that the font's `draw` knows.
 */
TRF_API void trf_glyph_line_add(trf_glyph_line *line, uint32_t glyph, trf_vec2 offset,
                                float advance);

/** Has the text warn that the font lacks a character. The font may add a stand-in as well. */
TRF_API void trf_glyph_line_note_missing(trf_glyph_line *line, uint32_t character);

/** Starts a contour. The one before it closes by itself, as does the last. */
TRF_API void trf_glyph_pen_move_to(trf_glyph_pen *pen, float x, float y);

/** Draws a straight line. */
TRF_API void trf_glyph_pen_line_to(trf_glyph_pen *pen, float x, float y);

/** Draws a quadratic Bézier curve. */
TRF_API void trf_glyph_pen_quadratic_curve_to(trf_glyph_pen *pen, float control_x, float control_y,
                                              float x, float y);

/** Draws a cubic Bézier curve. */
TRF_API void trf_glyph_pen_bezier_curve_to(trf_glyph_pen *pen, float control1_x, float control1_y,
                                           float control2_x, float control2_y, float x, float y);

TRF_END_DECLS

#endif
