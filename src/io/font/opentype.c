/* TrueType and OpenType fonts. HarfBuzz shapes their lines and draws their glyphs. */
#include "io/font/formats.h"

#include <hb.h>
#include <string.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

typedef struct opentype {
    trf_font_bytes file;
    trf_allocator allocator;
    hb_font_t *font;
    hb_draw_funcs_t *strokes;
} opentype;

/* Characters of one script, with the spaces, digits and marks among and after them. */
typedef struct run {
    uint32_t first, count;
} run;

static void move_to(hb_draw_funcs_t *strokes, void *pen, hb_draw_state_t *state, float x, float y,
                    void *user)
{
    (void)strokes, (void)state, (void)user;
    trf_glyph_pen_move_to(pen, x, y);
}

static void line_to(hb_draw_funcs_t *strokes, void *pen, hb_draw_state_t *state, float x, float y,
                    void *user)
{
    (void)strokes, (void)state, (void)user;
    trf_glyph_pen_line_to(pen, x, y);
}

static void quadratic_to(hb_draw_funcs_t *strokes, void *pen, hb_draw_state_t *state,
                         float control_x, float control_y, float x, float y, void *user)
{
    (void)strokes, (void)state, (void)user;
    trf_glyph_pen_quadratic_curve_to(pen, control_x, control_y, x, y);
}

static void cubic_to(hb_draw_funcs_t *strokes, void *pen, hb_draw_state_t *state, float control1_x,
                     float control1_y, float control2_x, float control2_y, float x, float y,
                     void *user)
{
    (void)strokes, (void)state, (void)user;
    trf_glyph_pen_bezier_curve_to(pen, control1_x, control1_y, control2_x, control2_y, x, y);
}

static trf_result draw(uint32_t glyph, trf_glyph_pen *pen, void *user)
{
    const opentype *font = user;
    hb_font_draw_glyph(font->font, glyph, font->strokes, pen);
    return TRF_OK;
}

/* A font files its kerning by script, so Latin amid Chinese has to be shaped apart. */
static run find_run(const uint32_t *characters, uint32_t first, uint32_t end)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_INVALID;
    uint32_t at = first, letters_end = first;
    for (; at < end; at++) {
        hb_script_t own = hb_unicode_script(unicode, characters[at]);
        if (own == HB_SCRIPT_COMMON || own == HB_SCRIPT_UNKNOWN) {
            continue;
        }
        if (own != HB_SCRIPT_INHERITED && script != HB_SCRIPT_INVALID && own != script) {
            // Shaped with the run, the spaces after it would end up on its left.
            bool runs_left = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
            return (run){first, (runs_left ? letters_end : at) - first};
        }
        script = own == HB_SCRIPT_INHERITED ? script : own;
        letters_end = at + 1;
    }
    return (run){first, at - first};
}

static void add_glyphs(hb_buffer_t *buffer, const uint32_t *characters, trf_glyph_line *line)
{
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        // Glyph 0 is the font's own sign for a character that it lacks.
        if (glyphs[i].codepoint == 0) {
            trf_glyph_line_note_missing(line, characters[glyphs[i].cluster]);
        }
        trf_vec2 offset = {(float)places[i].x_offset, (float)places[i].y_offset};
        trf_glyph_line_add(line, glyphs[i].codepoint, offset, (float)places[i].x_advance);
    }
}

