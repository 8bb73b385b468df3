/*
 * three.js's typeface JSON. Its "glyphs" are keyed by character, each with an advance "ha" and an
 * outline "o" such as "m 0 0 l 9 0 q 0 9 9 9". A glyph's number is its character.
 */
#include "curve/font_utf8.h"
#include "io/font/formats.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

typedef struct typeface_glyph {
    float advance;
    char outline[];
} typeface_glyph;

typedef struct typeface {
    trf_allocator allocator;
    TRF_ARRAY(typeface_glyph *) glyphs;
    trf_map numbers; /* by character, from 1 */
} typeface;

static const typeface_glyph *find_glyph(const typeface *font, uint32_t character)
{
    uint64_t number = trf_map_get(&font->numbers, character);
    return number ? font->glyphs.items[number - 1] : NULL;
}

/* The format has no kerning. */
static trf_result lay_out(const uint32_t *characters, uint32_t count, bool kerning,
                          trf_glyph_line *line, void *user)
{
    (void)kerning;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t character = characters[i];
        if (!find_glyph(user, character)) {
            trf_glyph_line_note_missing(line, character);
            character = '?';
        }
        const typeface_glyph *glyph = find_glyph(user, character);
        if (glyph) {
            trf_glyph_line_add(line, character, (trf_vec2){0, 0}, glyph->advance);
        }
    }
    return TRF_OK;
}

static bool take_numbers(const char **text, int count, float *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(*text, &end);
        if (end == *text || !isfinite(numbers[i])) {
            return false;
        }
        *text = end;
    }
    return true;
}

/* A curve gives its end before its control points. */
static bool follow_outline(const char *text, trf_glyph_pen *pen)
{
    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        char command = *text++;
        float n[6];
        if (command == 'm' && take_numbers(&text, 2, n)) {
            trf_glyph_pen_move_to(pen, n[0], n[1]);
        } else if (command == 'l' && take_numbers(&text, 2, n)) {
            trf_glyph_pen_line_to(pen, n[0], n[1]);
        } else if (command == 'q' && take_numbers(&text, 4, n)) {
            trf_glyph_pen_quadratic_curve_to(pen, n[2], n[3], n[0], n[1]);
        } else if (command == 'b' && take_numbers(&text, 6, n)) {
            trf_glyph_pen_bezier_curve_to(pen, n[2], n[3], n[4], n[5], n[0], n[1]);
        } else if (command != 'z') {
            return false;
        }
    }
    return true;
}

static trf_result draw(uint32_t glyph, trf_glyph_pen *pen, void *user)
{
    // For this thread alone, so that a point is the decimal mark whatever the program has set.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    locale_t previous = uselocale(plain);
    const typeface_glyph *found = find_glyph(user, glyph);
    bool understood = found && follow_outline(found->outline, pen);
    uselocale(previous);
    freelocale(plain);
    return understood ? TRF_OK : TRF_ERROR_FORMAT;
}

static void destroy(void *user)
{
    typeface *font = user;
    trf_allocator allocator = font->allocator;
    for (uint32_t i = 0; i < font->glyphs.count; i++) {
        trf_free(&allocator, font->glyphs.items[i]);
    }
    trf_free(&allocator, font->glyphs.items);
    trf_map_free(&allocator, &font->numbers);
    trf_free(&allocator, font);
}

/* False when out of memory. */
static bool keep_glyph(typeface *font, trf_json member)
{
    const char *key = trf_json_key(member), *outline = trf_json_string(member, "o", "");
    uint32_t character;
    if (!*key || !trf_take_utf8(&key, &character) || *key) {
        return true; // no one character can ask for it
    }
    size_t size = strlen(outline) + 1;
    typeface_glyph *glyph = trf_alloc(&font->allocator, sizeof *glyph + size, 1);
    if (!glyph || !TRF_ARRAY_PUSH(&font->allocator, &font->glyphs, glyph)) {
        trf_free(&font->allocator, glyph);
        return false;
    }
    glyph->advance = trf_json_float(member, "ha", 0);
    memcpy(glyph->outline, outline, size);
    return trf_map_set(&font->allocator, &font->numbers, character, font->glyphs.count);
}

static trf_result read_typeface(trf_reader *reader, trf_bytes bytes, typeface *font,
                                trf_font *out_font)
{
    trf_json root;
    TRF_TRY(trf_json_parse(reader, bytes.data, bytes.size, &root));
    if (trf_json_type_of(trf_json_get(root, "glyphs")) != TRF_JSON_OBJECT) {
        return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL,
                               "it is JSON, but no three.js typeface: it has no \"glyphs\" object");
    }
    trf_json glyphs = trf_json_get(root, "glyphs"), box = trf_json_require(root, "boundingBox");
    for (uint32_t i = 0; i < trf_json_count(glyphs); i++) {
        if (!keep_glyph(font, trf_json_at(glyphs, i))) {
            return trf_reader_fail_memory(reader);
        }
    }
    trf_font_desc desc = trf_font_desc_default();
    desc.units_per_em = trf_json_float(trf_json_require(root, "resolution"), NULL, 0);
    desc.line_height = trf_json_float(box, "yMax", 0) - trf_json_float(box, "yMin", 0) +
                       trf_json_float(root, "underlineThickness", 0);
    desc.lay_out = lay_out;
    desc.draw = draw;
    desc.destroy = destroy;
    desc.user = font;
    TRF_TRY(trf_reader_status(reader));
    return trf_reader_check(reader, "resolution", trf_font_create(reader->ctx, &desc, out_font));
}

trf_result trf_typeface_open(trf_context *ctx, trf_bytes bytes, trf_font *out_font)
{
    typeface *font = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *font);
    if (!font) {
        return trf_fail_memory(ctx);
    }
    font->allocator = ctx->allocator;
    trf_reader reader = {.ctx = ctx,
                         .options = trf_load_desc_default(),
                         .name = "font",
                         .allocator = ctx->allocator};
    trf_result result = read_typeface(&reader, bytes, font, out_font);
    trf_reader_clear(&reader);
    if (result != TRF_OK) {
        destroy(font);
        ctx->error = reader.failure;
    }
    return result;
}
