#include "app/overlay/mask.h"

/* How far from its origin a shape may lie, so that its pixels can be counted in floats. */
#define MAX_REACH 65536

/* Blurring thins a stroke's shadow, and this brings it back to a halo that shows on white. */
#define SHADOW_GAIN 2.6F

trf_result trf_mask_begin(trf_context *ctx, trf_mask *mask, trf_vec2 low, trf_vec2 high)
{
    float left = floorf(low.x), top = floorf(low.y);
    float width = ceilf(high.x) - left, height = ceilf(high.y) - top;
    if (!(trf_max(width, height) <= TRF_MAX_MASK_SIZE && fabsf(left) + fabsf(top) <= MAX_REACH)) {
        return trf_fail(ctx, TRF_ERROR_LIMIT,
                        "overlay: a glyph is over %d pixels across, or far from its origin",
                        TRF_MAX_MASK_SIZE);
    }
    mask->box = (trf_pixel_box){(int32_t)left, (int32_t)top, (uint32_t)width, (uint32_t)height};
    mask->values.count = 0;
    uint32_t count = mask->box.width * mask->box.height;
    return TRF_ARRAY_RESIZE(&ctx->allocator, &mask->values, count) ? TRF_OK : trf_fail_memory(ctx);
}

static uint32_t clamp_index(float place, uint32_t count)
{
    return (uint32_t)trf_clamp(place, 0, (float)count);
}

void trf_mask_add_stroke(trf_mask *mask, trf_vec2 from, trf_vec2 to, float radius)
{
    trf_pixel_box box = mask->box;
    trf_vec2 along = trf_vec2_sub(to, from);
    trf_vec2 start = {from.x - (float)box.left, from.y - (float)box.top};
    trf_vec2 low = trf_vec2_min(start, trf_vec2_add(start, along));
    trf_vec2 high = trf_vec2_max(start, trf_vec2_add(start, along));
    float length_squared = trf_max(trf_vec2_length_squared(along), 1e-12F);
    uint32_t right = clamp_index(high.x + radius + 1, box.width);
    uint32_t bottom = clamp_index(high.y + radius + 1, box.height);
    for (uint32_t y = clamp_index(low.y - radius, box.height); y < bottom; y++) {
        for (uint32_t x = clamp_index(low.x - radius, box.width); x < right; x++) {
            trf_vec2 offset = {(float)x + 0.5F - start.x, (float)y + 0.5F - start.y};
            float share = trf_clamp(trf_vec2_dot(offset, along) / length_squared, 0, 1);
            float distance = trf_vec2_length(trf_vec2_add_scaled(offset, along, -share));
            float *value = &mask->values.items[y * box.width + x];
            *value = trf_clamp(radius + 0.5F - distance, *value, 1);
        }
    }
}

/*
 * An edge shades all that is to its right. A row holds how that changes from pixel to pixel, so a
 * piece of edge touches only the pixel that it is in and the next.
 */
static void add_edge_to_row(float *row, float x0, float x1, float height)
{
    float left = trf_min(x0, x1), right = trf_max(x0, x1);
    for (uint32_t x = (uint32_t)left; x <= (uint32_t)right; x++) {
        float from = trf_max(left, (float)x), to = trf_min(right, (float)x + 1);
        float part = right > left ? height * (to - from) / (right - left) : height;
        float middle = (from + to) / 2 - (float)x;
        row[x] += part * (1 - middle);
        row[x + 1] += part * middle;
    }
}

static void add_edge(trf_mask *mask, trf_vec2 a, trf_vec2 b)
{
    float top = trf_min(a.y, b.y), bottom = trf_max(a.y, b.y);
    float last = (float)mask->box.width - 2;
    for (uint32_t y = (uint32_t)top; top < bottom && (float)y < bottom; y++) {
        float from = trf_max(top, (float)y), to = trf_min(bottom, (float)y + 1);
        float x0 = trf_lerp(a.x, b.x, trf_inverse_lerp(a.y, b.y, from));
        float x1 = trf_lerp(a.x, b.x, trf_inverse_lerp(a.y, b.y, to));
        add_edge_to_row(&mask->values.items[(size_t)y * mask->box.width], trf_clamp(x0, 0, last),
                        trf_clamp(x1, 0, last), a.y < b.y ? to - from : from - to);
    }
}

