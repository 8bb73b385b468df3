/* Text and labels. Within this file, lengths are pixels. */
#include <trefoil/scene/camera.h>
#include <trefoil/scene/transform.h>

#include "app/overlay/overlay.h"
#include "app/overlay/stroke_font.h"

#define SIZE_STEPS 4 /* to a pixel: sizes are rounded to these, so that near ones share masks */
#define PHASES     4 /* places within a pixel where a glyph with outlines can start */
#define MAX_GLYPHS (1U << 20)

/* Half the height of most fonts' capitals, in ems. Lines are centred on that. */
#define HALF_CAP_HEIGHT 0.36F

/* A text whose glyphs are in the overlay's layout. */
typedef struct setting {
    trf_overlay *overlay;
    trf_text_style style;
    trf_font_desc font;
    float size;
    double scale; /* from the font's units */
    float line_pitch;
    trf_vec2 first_line; /* where it is aligned, on its baseline, from the corner of the box */
    trf_vec2 box;
} setting;

void trf_text_style_init(trf_text_style *style, uint32_t struct_size)
{
    static const trf_text_style defaults = {
        .size = 16, .color = {1, 1, 1}, .opacity = 1, .shadow_opacity = 0.75F, .line_spacing = 1};
    trf_desc_init(style, struct_size, &defaults, sizeof defaults);
}

static trf_result read_style(setting *set, const trf_text_style *given)
{
    trf_context *ctx = set->overlay->ctx;
    trf_text_style *style = &set->style;
    *style = trf_text_style_default();
    TRF_TRY(trf_read_desc(ctx, given, sizeof *style, style));
    if (!trf_vec2_is_finite(style->anchor) || !trf_color_is_finite(style->color) ||
        !trf_color_is_finite(style->backing_color) ||
        !isfinite(style->opacity + style->shadow_opacity + style->backing_opacity +
                  style->line_spacing)) {
        return trf_fail_argument(ctx, "overlay: a number in the text's style is not finite");
    }
    float size = style->size * set->overlay->pixel_ratio;
    if (!(size > 0 && size <= TRF_MAX_OVERLAY_TEXT_SIZE)) {
        return trf_fail_argument(ctx, "overlay: text of %g pixels must be above 0 and at most %d",
                                 size, TRF_MAX_OVERLAY_TEXT_SIZE);
    }
    set->size = trf_max(roundf(size * SIZE_STEPS), 1) / SIZE_STEPS;
    const trf_font_desc *font = trf_font_find(ctx, style->font);
    if (style->font.id && !font) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "overlay: the font is destroyed");
    }
    set->font = font ? *font : trf_stroke_font_at(&set->size);
    set->scale = (double)set->size / set->font.units_per_em;
    return TRF_OK;
}

static trf_result set_text(setting *set, const char *text, const trf_text_style *style)
{
    trf_context *ctx = set->overlay->ctx;
    trf_text_layout *layout = &set->overlay->layout;
    if (!text) {
        return trf_fail_argument(ctx, "overlay: the text is NULL");
    }
    TRF_TRY(read_style(set, style));
    float align = trf_clamp(set->style.anchor.x, 0, 1);
    trf_layout_options options = {true, align, MAX_GLYPHS};
    TRF_TRY(trf_font_lay_out_text(ctx, &set->font, text, options, layout));
    if (layout->line_count == 0) {
        return TRF_OK;
    }
    trf_vec2 margin = {0, 0};
    if (set->style.backing_opacity > 0) {
        margin = (trf_vec2){roundf(set->size * 0.45F), roundf(set->size * 0.2F)};
    }
    double width = layout->width * set->scale;
    float line_height = trf_snap_to_pixel(set->font.line_height * set->scale);
    float baseline = trf_snap_to_pixel(line_height / 2 + HALF_CAP_HEIGHT * set->size);
    set->line_pitch = trf_snap_to_pixel(line_height * set->style.line_spacing);
    set->first_line = (trf_vec2){margin.x + (float)(align * width), margin.y + baseline};
    set->box.x = (float)ceil(width) + 2 * margin.x;
    set->box.y = line_height + (float)(layout->line_count - 1) * set->line_pitch + 2 * margin.y;
    return TRF_OK;
}

