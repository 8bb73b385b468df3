/* Getting a target's colours out: into memory, or onto a host's screen. */
#include "render/gl/renderer.h"

#include <string.h>

#define PIXEL_BYTES 4

static void flip_rows(uint8_t *pixels, size_t row_bytes, uint32_t height)
{
    uint8_t held[4096];
    for (uint32_t row = 0; row < height / 2; row++) {
        uint8_t *top = pixels + row * row_bytes;
        uint8_t *bottom = pixels + (height - 1 - row) * row_bytes;
        for (size_t done = 0; done < row_bytes; done += sizeof held) {
            size_t size = TRF_MIN(row_bytes - done, sizeof held);
            memcpy(held, top + done, size);
            memcpy(top + done, bottom + done, size);
            memcpy(bottom + done, held, size);
        }
    }
}

static void divide_by_alpha(uint8_t *pixels, size_t size)
{
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += PIXEL_BYTES) {
        unsigned alpha = pixel[3];
        for (int i = 0; alpha != 0 && alpha != 255 && i < 3; i++) {
            pixel[i] = (uint8_t)TRF_MIN((pixel[i] * 255U + alpha / 2) / alpha, 255);
        }
    }
}

/* Leaves the result bound for reading. */
static trf_result resolve(trf_renderer *renderer, const trf_target_data *data,
                          const trf_canvas **canvas)
{
    trf_gpu_target *target;
    TRF_TRY(trf_gpu_sync_target(&renderer->gpu, data, &target));
    *canvas = &target->canvas;
    return trf_canvas_resolve(renderer, *canvas);
}

static trf_result present(trf_renderer *renderer, const trf_target_data *data)
{
    const trf_gl *gl = &renderer->gpu.gl;
    // A window of our own is never multisampled, and a host's that is takes no blit.
    bool blits = renderer->exclusive || trf_gl_integer(gl, GL_SAMPLE_BUFFERS) == 0;
    const trf_canvas *canvas;
    TRF_TRY(resolve(renderer, data, &canvas));
    trf_pass pass = {.framebuffer = (GLuint)renderer->host.draw_framebuffer};
    const GLint *box = memcpy(pass.box, renderer->host.viewport, sizeof pass.box);
    trf_pass_aim(renderer, &pass);
    if (!blits) {
        return trf_draw_filter(renderer, &(trf_filter_job){.filter = TRF_FILTER_PASS_COPY,
                                                           .picture = canvas->texture});
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, trf_canvas_result(canvas));
    gl->BlitFramebuffer(0, 0, (GLint)data->desc.width, (GLint)data->desc.height, box[0], box[1],
                        box[0] + box[2], box[1] + box[3], GL_COLOR_BUFFER_BIT,
                        box[2] == (GLint)data->desc.width && box[3] == (GLint)data->desc.height
                            ? GL_NEAREST
                            : GL_LINEAR);
    return TRF_OK;
}

trf_result trf_renderer_present(trf_renderer *renderer, trf_render_target target)
{
    trf_context *ctx = renderer ? renderer->gpu.ctx : NULL;
    if (!renderer || renderer->headless) {
        return trf_fail_argument(ctx, "present: the renderer is not in a host's GL context");
    }
    const trf_target_data *data = trf_resource_require(ctx, &trf_target_type, target.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(trf_renderer_enter(renderer));
    return trf_renderer_leave(renderer, present(renderer, data));
}

static trf_result read_target(trf_renderer *renderer, const trf_target_data *data, uint8_t *pixels)
{
    const trf_canvas *canvas;
    TRF_TRY(resolve(renderer, data, &canvas));
    renderer->gpu.gl.ReadPixels(0, 0, (GLsizei)data->desc.width, (GLsizei)data->desc.height,
                                GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    size_t row_bytes = (size_t)data->desc.width * PIXEL_BYTES;
    flip_rows(pixels, row_bytes, data->desc.height);
    divide_by_alpha(pixels, row_bytes * data->desc.height);
    return TRF_OK;
}

trf_result trf_renderer_read_pixels(trf_renderer *renderer, trf_render_target target,
                                    size_t capacity, void *out_pixels)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    const trf_target_data *data =
        trf_resource_require(renderer->gpu.ctx, &trf_target_type, target.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!out_pixels || capacity / 4 / data->desc.width < data->desc.height) {
        return trf_fail_argument(renderer->gpu.ctx, "%zu bytes cannot hold %ux%u pixels",
                                 out_pixels ? capacity : 0, data->desc.width, data->desc.height);
    }
    TRF_TRY(trf_renderer_enter(renderer));
    return trf_renderer_leave(renderer, read_target(renderer, data, out_pixels));
}

trf_result trf_renderer_read_image(trf_renderer *renderer, trf_render_target target,
                                   trf_image **out_image)
{
    trf_context *ctx = renderer ? renderer->gpu.ctx : NULL;
    TRF_CLEAR_OUTPUT(ctx, out_image);
    const trf_target_data *data = trf_resource_require(ctx, &trf_target_type, target.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_image *image;
    if (trf_image_create_unset(&ctx->allocator, data->desc.width, data->desc.height,
                               TRF_PIXEL_RGBA8, &image) != TRF_OK) {
        return trf_fail_memory(ctx);
    }
    trf_result result =
        trf_renderer_read_pixels(renderer, target, image->pixels->size, image->pixels->bytes);
    if (result != TRF_OK) {
        trf_image_destroy(image);
        return result;
    }
    *out_image = image;
    return TRF_OK;
}