static trf_vec2 place_corner(const trf_region *region, uint32_t index, trf_vec2 origin)
{
    trf_vec2 point = region->corners.items[index].point;
    return (trf_vec2){origin.x + point.x, origin.y - point.y};
}

trf_result trf_mask_fill_region(trf_context *ctx, trf_mask *mask, const trf_region *region,
                                float shift)
{
    trf_vec2 origin = {shift, 0}, low = {0, 0}, high = {0, 0};
    for (uint32_t i = 0; i < region->corners.count; i++) {
        trf_vec2 point = place_corner(region, i, origin);
        trf_vec2 beyond = {point.x + 2, point.y}; // room for what an edge leaves to its right
        low = i ? trf_vec2_min(low, point) : point;
        high = i ? trf_vec2_max(high, beyond) : beyond;
    }
    TRF_TRY(trf_mask_begin(ctx, mask, low, high));
    origin = (trf_vec2){shift - (float)mask->box.left, -(float)mask->box.top};
    for (uint32_t l = 0; l < region->loops.count; l++) {
        trf_loop loop = region->loops.items[l];
        for (uint32_t i = 0; i < loop.count; i++) {
            add_edge(mask, place_corner(region, loop.first + i, origin),
                     place_corner(region, loop.first + (i + 1) % loop.count, origin));
        }
    }
    float sum = 0;
    for (uint32_t i = 0; i < mask->values.count; i++) {
        sum = (i % mask->box.width ? sum : 0) + mask->values.items[i];
        mask->values.items[i] = trf_min(fabsf(sum), 1);
    }
    return TRF_OK;
}

trf_result trf_mask_fill_corner(trf_context *ctx, trf_mask *mask, uint32_t radius)
{
    uint32_t side = radius + 1;
    TRF_TRY(trf_mask_begin(ctx, mask, (trf_vec2){0, 0}, (trf_vec2){(float)side, (float)side}));
    trf_vec2 center = {(float)radius, (float)radius};
    trf_mask_add_stroke(mask, center, center, (float)radius);
    for (uint32_t i = 0; i < side; i++) {
        mask->values.items[radius * side + i] = mask->values.items[i * side + radius] = 1;
    }
    return TRF_OK;
}

/*
 * Averages each run of 2 * radius + 1 pixels in a row, and swaps rows with columns. Four calls
 * make a tent filter both ways, in a time that does not depend on the radius.
 */
static bool blur_and_transpose(trf_context *ctx, trf_mask *mask, uint32_t radius)
{
    trf_pixel_box box = mask->box;
    uint32_t span = 2 * radius + 1, length = box.width + span - 1, count = length * box.height;
    if (!TRF_ARRAY_RESIZE(&ctx->allocator, &mask->spare, count)) {
        return false;
    }
    for (uint32_t y = 0; y < box.height; y++) {
        const float *row = &mask->values.items[(size_t)y * box.width];
        float sum = 0;
        for (uint32_t x = 0; x < length; x++) {
            sum += (x < box.width ? row[x] : 0) - (x >= span ? row[x - span] : 0);
            mask->spare.items[x * box.height + y] = sum / (float)span;
        }
    }
    mask->box = (trf_pixel_box){box.top, box.left - (int32_t)radius, box.height, length};
    return TRF_ARRAY_COPY(&ctx->allocator, &mask->values, &mask->spare);
}

trf_result trf_mask_make_shadow(trf_context *ctx, trf_mask *mask, float size)
{
    if (mask->values.count == 0) {
        return TRF_OK;
    }
    uint32_t reach = 1 + (uint32_t)(size / 20 + 0.5F);
    for (uint32_t pass = 0; pass < 4; pass++) {
        if (!blur_and_transpose(ctx, mask, pass < 2 ? (reach + 1) / 2 : reach / 2)) {
            return trf_fail_memory(ctx);
        }
    }
    for (uint32_t i = 0; i < mask->values.count; i++) {
        mask->values.items[i] = trf_clamp(mask->values.items[i] * SHADOW_GAIN, 0, 1);
    }
    mask->box.top += (int32_t)(size / 32 + 0.5F);
    return TRF_OK;
}

void trf_mask_free(trf_context *ctx, trf_mask *mask)
{
    trf_free(&ctx->allocator, mask->values.items);
    trf_free(&ctx->allocator, mask->spare.items);
}