static trf_result draw_outlines(const setting *set, trf_atlas_key key)
{
    trf_context *ctx = set->overlay->ctx;
    // A curve's error falls with the square of its segments; this keeps it near 1/20 of a pixel.
    uint32_t segments = 2 + (uint32_t)sqrtf(set->size);
    trf_region region;
    TRF_TRY(trf_font_build_glyph(ctx, &set->font, key.glyph, set->scale, segments, &region));
    trf_result result =
        trf_mask_fill_region(ctx, &set->overlay->mask, &region, (float)key.phase / PHASES);
    trf_region_free(ctx, &region);
    return result;
}

static trf_result find_glyph(const setting *set, trf_atlas_key key, trf_atlas_entry *entry)
{
    trf_overlay *overlay = set->overlay;
    if (trf_atlas_find(&overlay->atlas, key, entry)) {
        return TRF_OK;
    }
    TRF_TRY(key.font ? draw_outlines(set, key)
                     : trf_stroke_font_draw(overlay->ctx, key.glyph, set->size, &overlay->mask));
    if (key.kind == TRF_MASK_SHADOW) {
        TRF_TRY(trf_mask_make_shadow(overlay->ctx, &overlay->mask, set->size));
    }
    return trf_atlas_add(overlay->ctx, &overlay->atlas, key, &overlay->mask, entry);
}

/* Whether a glyph that starts here could show. Others need no room in the atlas. */
static bool is_near_view(const setting *set, double x, double y)
{
    trf_vec2 view = set->overlay->batch.size;
    float reach = 8 * set->size;
    return x > -reach && x < view.x + reach && y > -reach && y < view.y + reach;
}

static trf_result add_glyphs(const setting *set, trf_vec2 corner, trf_mask_kind kind, trf_vec4 ink)
{
    trf_overlay *overlay = set->overlay;
    // The built-in font is fitted to whole pixels.
    double phases = set->style.font.id ? PHASES : 1;
    for (uint32_t i = 0; ink.w > 0 && i < overlay->layout.glyphs.count; i++) {
        const trf_placed_glyph *glyph = &overlay->layout.glyphs.items[i];
        double x =
            corner.x + floor((set->first_line.x + glyph->x * set->scale) * phases + 0.5) / phases;
        double y = corner.y + set->first_line.y + glyph->line * (double)set->line_pitch -
                   trf_snap_to_pixel(glyph->y * set->scale);
        if (!is_near_view(set, x, y)) {
            continue;
        }
        trf_atlas_key key = {set->style.font.id, glyph->glyph, (uint16_t)(set->size * SIZE_STEPS),
                             (uint8_t)((x - floor(x)) * PHASES), (uint8_t)kind};
        trf_atlas_entry entry;
        TRF_TRY(find_glyph(set, key, &entry));
        float left = (float)(floor(x) + entry.box.left), top = (float)(y + entry.box.top);
        float u = (float)entry.u, v = (float)entry.v;
        float width = (float)entry.box.width, height = (float)entry.box.height;
        trf_quad quad = {
            {left, top, left + width, top + height}, {u, v, u + width, v + height}, ink};
        TRF_TRY(trf_quad_batch_add(overlay->ctx, &overlay->batch, &quad));
    }
    return TRF_OK;
}

