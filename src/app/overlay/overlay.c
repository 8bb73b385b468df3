/* An overlay's life, and its rectangles and images. */
#include "app/overlay/overlay.h"

#define MAX_CORNER_RADIUS 1024

trf_result trf_overlay_create(trf_context *ctx, trf_overlay **out_overlay)
{
    TRF_CLEAR_OUTPUT(ctx, out_overlay); // NOLINT(bugprone-sizeof-expression): it is a pointer
    trf_overlay *overlay = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *overlay);
    if (!overlay) {
        return trf_fail_memory(ctx);
    }
    overlay->ctx = ctx;
    overlay->pixel_ratio = 1;
    trf_result result = trf_quad_batch_init(ctx, &overlay->batch);
    result = result ? result : trf_atlas_init(ctx, &overlay->atlas);
    if (result != TRF_OK) {
        trf_overlay_destroy(overlay);
        return result;
    }
    *out_overlay = overlay;
    return TRF_OK;
}

void trf_overlay_destroy(trf_overlay *overlay)
{
    if (overlay) {
        trf_context *ctx = overlay->ctx;
        trf_quad_batch_free(ctx, &overlay->batch);
        trf_atlas_free(ctx, &overlay->atlas);
        trf_mask_free(ctx, &overlay->mask);
        trf_text_layout_free(ctx, &overlay->layout);
        trf_free(&ctx->allocator, overlay);
    }
}

trf_result trf_overlay_begin(trf_overlay *overlay, uint32_t width, uint32_t height,
                             float pixel_ratio)
{
    if (!overlay) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (!width || !height || !(pixel_ratio > 0 && isfinite(pixel_ratio))) {
        return trf_fail_argument(overlay->ctx,
                                 "overlay: the size is %ux%u and the pixel ratio %g, but all must "
                                 "be finite and above 0",
                                 width, height, pixel_ratio);
    }
    trf_vec2 size = {(float)width, (float)height};
    TRF_TRY(trf_quad_batch_begin(overlay->ctx, &overlay->batch, size));
    trf_atlas_begin(&overlay->atlas);
    overlay->pixel_ratio = pixel_ratio;
    return TRF_OK;
}

trf_vec2 trf_overlay_get_size(const trf_overlay *overlay)
{
    if (!overlay) {
        return (trf_vec2){0, 0};
    }
    trf_vec2 size = overlay->batch.size;
    return (trf_vec2){size.x / overlay->pixel_ratio, size.y / overlay->pixel_ratio};
}

trf_result trf_overlay_check_begun(trf_overlay *overlay)
{
    if (!overlay) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    return overlay->batch.size.x > 0
               ? TRF_OK
               : trf_fail_argument(overlay->ctx, "overlay: call trf_overlay_begin() first");
}

static trf_result find_corner(trf_overlay *overlay, uint16_t radius, trf_atlas_entry *corner)
{
    trf_atlas_key key = {.size = radius, .kind = TRF_MASK_CORNER};
    if (trf_atlas_find(&overlay->atlas, key, corner)) {
        return TRF_OK;
    }
    TRF_TRY(trf_mask_fill_corner(overlay->ctx, &overlay->mask, radius));
    return trf_atlas_add(overlay->ctx, &overlay->atlas, key, &overlay->mask, corner);
}

trf_result trf_overlay_add_plate(trf_overlay *overlay, trf_edges edges, float radius, trf_vec4 ink)
{
    float shorter = trf_min(edges.right - edges.left, edges.bottom - edges.top);
    if (!(shorter > 0)) {
        return TRF_OK;
    }
    radius = trf_min(trf_snap_to_pixel(radius), floorf(shorter / 2));
    radius = trf_clamp(radius, 0, MAX_CORNER_RADIUS);
    trf_atlas_entry corner;
    TRF_TRY(find_corner(overlay, (uint16_t)radius, &corner));

    // Three slices each way: the corner, its last texel stretched, and the corner mirrored.
    const float xs[4] = {edges.left, edges.left + radius, edges.right - radius, edges.right};
    const float ys[4] = {edges.top, edges.top + radius, edges.bottom - radius, edges.bottom};
    const float from[3] = {0, radius + 0.5F, radius}, to[3] = {radius, radius + 0.5F, 0};
    float u = (float)corner.u, v = (float)corner.v;
    for (int slice = 0; slice < 9; slice++) {
        int x = slice % 3, y = slice / 3;
        trf_quad quad = {{xs[x], ys[y], xs[x + 1], ys[y + 1]},
                         {u + from[x], v + from[y], u + to[x], v + to[y]},
                         ink};
        TRF_TRY(trf_quad_batch_add(overlay->ctx, &overlay->batch, &quad));
    }
    return TRF_OK;
}

/* Checks what rectangles and images have in common, and finds their pixels. */
static trf_result read_rect(trf_overlay *overlay, trf_overlay_rect rect, trf_color color,
                            float opacity, trf_edges *edges)
{
    TRF_TRY(trf_overlay_check_begun(overlay));
    float ratio = overlay->pixel_ratio;
    *edges = (trf_edges){
        trf_snap_to_pixel(rect.x * ratio),
        trf_snap_to_pixel(rect.y * ratio),
        trf_snap_to_pixel((rect.x + rect.width) * ratio),
        trf_snap_to_pixel((rect.y + rect.height) * ratio),
    };
    if (!isfinite((double)edges->left + edges->top + edges->right + edges->bottom + opacity) ||
        !trf_color_is_finite(color)) {
        return trf_fail_argument(overlay->ctx,
                                 "overlay: a rectangle, its colour or its opacity is not finite");
    }
    return TRF_OK;
}

trf_result trf_overlay_add_rectangle(trf_overlay *overlay, trf_overlay_rect rect,
                                     float corner_radius, trf_color color, float opacity)
{
    trf_edges edges;
    TRF_TRY(read_rect(overlay, rect, color, opacity, &edges));
    if (!(corner_radius >= 0)) {
        return trf_fail_argument(overlay->ctx, "overlay: the corner radius is %g, not 0 or more",
                                 corner_radius);
    }
    trf_result result = trf_overlay_add_plate(overlay, edges, corner_radius * overlay->pixel_ratio,
                                              trf_overlay_ink(color, opacity));
    return trf_quad_batch_commit(overlay->ctx, &overlay->batch, overlay->atlas.texture, result);
}

trf_result trf_overlay_add_image(trf_overlay *overlay, trf_overlay_rect rect, trf_texture texture,
                                 trf_color tint, float opacity)
{
    trf_quad quad = {.uv = {0, 1, 1, 0}, .color = trf_overlay_ink(tint, opacity)};
    TRF_TRY(read_rect(overlay, rect, tint, opacity, &quad.place));
    trf_context *ctx = overlay->ctx;
    if (!trf_texture_is_valid(ctx, texture)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "overlay: the texture is null or destroyed");
    }
    trf_result result = trf_quad_batch_add(ctx, &overlay->batch, &quad);
    return trf_quad_batch_commit(ctx, &overlay->batch, texture, result);
}

trf_result trf_overlay_draw(trf_overlay *overlay, trf_renderer *renderer, trf_render_target target)
{
    if (!overlay) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(trf_atlas_flush(overlay->ctx, &overlay->atlas));
    return trf_quad_batch_draw(overlay->ctx, &overlay->batch, renderer, target);
}
