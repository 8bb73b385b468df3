/** @file Meshes of text. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_TEXT_H
#define TRF_GEOMETRY_TEXT_H

#include <trefoil/curve/font.h>
#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** The longest text, and the most glyphs in one. */
#define TRF_MAX_TEXT_BYTES (1U << 22)

/** Which part of each line is at x = 0. */
typedef enum trf_text_align {
    TRF_TEXT_ALIGN_LEFT = 0,
    TRF_TEXT_ALIGN_CENTER = 1,
    TRF_TEXT_ALIGN_RIGHT = 2,
} trf_text_align;

/** Text options, with three.js's defaults. Start from trf_text_desc_default(). */
typedef struct trf_text_desc {
    uint32_t struct_size;
    float size;              /**< Of the font's em; 100. */
    float line_spacing;      /**< Times the font's line height; 1. */
    trf_text_align align;    /**< Left. */
    uint32_t curve_segments; /**< To each curve of a glyph; 12, at least 1. */
    bool kerning;            /**< True. */
    bool flat;               /**< One face, in z = 0, with no depth or bevel; false. */

    /* As in trf_extrude_desc. */
    bool bevel_enabled;      /**< False. */
    float depth;             /**< 50. */
    uint32_t steps;          /**< 1, at least 1. */
    float bevel_thickness;   /**< 10. */
    float bevel_size;        /**< 8. */
    float bevel_offset;      /**< 0. */
    uint32_t bevel_segments; /**< 3. */

    /** UTF-8. LF, CRLF and CR break lines, a tab is four spaces, and a byte order mark is skipped.
     */
    const char *text;
    trf_font font;
} trf_text_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_text_desc_init(trf_text_desc *desc, uint32_t struct_size);

/** Options that still need a font and a text. */
static inline trf_text_desc trf_text_desc_default(void)
{
    trf_text_desc desc;
    trf_text_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates text that faces +Z, with its first baseline at y = 0 and later ones below. Normals and
 * uvs are those of the shape and extrude generators. Extruded text has two groups: all caps, with
 * material index 0, and all walls and bevels, with 1. Characters that the font lacks give a
 * warning.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for text that is not UTF-8, with the line and column as the
 *         error's place; or what a callback of the font failed with.
 */
TRF_API trf_result trf_geometry_create_text(trf_context *ctx, const trf_text_desc *desc,
                                            trf_geometry *out_geometry);

TRF_END_DECLS

#endif