static trf_result add_layers(const setting *set, trf_vec2 place)
{
    const trf_text_style *style = &set->style;
    float opacity = trf_clamp(style->opacity, 0, 1);
    trf_vec2 corner = {trf_snap_to_pixel(place.x - style->anchor.x * set->box.x),
                       trf_snap_to_pixel(place.y - style->anchor.y * set->box.y)};
    if (style->backing_opacity > 0) {
        trf_edges box = {corner.x, corner.y, corner.x + set->box.x, corner.y + set->box.y};
        trf_vec4 ink = trf_overlay_ink(style->backing_color, style->backing_opacity * opacity);
        TRF_TRY(trf_overlay_add_plate(set->overlay, box, set->size * 0.3F, ink));
    }
    trf_vec4 shadow = trf_overlay_ink((trf_color){0, 0, 0}, style->shadow_opacity * opacity);
    TRF_TRY(add_glyphs(set, corner, TRF_MASK_SHADOW, shadow));
    return add_glyphs(set, corner, TRF_MASK_GLYPH, trf_overlay_ink(style->color, opacity));
}

static trf_result add_set_text(const setting *set, trf_vec2 place)
{
    trf_overlay *overlay = set->overlay;
    trf_result result = add_layers(set, place);
    return trf_quad_batch_commit(overlay->ctx, &overlay->batch, overlay->atlas.texture, result);
}

trf_result trf_overlay_add_text(trf_overlay *overlay, const char *text, trf_vec2 position,
                                const trf_text_style *style)
{
    TRF_TRY(trf_overlay_check_begun(overlay));
    if (!trf_vec2_is_finite(position)) {
        return trf_fail_argument(overlay->ctx, "overlay: the text's position is not finite");
    }
    setting set = {.overlay = overlay};
    TRF_TRY(set_text(&set, text, style));
    return add_set_text(&set, trf_vec2_scale(position, overlay->pixel_ratio));
}

static bool is_shown(const trf_context *ctx, trf_node node)
{
    while (node.id && trf_node_get_visible(ctx, node)) {
        node = trf_node_get_parent(ctx, node);
    }
    return !node.id;
}

trf_result trf_overlay_add_label(trf_overlay *overlay, const char *text, trf_node node,
                                 trf_vec3 offset, trf_node camera, const trf_text_style *style)
{
    TRF_TRY(trf_overlay_check_begun(overlay));
    trf_context *ctx = overlay->ctx;
    trf_camera_desc lens = trf_camera_desc_default();
    if (!trf_node_is_valid(ctx, node) || trf_camera_get_desc(ctx, camera, &lens) != TRF_OK) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE,
                        "overlay: a label needs a live node and a live camera");
    }
    if (!trf_vec3_is_finite(offset)) {
        return trf_fail_argument(ctx, "overlay: the label's offset is not finite");
    }
    trf_text_style above = trf_text_style_default();
    above.anchor = (trf_vec2){0.5F, 1};
    setting set = {.overlay = overlay};
    TRF_TRY(set_text(&set, text, style ? style : &above));

    trf_vec3 point = trf_vec3_add(trf_node_get_world_position(ctx, node), offset);
    float depth = -trf_mat4_transform_point(trf_camera_get_view_matrix(ctx, camera), point).z;
    if (!is_shown(ctx, node) || !(depth >= lens.near_plane && depth <= lens.far_plane)) {
        return TRF_OK;
    }
    trf_vec3 ndc = trf_camera_project(ctx, camera, point);
    trf_vec2 share = {(1 + ndc.x) / 2, (1 - ndc.y) / 2};
    return add_set_text(&set, trf_vec2_mul(share, overlay->batch.size));
}

trf_result trf_overlay_measure_text(trf_overlay *overlay, const char *text,
                                    const trf_text_style *style, trf_vec2 *out_size)
{
    trf_context *ctx = overlay ? overlay->ctx : NULL;
    TRF_CLEAR_OUTPUT(ctx, out_size);
    setting set = {.overlay = overlay};
    TRF_TRY(set_text(&set, text, style));
    *out_size = (trf_vec2){set.box.x / overlay->pixel_ratio, set.box.y / overlay->pixel_ratio};
    return TRF_OK;
}
