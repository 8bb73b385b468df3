/* Cuts text into lines, and has the font place the glyphs of each. */
#include "curve/font.h"
#include "curve/font_utf8.h"

#include <math.h>
#include <stdio.h>

#define BYTE_ORDER_MARK 0xfeff
#define TAB_SPACES      4
#define NAMED_MISSING   8 /* how many characters a warning lists */

struct trf_glyph_line {
    trf_context *ctx;
    trf_result result;
    trf_layout_options options;
    trf_text_layout *layout;
    uint32_t number;
    double width;
    /* Of the whole text. One more than are named shows that there are others. */
    uint32_t missing[NAMED_MISSING + 1];
    uint32_t missing_count;
};

void trf_glyph_line_add(trf_glyph_line *line, uint32_t glyph, trf_vec2 offset, float advance)
{
    if (!line || line->result != TRF_OK) {
        return;
    }
    trf_placed_glyph placed = {glyph, line->number, line->width + offset.x, offset.y};
    line->width += advance;
    if (!trf_vec2_is_finite(offset) || !isfinite(advance)) {
        line->result = trf_fail_argument(
            line->ctx, "the font gave glyph %u an offset or advance that is not finite", glyph);
    } else if (line->layout->glyphs.count >= line->options.max_glyphs) {
        line->result = trf_fail(line->ctx, TRF_ERROR_LIMIT, "more glyphs than the limit of %u",
                                line->options.max_glyphs);
    } else if (!TRF_ARRAY_PUSH(&line->ctx->allocator, &line->layout->glyphs, placed)) {
        line->result = trf_fail_memory(line->ctx);
    }
}

void trf_glyph_line_note_missing(trf_glyph_line *line, uint32_t character)
{
    if (!line || line->result != TRF_OK || trf_map_get(&line->layout->warned, character)) {
        return;
    }
    if (!trf_map_set(&line->ctx->allocator, &line->layout->warned, character, 1)) {
        line->result = trf_fail_memory(line->ctx);
    } else if (line->missing_count <= NAMED_MISSING) {
        line->missing[line->missing_count++] = character;
    }
}

static void warn_of_missing(const trf_glyph_line *line)
{
    char list[NAMED_MISSING * sizeof ", U+FFFFFFFF"];
    size_t length = 0;
    for (uint32_t i = 0; i < TRF_MIN(line->missing_count, NAMED_MISSING); i++) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%sU+%04X", i ? ", " : "",
                                   line->missing[i]);
    }
    if (length) {
        trf_warn(line->ctx, "text: the font has no glyph for %s%s", list,
                 line->missing_count > NAMED_MISSING ? " and others" : "");
    }
}

static trf_result fail_encoding(const trf_glyph_line *line, uint32_t column, const char *at)
{
    trf_error *error = &line->ctx->error;
    char place[48];
    (void)snprintf(place, sizeof place, "line %u, column %u", line->number + 1, column);
    trf_error_write(error, TRF_ERROR_INVALID_ARGUMENT, "%s: byte 0x%02X does not start valid UTF-8",
                    place, (unsigned char)*at);
    (void)snprintf(error->place, sizeof error->place, "%s", place);
    return error->code;
}

/* Decodes up to the next line break, and moves `*text` past that. */
static trf_result read_line(trf_glyph_line *line, const char **text)
{
    line->layout->characters.count = 0;
    for (uint32_t column = 1; **text && **text != '\n' && **text != '\r'; column++) {
        uint32_t character;
        if (!trf_take_utf8(text, &character)) {
            return fail_encoding(line, column, *text);
        }
        uint32_t copies = character == '\t' ? TAB_SPACES : character != BYTE_ORDER_MARK;
        for (uint32_t i = 0; i < copies; i++) {
            if (!TRF_ARRAY_PUSH(&line->ctx->allocator, &line->layout->characters,
                                character == '\t' ? ' ' : character)) {
                return trf_fail_memory(line->ctx);
            }
        }
    }
    *text += **text == '\r';
    *text += **text == '\n';
    return TRF_OK;
}

static trf_result place_line(trf_glyph_line *line, const trf_font_desc *font)
{
    uint32_t first = line->layout->glyphs.count;
    line->width = 0;
    trf_result result =
        font->lay_out(line->layout->characters.items, line->layout->characters.count,
                      line->options.kerning, line, font->user);
    if (result != TRF_OK) {
        return trf_fail(line->ctx, result, "the font cannot lay out line %u: %s", line->number + 1,
                        trf_result_describe(result));
    }
    for (uint32_t i = first; i < line->layout->glyphs.count; i++) {
        line->layout->glyphs.items[i].x -= line->options.anchor * line->width;
    }
    line->layout->width = TRF_MAX(line->layout->width, line->width);
    return line->result;
}

trf_result trf_font_lay_out_text(trf_context *ctx, const trf_font_desc *font, const char *text,
                                 trf_layout_options options, trf_text_layout *layout)
{
    trf_glyph_line line = {.ctx = ctx, .options = options, .layout = layout};
    layout->glyphs.count = 0;
    layout->width = 0;
    trf_result result = TRF_OK;
    for (; result == TRF_OK && *text; line.number++) {
        result = read_line(&line, &text);
        if (result == TRF_OK && layout->characters.count) {
            result = place_line(&line, font);
        }
    }
    if (result == TRF_OK) {
        warn_of_missing(&line);
    }
    layout->line_count = line.number;
    return result;
}

void trf_text_layout_free(trf_context *ctx, trf_text_layout *layout)
{
    trf_free(&ctx->allocator, layout->glyphs.items);
    trf_free(&ctx->allocator, layout->characters.items);
    trf_map_free(&ctx->allocator, &layout->warned);
    *layout = (trf_text_layout){0};
}
