/* The pen that fonts draw with. It flattens as it goes, since glyphs need no curves to be kept. */
#include "curve/font.h"

struct trf_glyph_pen {
    trf_context *ctx;
    trf_result result;
    double scale;
    uint32_t curve_segments;
    trf_vec2 at;
    trf_outline outline;
};

static bool is_drawing(const trf_glyph_pen *pen)
{
    return pen->outline.points.count > pen->outline.open_from;
}

static void add_point(trf_glyph_pen *pen, double x, double y)
{
    trf_outline *outline = &pen->outline;
    outline->points.items[outline->points.count++] =
        (trf_vec2){(float)(x * pen->scale), (float)(y * pen->scale)};
}

/* Makes room for a stroke's points, and adds its start if it is the first of a contour. */
static bool begin_stroke(trf_glyph_pen *pen, uint32_t point_count)
{
    if (!pen || pen->result != TRF_OK) {
        return false;
    }
    pen->result = trf_outline_reserve(pen->ctx, &pen->outline, (uint64_t)point_count + 1);
    if (pen->result == TRF_OK && !is_drawing(pen)) {
        add_point(pen, pen->at.x, pen->at.y);
    }
    return pen->result == TRF_OK;
}

void trf_glyph_pen_move_to(trf_glyph_pen *pen, float x, float y)
{
    if (pen && pen->result == TRF_OK) {
        pen->result = is_drawing(pen) ? trf_outline_end_contour(pen->ctx, &pen->outline) : TRF_OK;
        pen->at = (trf_vec2){x, y};
    }
}

void trf_glyph_pen_line_to(trf_glyph_pen *pen, float x, float y)
{
    if (begin_stroke(pen, 1)) {
        add_point(pen, x, y);
        pen->at = (trf_vec2){x, y};
    }
}

void trf_glyph_pen_quadratic_curve_to(trf_glyph_pen *pen, float control_x, float control_y, float x,
                                      float y)
{
    if (!pen || !begin_stroke(pen, pen->curve_segments)) {
        return;
    }
    for (uint32_t i = 1; i <= pen->curve_segments; i++) {
        double t = (double)i / pen->curve_segments, s = 1 - t;
        double a = s * s, b = 2 * s * t, c = t * t;
        add_point(pen, a * pen->at.x + b * control_x + c * x,
                  a * pen->at.y + b * control_y + c * y);
    }
    pen->at = (trf_vec2){x, y};
}

void trf_glyph_pen_bezier_curve_to(trf_glyph_pen *pen, float control1_x, float control1_y,
                                   float control2_x, float control2_y, float x, float y)
{
    if (!pen || !begin_stroke(pen, pen->curve_segments)) {
        return;
    }
    for (uint32_t i = 1; i <= pen->curve_segments; i++) {
        double t = (double)i / pen->curve_segments, s = 1 - t;
        double a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
        add_point(pen, a * pen->at.x + b * control1_x + c * control2_x + d * x,
                  a * pen->at.y + b * control1_y + c * control2_y + d * y);
    }
    pen->at = (trf_vec2){x, y};
}

static trf_result draw_glyph(trf_glyph_pen *pen, const trf_font_desc *font, uint32_t glyph,
                             trf_region *region)
{
    trf_result result = font->draw(glyph, pen, font->user);
    if (result != TRF_OK) {
        return trf_fail(pen->ctx, result, "the font cannot draw it: %s",
                        trf_result_describe(result));
    }
    trf_glyph_pen_move_to(pen, 0, 0);
    TRF_TRY(pen->result);
    return trf_region_build(pen->ctx, trf_outline_contours(&pen->outline), TRF_FILL_NONZERO,
                            region);
}

trf_result trf_font_build_glyph(trf_context *ctx, const trf_font_desc *font, uint32_t glyph,
                                double scale, uint32_t curve_segments, trf_region *region)
{
    trf_glyph_pen pen = {.ctx = ctx, .scale = scale, .curve_segments = curve_segments};
    trf_result result = draw_glyph(&pen, font, glyph, region);
    trf_outline_free(ctx, &pen.outline);
    return result;
}