static trf_result lay_out(const uint32_t *characters, uint32_t count, bool kerning,
                          trf_glyph_line *line, void *user)
{
    const opentype *font = user;
    hb_feature_t kern = {HB_TAG('k', 'e', 'r', 'n'), kerning, HB_FEATURE_GLOBAL_START,
                         HB_FEATURE_GLOBAL_END};
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    bool ok = true;
    for (run next = {0, 0}; ok && next.first + next.count < count;) {
        next = find_run(characters, next.first + next.count, count);
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_codepoints(buffer, characters, (int)count, next.first, (int)next.count);
        // Left unset, the language would be the process's, and the mesh would depend on the locale.
        hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
        hb_buffer_guess_segment_properties(buffer);
        hb_shape(font->font, buffer, &kern, 1);
        ok = hb_buffer_allocation_successful(buffer);
        if (ok) {
            add_glyphs(buffer, characters, line);
        }
    }
    hb_buffer_destroy(buffer);
    return ok ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

static void free_but_for_file(opentype *font)
{
    hb_draw_funcs_destroy(font->strokes);
    hb_font_destroy(font->font);
    trf_allocator allocator = font->allocator;
    trf_free(&allocator, font);
}

static void destroy(void *user)
{
    trf_font_bytes file = ((opentype *)user)->file;
    free_but_for_file(user);
    trf_font_bytes_free(&file);
}

bool trf_is_opentype(trf_bytes bytes)
{
    static const char *const signatures[] = {"\0\1\0\0", "OTTO", "true", "ttcf"};
    for (size_t i = 0; bytes.size >= 4 && i < TRF_COUNT_OF(signatures); i++) {
        if (memcmp(bytes.data, signatures[i], 4) == 0) {
            return true;
        }
    }
    return false;
}

/* The big-endian number at `offset`, or 0 past the end. */
static uint64_t number_at(trf_bytes bytes, uint64_t offset, uint32_t size)
{
    uint64_t value = 0;
    for (uint32_t i = 0; offset + size <= bytes.size && i < size; i++) {
        value = value << 8 | bytes.data[offset + i];
    }
    return value;
}

/* HarfBuzz takes a table that is cut short for an empty one, and would draw nothing. */
static bool is_cut_off(trf_bytes bytes, uint32_t face)
{
    uint64_t start = bytes.data[1] == 't' ? number_at(bytes, 12 + 4 * (uint64_t)face, 4) : 0;
    uint64_t end = start + 12 + 16 * number_at(bytes, start + 4, 2);
    for (uint64_t record = start + 12; record < end; record += 16) {
        if (number_at(bytes, record + 8, 4) + number_at(bytes, record + 12, 4) > bytes.size) {
            return true;
        }
    }
    return end > bytes.size;
}

static bool has_table(hb_face_t *face, const char *tag)
{
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, 4));
    bool has = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has;
}

static trf_result check_face(trf_context *ctx, trf_bytes bytes, hb_blob_t *blob, hb_face_t *face)
{
    uint32_t face_count = hb_face_count(blob), index = hb_face_get_index(face);
    if (face_count && index >= face_count) {
        return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "there is no face %u: the file has %u", index,
                        face_count);
    }
    if (is_cut_off(bytes, index)) {
        return trf_fail(ctx, TRF_ERROR_FORMAT, "the font is cut off");
    }
    if (!hb_face_get_glyph_count(face) || !has_table(face, "cmap") || !has_table(face, "head")) {
        return trf_fail(ctx, TRF_ERROR_FORMAT,
                        "the font is damaged: a table that it needs is missing");
    }
    bool has_truetype = has_table(face, "glyf") && has_table(face, "loca");
    if (!has_truetype && !has_table(face, "CFF ") && !has_table(face, "CFF2")) {
        return trf_fail(ctx, TRF_ERROR_UNSUPPORTED,
                        "the font has no outlines; it may hold only pictures");
    }
    return TRF_OK;
}

static trf_result create_font(trf_context *ctx, const trf_font_bytes *file, hb_face_t *face,
                              trf_font *out_font)
{
    opentype *font = trf_alloc(&ctx->allocator, 1, sizeof *font);
    if (!font) {
        return trf_fail_memory(ctx);
    }
    *font = (opentype){*file, ctx->allocator, hb_font_create(face), hb_draw_funcs_create()};
    hb_draw_funcs_set_move_to_func(font->strokes, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(font->strokes, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(font->strokes, quadratic_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(font->strokes, cubic_to, NULL, NULL);
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(font->font, HB_DIRECTION_LTR, &extents);

    trf_font_desc desc = trf_font_desc_default();
    desc.units_per_em = (float)hb_face_get_upem(face);
    desc.line_height = (float)(extents.ascender - extents.descender + extents.line_gap);
    desc.lay_out = lay_out;
    desc.draw = draw;
    desc.destroy = destroy;
    desc.user = font;
    trf_result result = trf_font_create(ctx, &desc, out_font);
    if (result != TRF_OK) {
        free_but_for_file(font);
    }
    return result;
}

trf_result trf_opentype_open(trf_context *ctx, const trf_font_bytes *file, uint32_t face,
                             trf_font *out_font)
{
    hb_blob_t *blob = hb_blob_create((const char *)file->bytes.data, (unsigned)file->bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *opened = hb_face_create(blob, face);
    trf_result result = check_face(ctx, file->bytes, blob, opened);
    if (result == TRF_OK) {
        result = create_font(ctx, file, opened, out_font);
    }
    hb_face_destroy(opened);
    hb_blob_destroy(blob);
    return result;
}
