/* Fitting the built-in font to pixels, and tracing it. */
#include "app/overlay/stroke_font.h"

#include "app/overlay/stroke_glyphs.h"

#include <stdlib.h>

#define UNITS_PER_EM 100
#define LINE_HEIGHT  1.25F
#define PEN_WIDTH    8.4F
#define DOT_SCALE    1.35F

/* How far a quarter turn's controls reach. A circle's is 0.552; more opens the counters. */
#define FULLNESS 0.58F

/* Stems nearer to each other than this are not moved apart. */
#define LEAST_STEM_GAP 6

#define MAX_CURVES 32
#define MAX_STEMS  16

/* A cubic, in the font's units. A line has its controls on its ends, and a dot is one point. */
typedef struct curve {
    trf_vec2 points[4];
    char command;
} curve;

typedef struct skeleton {
    curve curves[MAX_CURVES];
    uint32_t count;
} skeleton;

/* Maps units to pixels along an axis: stems go to whole numbers, and what is between follows. */
typedef struct axis {
    float scale;
    struct {
        float units, pixels;
    } stems[MAX_STEMS]; /* in order */
    uint32_t count;
} axis;

/* Halfway to a whole number of pixels: nearly crisp, with no jump in weight from size to size. */
static float pen_width(float size)
{
    float width = size * PEN_WIDTH / UNITS_PER_EM;
    return width < 1 ? trf_min(1, 1.5F * width) : (width + roundf(width)) / 2;
}

static float whole_pen_width(float size)
{
    return trf_max(roundf(pen_width(size)), 1);
}

static float fitted_width(const trf_stroke_glyph *glyph, float size)
{
    float width = (float)glyph->width * size / UNITS_PER_EM;
    return glyph->path[0] == '|' ? 2 * roundf(width / 2) : roundf(width);
}

static trf_result lay_out(const uint32_t *characters, uint32_t count, bool kerning,
                          trf_glyph_line *line, void *user)
{
    float size = *(const float *)user, scale = size / UNITS_PER_EM;
    const trf_stroke_glyph *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        trf_stroke_letter letter = trf_stroke_letter_of(characters[i]);
        const trf_stroke_glyph *glyph = letter.base;
        if (letter.missing) {
            trf_glyph_line_note_missing(line, characters[i]);
        }
        // Rounding each gap as a whole keeps the rhythm even.
        int kern = last && kerning ? trf_stroke_kerning(last, glyph) : 0;
        int units = (last ? last->right : 0) + glyph->left + kern;
        float gap = roundf((float)units * scale);
        gap = last && !kern && units > 0 ? trf_max(gap, 1) : gap;
        float end = i + 1 == count ? roundf((float)glyph->right * scale) : 0;
        trf_glyph_line_add(line, characters[i], (trf_vec2){gap, 0},
                           gap + fitted_width(glyph, size) + whole_pen_width(size) + end);
        last = glyph;
    }
    return TRF_OK;
}

trf_font_desc trf_stroke_font_at(const float *size)
{
    trf_font_desc font = trf_font_desc_default();
    font.units_per_em = *size;
    font.line_height = *size * LINE_HEIGHT;
    font.lay_out = lay_out;
    font.user = (void *)size;
    return font;
}

static float take_number(const char **path)
{
    char *end;
    long number = strtol(*path, &end, 10);
    *path = end;
    return (float)number;
}

static trf_vec2 take_point(const char **path, trf_vec2 origin)
{
    float x = take_number(path);
    return (trf_vec2){origin.x + x, origin.y + take_number(path)};
}

static curve take_curve(const char **path, trf_vec2 origin, trf_vec2 at)
{
    char command = *(*path)++;
    trf_vec2 end = at, first = at;
    if (command == 'H') {
        end.x = origin.x + take_number(path);
    } else if (command == 'V') {
        end.y = origin.y + take_number(path);
    } else {
        end = take_point(path, origin);
    }
    trf_vec2 second = end;
    if (command == 'C') {
        first = end;
        second = take_point(path, origin);
        end = take_point(path, origin);
    } else if (command == 'h' || command == 'v') {
        trf_vec2 corner = command == 'h' ? (trf_vec2){end.x, at.y} : (trf_vec2){at.x, end.y};
        first = trf_vec2_lerp(at, corner, FULLNESS);
        second = trf_vec2_lerp(end, corner, FULLNESS);
    } else if (command == 'D') {
        at = first = end;
    }
    return (curve){{at, first, second, end}, command};
}

static void read_path(const char *path, trf_vec2 origin, skeleton *bones)
{
    trf_vec2 at = origin;
    while (*path && bones->count < MAX_CURVES) {
        if (*path == ' ' || *path == '|') {
            path++;
            continue;
        }
        curve next = take_curve(&path, origin, at);
        at = next.points[3];
        if (next.command != 'M') {
            bones->curves[bones->count++] = next;
        }
    }
}

static float fit(const axis *along, float units)
{
    uint32_t i = 0;
    while (i + 1 < along->count && along->stems[i + 1].units <= units) {
        i++;
    }
    float slope = along->scale;
    if (i + 1 < along->count && units > along->stems[i].units) {
        slope = (along->stems[i + 1].pixels - along->stems[i].pixels) /
                (along->stems[i + 1].units - along->stems[i].units);
    }
    return along->stems[i].pixels + (units - along->stems[i].units) * slope;
}

