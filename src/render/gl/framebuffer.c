/* The buffers of render targets, and reading them back. */
#include "render/gl/gpu.h"

#include <string.h>

#define PIXEL_BYTES 4

static void attach(const trf_gl *gl, const trf_render_target_desc *desc, GLsizei samples,
                   GLenum attachment, GLuint *renderbuffer)
{
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT32F : GL_RGBA8;
    gl->GenRenderbuffers(1, renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, (GLsizei)desc->width,
                                       (GLsizei)desc->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

static bool create_buffers(const trf_gl *gl, const trf_render_target_desc *desc,
                           trf_gpu_target *target)
{
    // To GL, 1 is a request for multisampling; only 0 turns it off.
    GLsizei samples =
        desc->samples > 1 ? (GLsizei)TRF_MIN(desc->samples, (uint32_t)gl->max_samples) : 0;
    bool complete = true;
    if (samples) {
        gl->GenFramebuffers(1, &target->resolved);
        gl->BindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        attach(gl, desc, 0, GL_COLOR_ATTACHMENT0, &target->renderbuffers[2]);
        complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(gl, desc, samples, GL_COLOR_ATTACHMENT0, &target->renderbuffers[0]);
    attach(gl, desc, samples, GL_DEPTH_ATTACHMENT, &target->renderbuffers[1]);
    return complete && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void trf_gpu_clear(const trf_gl *gl, const trf_vec4 *color, float depth)
{
    if (color) {
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl->ClearBufferfv(GL_COLOR, 0, (const float[]){color->x, color->y, color->z, color->w});
    }
    gl->DepthMask(GL_TRUE);
    gl->ClearBufferfv(GL_DEPTH, 0, &depth);
}

trf_result trf_gpu_bind_target(trf_gpu *gpu, const trf_target_data *target)
{
    const trf_gl *gl = &gpu->gl;
    const trf_render_target_desc *desc = &target->desc;
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &target->resource, TRF_GPU_TARGET);
    if (copy->version == target->resource.version) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, copy->target.framebuffer);
        return TRF_OK;
    }
    trf_gpu_reset(gpu, copy);
    if (TRF_MAX(desc->width, desc->height) > (uint32_t)gl->max_target_size) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT,
                        "%ux%u pixels is past the device's limit of %d a side", desc->width,
                        desc->height, gl->max_target_size);
    }
    bool complete = create_buffers(gl, desc, &copy->target);
    TRF_TRY(trf_gpu_check_memory(gpu, copy));
    if (!complete) {
        trf_gpu_reset(gpu, copy);
        return trf_fail(gpu->ctx, TRF_ERROR_DEVICE,
                        "the device cannot hold %ux%u pixels of %u samples", desc->width,
                        desc->height, desc->samples);
    }
    trf_gpu_clear(gl, &(trf_vec4){0}, gl->ClipControl ? 0 : 1);
    copy->version = target->resource.version;
    return TRF_OK;
}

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

static trf_result bind_for_reading(trf_gpu *gpu, const trf_target_data *target)
{
    const trf_gl *gl = &gpu->gl;
    TRF_TRY(trf_gpu_bind_target(gpu, target));
    GLuint resolved = trf_gpu_copy_of(gpu, &target->resource, TRF_GPU_TARGET)->target.resolved;
    GLsizei width = (GLsizei)target->desc.width;
    GLsizei height = (GLsizei)target->desc.height;
    if (resolved) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    }
    return TRF_OK;
}

trf_result trf_gpu_present_target(trf_gpu *gpu, const trf_target_data *target,
                                  const trf_host_state *host)
{
    TRF_TRY(bind_for_reading(gpu, target));
    const GLint *box = host->viewport;
    gpu->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, host->draw_framebuffer);
    gpu->gl.BlitFramebuffer(0, 0, (GLint)target->desc.width, (GLint)target->desc.height, box[0],
                            box[1], box[0] + box[2], box[1] + box[3], GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    return TRF_OK;
}

trf_result trf_gpu_read_target(trf_gpu *gpu, const trf_target_data *target, uint8_t *pixels)
{
    TRF_TRY(bind_for_reading(gpu, target));
    gpu->gl.ReadPixels(0, 0, (GLsizei)target->desc.width, (GLsizei)target->desc.height, GL_RGBA,
                       GL_UNSIGNED_BYTE, pixels);
    size_t row_bytes = (size_t)target->desc.width * PIXEL_BYTES;
    flip_rows(pixels, row_bytes, target->desc.height);
    divide_by_alpha(pixels, row_bytes * target->desc.height);
    return TRF_OK;
}
