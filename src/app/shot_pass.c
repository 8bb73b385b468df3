/* A shot's depths, normals and ids: capturing them, their pictures and their files. */
#include "app/shot.h"

#include <trefoil/io/image_file.h>
#include <trefoil/render/capture.h>

#include "base/context.h"
#include "image/image.h"
#include "io/image/array_write.h"

#include <string.h>

/* The level of the furthest point, which is still not the black of nothing. */
#define DARKEST_DEPTH 32

static uint32_t channel_count(const trf_shot *shot)
{
    return shot->desc.pass == TRF_PASS_NORMAL ? 3 : 1;
}

static trf_result capture_ids(trf_shot *shot, trf_renderer *renderer, trf_capture_desc *capture)
{
    trf_context *ctx = shot->ctx;
    capture->instances = shot->values;
    capture->nodes = trf_alloc(&ctx->allocator, trf_shot_pixel_count(shot), sizeof(trf_node));
    trf_result result = capture->nodes
                            ? trf_renderer_capture(renderer, shot->scene, shot->camera, capture)
                            : trf_fail_memory(ctx);
    if (result == TRF_OK) {
        result = trf_shot_number_pixels(shot, capture->nodes);
    }
    trf_free(&ctx->allocator, capture->nodes);
    return result;
}

static trf_result capture_values(trf_shot *shot, trf_renderer *renderer)
{
    trf_capture_desc capture = trf_capture_desc_default();
    capture.width = shot->desc.width;
    capture.height = shot->desc.height;
    if (shot->desc.pass == TRF_PASS_ID) {
        return capture_ids(shot, renderer, &capture);
    }
    capture.depths = shot->desc.pass == TRF_PASS_DEPTH ? shot->values : NULL;
    capture.normals = shot->desc.pass == TRF_PASS_NORMAL ? shot->values : NULL;
    return trf_renderer_capture(renderer, shot->scene, shot->camera, &capture);
}

trf_result trf_shot_capture(trf_shot *shot, trf_renderer *renderer)
{
    const trf_allocator *allocator = &shot->ctx->allocator;
    if (!shot->values) {
        shot->values =
            trf_alloc(allocator, trf_shot_pixel_count(shot), channel_count(shot) * sizeof(float));
    }
    trf_result result = shot->values ? capture_values(shot, renderer) : trf_fail_memory(shot->ctx);
    if (result != TRF_OK) {
        trf_free(allocator, shot->values);
        shot->values = NULL;
    }
    return result;
}

static void put_color(uint8_t *pixel, uint32_t color, bool is_seen)
{
    const uint8_t solid[4] = {color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff, UINT8_MAX};
    const uint8_t clear[4] = {0};
    memcpy(pixel, is_seen ? solid : clear, sizeof solid);
}

static void paint_depths(const float *depths, size_t count, uint8_t *pixels)
{
    float nearest = INFINITY;
    float furthest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        nearest = depths[i] != 0 ? trf_min(nearest, depths[i]) : nearest;
        furthest = depths[i] != 0 ? trf_max(furthest, depths[i]) : furthest;
    }
    for (size_t i = 0; i < count; i++) {
        float share = furthest > nearest ? (depths[i] - nearest) / (furthest - nearest) : 0;
        float level = trf_lerp(UINT8_MAX, DARKEST_DEPTH, trf_clamp(share, 0, 1));
        put_color(pixels + 4 * i, (uint32_t)(level + 0.5F) * 0x010101, depths[i] != 0);
    }
}

static uint32_t level_of(float component)
{
    return (uint32_t)(trf_clamp(component, -1, 1) * 127.5F + 128);
}

static void paint_normals(const trf_vec3 *normals, size_t count, uint8_t *pixels)
{
    for (size_t i = 0; i < count; i++) {
        trf_vec3 n = normals[i];
        put_color(pixels + 4 * i, level_of(n.x) << 16 | level_of(n.y) << 8 | level_of(n.z),
                  trf_vec3_dot(n, n) > 0);
    }
}

static trf_result paint_ids(trf_context *ctx, const uint32_t *ids, size_t count, uint8_t *pixels)
{
    for (size_t i = 0; i < count; i++) {
        if (ids[i] >> 24) {
            return trf_fail(ctx, TRF_ERROR_LIMIT,
                            "shot: a picture holds only ids below 2^24; use .npy");
        }
        put_color(pixels + 4 * i, trf_id_color(ids[i]), ids[i] != 0);
    }
    return TRF_OK;
}

static trf_result check_drawn(const trf_shot *shot)
{
    return shot->values ? TRF_OK : trf_fail_argument(shot->ctx, "shot: nothing has been drawn");
}

trf_result trf_shot_paint_pass(const trf_shot *shot, size_t capacity, void *out_pixels)
{
    size_t count = trf_shot_pixel_count(shot);
    TRF_TRY(check_drawn(shot));
    if (!out_pixels || capacity / 4 < count) {
        return trf_fail_argument(shot->ctx, "shot: there is no room for the pixels");
    }
    if (shot->desc.pass == TRF_PASS_ID) {
        return paint_ids(shot->ctx, shot->values, count, out_pixels);
    }
    if (shot->desc.pass == TRF_PASS_DEPTH) {
        paint_depths(shot->values, count, out_pixels);
    } else {
        paint_normals(shot->values, count, out_pixels);
    }
    return TRF_OK;
}

static trf_result save_picture(const trf_shot *shot, const char *path)
{
    trf_context *ctx = shot->ctx;
    trf_image *image;
    if (trf_image_create_unset(&ctx->allocator, shot->desc.width, shot->desc.height,
                               TRF_PIXEL_RGBA8, &image) != TRF_OK) {
        return trf_fail_memory(ctx);
    }
    trf_result result = trf_shot_paint_pass(shot, image->pixels->size, image->pixels->bytes);
    if (result == TRF_OK) {
        result = trf_image_save(image, path, &ctx->error);
    }
    trf_image_destroy(image);
    return result;
}

static trf_result save_numbers(const trf_shot *shot, const char *path, bool as_npy)
{
    trf_context *ctx = shot->ctx;
    const trf_pixel_array array = {shot->values, shot->desc.width, shot->desc.height,
                                   channel_count(shot), shot->desc.pass == TRF_PASS_ID};
    trf_output output;
    TRF_TRY(trf_output_open(&output, &ctx->allocator, path, &ctx->error));
    (as_npy ? trf_npy_write : trf_pfm_write)(&array, &output);
    return trf_output_finish(&output, &ctx->error);
}

trf_result trf_shot_save_pass(const trf_shot *shot, const char *path)
{
    TRF_TRY(check_drawn(shot));
    if (!path) {
        return trf_fail_argument(shot->ctx, "shot: the path is NULL");
    }
    bool as_npy = trf_output_has_extension(path, ".npy");
    if (shot->desc.pass == TRF_PASS_ID) {
        if (!as_npy && !trf_output_has_extension(path, ".png")) {
            return trf_fail(shot->ctx, TRF_ERROR_UNSUPPORTED, "%s: ids are written as .png or .npy",
                            path);
        }
        // First, so that no ids are ever without their table.
        TRF_TRY(trf_shot_save_id_table(shot, path));
    }
    return as_npy || trf_output_has_extension(path, ".pfm") ? save_numbers(shot, path, as_npy)
                                                            : save_picture(shot, path);
}