static void pin_stem(axis *along, float units, float pixels)
{
    uint32_t i = along->count++;
    for (; i > 0 && along->stems[i - 1].units > units; i--) {
        along->stems[i] = along->stems[i - 1];
    }
    along->stems[i].units = units;
    along->stems[i].pixels = pixels;
}

static void add_stem(axis *along, float units)
{
    for (uint32_t i = 0; i < along->count; i++) {
        if (fabsf(along->stems[i].units - units) < LEAST_STEM_GAP) {
            return;
        }
    }
    if (along->count < MAX_STEMS) {
        pin_stem(along, units, roundf(fit(along, units)));
    }
}

/* Wherever the pen runs level or upright is a stem. */
static void find_stems(const skeleton *bones, axis *across, axis *up)
{
    for (uint32_t i = 0; i < bones->count; i++) {
        const trf_vec2 *points = bones->curves[i].points;
        char command = bones->curves[i].command;
        if (command == 'H' || command == 'h' || command == 'v') {
            add_stem(up, points[command == 'v' ? 3 : 0].y);
        }
        if (command == 'V' || command == 'h' || command == 'v') {
            add_stem(across, points[command == 'h' ? 3 : 0].x);
        }
    }
}

/* Moves a skeleton to pixels with +Y down, from the left of its ink on the baseline. */
static void fit_skeleton(skeleton *bones, const trf_stroke_glyph *glyph, float size)
{
    static const float heights[] = {TRF_STROKE_DESCENDER, 0, TRF_STROKE_X_HEIGHT,
                                    TRF_STROKE_CAP_HEIGHT, TRF_STROKE_ASCENDER};
    axis across = {.scale = size / UNITS_PER_EM}, up = across;
    float width = fitted_width(glyph, size), inset = whole_pen_width(size) / 2;
    pin_stem(&across, 0, 0);
    pin_stem(&across, glyph->width, width);
    for (size_t i = 0; i < TRF_COUNT_OF(heights); i++) {
        pin_stem(&up, heights[i], roundf(heights[i] * up.scale));
    }
    find_stems(bones, &across, &up);
    for (uint32_t i = 0; i < 4 * bones->count; i++) {
        trf_vec2 *point = &bones->curves[i / 4].points[i % 4];
        trf_vec2 fitted = {fit(&across, point->x), fit(&up, point->y)};
        if (bones->curves[i / 4].command == 'D') {
            // Rounded from the nearer side, so that a pair of dots stays symmetric.
            fitted.x = fitted.x > width / 2 ? width - roundf(width - fitted.x) : roundf(fitted.x);
            fitted.y = roundf(fitted.y);
        }
        *point = (trf_vec2){fitted.x + inset, -fitted.y - inset};
    }
}

static trf_vec2 point_on(const trf_vec2 points[4], float t)
{
    trf_vec2 middle = trf_vec2_lerp(points[1], points[2], t);
    return trf_vec2_lerp(trf_vec2_lerp(trf_vec2_lerp(points[0], points[1], t), middle, t),
                         trf_vec2_lerp(middle, trf_vec2_lerp(points[2], points[3], t), t), t);
}

static void trace(const curve *bone, float size, trf_mask *mask)
{
    float radius = pen_width(size) / 2 * (bone->command == 'D' ? DOT_SCALE : 1);
    bool bends = bone->command == 'C' || bone->command == 'h' || bone->command == 'v';
    uint32_t steps = bends ? 2 + (uint32_t)(1.5F * sqrtf(size)) : 1;
    trf_vec2 from = bone->points[0];
    for (uint32_t i = 1; i <= steps; i++) {
        trf_vec2 to = point_on(bone->points, (float)i / (float)steps);
        trf_mask_add_stroke(mask, from, to, radius);
        from = to;
    }
}

trf_result trf_stroke_font_draw(trf_context *ctx, uint32_t glyph, float size, trf_mask *mask)
{
    trf_stroke_letter letter = trf_stroke_letter_of(glyph);
    skeleton bones = {.count = 0};
    read_path(letter.base->path, (trf_vec2){0, 0}, &bones);
    if (letter.accent) {
        read_path(letter.accent, (trf_vec2){(float)letter.base->width / 2, (float)letter.rise},
                  &bones);
    }
    fit_skeleton(&bones, letter.base, size);

    float reach = pen_width(size) / 2 * DOT_SCALE;
    trf_vec2 low = {0, 0}, high = {0, 0};
    for (uint32_t i = 0; i < 4 * bones.count; i++) {
        trf_vec2 point = bones.curves[i / 4].points[i % 4];
        trf_vec2 before = {point.x - reach, point.y - reach};
        trf_vec2 after = {point.x + reach, point.y + reach};
        low = i ? trf_vec2_min(low, before) : before;
        high = i ? trf_vec2_max(high, after) : after;
    }
    TRF_TRY(trf_mask_begin(ctx, mask, low, high));
    for (uint32_t i = 0; i < bones.count; i++) {
        trace(&bones.curves[i], size, mask);
    }
    return TRF_OK;
}
