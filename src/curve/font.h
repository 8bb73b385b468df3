/* The inside of a font, and what text asks of one. */
#ifndef TRF_SRC_CURVE_FONT_H
#define TRF_SRC_CURVE_FONT_H

#include <trefoil/curve/font.h>

#include "curve/outline.h"

#include <stdatomic.h>

/* Copies of a font in other contexts share its callbacks, and the last to go destroys them. */
typedef struct trf_font_provider {
    trf_font_desc desc;
    trf_allocator allocator;
    atomic_uint holders;
} trf_font_provider;

typedef struct trf_font_data {
    trf_resource resource;
    trf_font_provider *provider;
} trf_font_data;

/* NULL unless the handle names a live font. */
const trf_font_desc *trf_font_find(const trf_context *ctx, trf_font font);

/* Flattens a glyph, made `scale` times as large, and finds its area. Nothing to free on failure. */
trf_result trf_font_build_glyph(trf_context *ctx, const trf_font_desc *font, uint32_t glyph,
                                double scale, uint32_t curve_segments, trf_region *region);

/* In the font's units. */
typedef struct trf_placed_glyph {
    uint32_t glyph;
    uint32_t line;
    double x, y; /* from where the line is aligned */
} trf_placed_glyph;

/* All zeros is an empty one. One that is used again keeps its memory. */
typedef struct trf_text_layout {
    TRF_ARRAY(trf_placed_glyph) glyphs;
    uint32_t line_count;
    double width;                   /* of the widest line */
    TRF_ARRAY(uint32_t) characters; /* of one line at a time */
    trf_map warned;                 /* the missing characters that it has met, in any text */
} trf_text_layout;

typedef struct trf_layout_options {
    bool kerning;
    double anchor; /* the fraction of each line's width that is left of x = 0 */
    uint32_t max_glyphs;
} trf_layout_options;

/* Places the glyphs of UTF-8 text, and warns of those that are newly found missing. */
trf_result trf_font_lay_out_text(trf_context *ctx, const trf_font_desc *font, const char *text,
                                 trf_layout_options options, trf_text_layout *layout);

void trf_text_layout_free(trf_context *ctx, trf_text_layout *layout);

#endif
