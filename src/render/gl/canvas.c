/* Buffers to draw into: those of render targets, and the renderer's own. */
#include "render/gl/gpu.h"

#include <string.h>

static void attach_renderbuffer(const trf_gl *gl, const trf_canvas_shape *shape, GLenum attachment,
                                GLuint *renderbuffer)
{
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT32F : shape->color;
    gl->GenRenderbuffers(1, renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)shape->samples, format,
                                       (GLsizei)shape->width, (GLsizei)shape->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

static void attach_samples_texture(const trf_gpu *gpu, trf_canvas *canvas)
{
    const trf_gl *gl = &gpu->gl;
    const trf_canvas_shape *shape = &canvas->shape;
    gl->GenTextures(1, &canvas->samples_texture);
    trf_gpu_bind(gpu, TRF_UNIT_PICTURE, TRF_GL_TEXTURE_2D_MULTISAMPLE, canvas->samples_texture, 0);
    gl->TexStorage2DMultisample(TRF_GL_TEXTURE_2D_MULTISAMPLE, (GLsizei)shape->samples,
                                shape->color, (GLsizei)shape->width, (GLsizei)shape->height,
                                GL_TRUE);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, TRF_GL_TEXTURE_2D_MULTISAMPLE,
                             canvas->samples_texture, 0);
}

static void attach_color_texture(const trf_gpu *gpu, trf_canvas *canvas)
{
    const trf_gl *gl = &gpu->gl;
    const trf_canvas_shape *shape = &canvas->shape;
    bool whole_numbers = shape->color == GL_RGBA32UI;
    GLenum type = whole_numbers                ? GL_UNSIGNED_INT
                  : shape->color == GL_RGBA16F ? GL_HALF_FLOAT
                                               : GL_UNSIGNED_BYTE;
    trf_gpu_edit_texture(gpu, &canvas->texture,
                         whole_numbers    ? GL_NEAREST
                         : shape->mipmaps ? GL_LINEAR_MIPMAP_LINEAR
                                          : GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)shape->color, (GLsizei)shape->width,
                   (GLsizei)shape->height, 0, whole_numbers ? GL_RGBA_INTEGER : GL_RGBA, type,
                   NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->texture,
                             0);
}

static void attach_depth_texture(const trf_gpu *gpu, trf_canvas *canvas)
{
    const trf_gl *gl = &gpu->gl;
    const trf_canvas_shape *shape = &canvas->shape;
    trf_gpu_edit_texture(gpu, &canvas->texture, shape->compared ? GL_LINEAR : GL_NEAREST);
    if (shape->compared) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, (GLsizei)shape->width,
                   (GLsizei)shape->height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, canvas->texture,
                             0);
    gl->DrawBuffers(1, &(GLenum){GL_NONE});
    gl->ReadBuffer(GL_NONE);
}

static void start_framebuffer(const trf_gl *gl, GLuint *framebuffer)
{
    gl->GenFramebuffers(1, framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
}

static bool is_complete(const trf_gl *gl)
{
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool create_buffers(const trf_gpu *gpu, trf_canvas *canvas)
{
    const trf_gl *gl = &gpu->gl;
    const trf_canvas_shape *shape = &canvas->shape;
    start_framebuffer(gl, shape->buffered ? &canvas->resolved : &canvas->framebuffer);
    (shape->color ? attach_color_texture : attach_depth_texture)(gpu, canvas);
    if (shape->buffered) {
        if (!is_complete(gl)) {
            return false;
        }
        start_framebuffer(gl, &canvas->framebuffer);
        if (shape->samples && gl->TexStorage2DMultisample) {
            attach_samples_texture(gpu, canvas);
        } else {
            attach_renderbuffer(gl, shape, GL_COLOR_ATTACHMENT0, &canvas->renderbuffers[0]);
        }
    }
    if (shape->color && shape->depth) {
        attach_renderbuffer(gl, shape, GL_DEPTH_ATTACHMENT, &canvas->renderbuffers[1]);
    }
    return is_complete(gl);
}

void trf_canvas_delete(const trf_gl *gl, trf_canvas *canvas)
{
    if (canvas->shape.width) {
        gl->DeleteFramebuffers(2, (const GLuint[]){canvas->framebuffer, canvas->resolved});
        gl->DeleteTextures(2, (const GLuint[]){canvas->texture, canvas->samples_texture});
        gl->DeleteRenderbuffers(TRF_COUNT_OF(canvas->renderbuffers), canvas->renderbuffers);
    }
    *canvas = (trf_canvas){0};
}

trf_result trf_canvas_prepare(trf_gpu *gpu, trf_canvas *canvas, trf_canvas_shape shape)
{
    const trf_gl *gl = &gpu->gl;
    // To GL, 1 is a request for multisampling; only 0 turns it off.
    shape.samples = shape.samples > 1 ? TRF_MIN(shape.samples, (uint32_t)gl->max_samples) : 0;
    shape.buffered |= shape.samples > 0;
    shape.color = shape.color == GL_RGBA16F && !gl->float_targets ? GL_RGBA8 : shape.color;
    if (memcmp(&shape, &canvas->shape, sizeof shape) == 0) {
        return TRF_OK;
    }
    if (TRF_MAX(shape.width, shape.height) > (uint32_t)gl->max_target_size) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT,
                        "%ux%u pixels is past the device's limit of %d a side", shape.width,
                        shape.height, gl->max_target_size);
    }
    trf_canvas_delete(gl, canvas);
    canvas->shape = shape;
    bool complete = create_buffers(gpu, canvas);
    trf_result result = trf_gpu_check_memory(gpu, NULL);
    if (result == TRF_OK && !complete) {
        result = trf_fail(gpu->ctx, TRF_ERROR_DEVICE,
                          "the device cannot hold %ux%u pixels of %u samples", shape.width,
                          shape.height, TRF_MAX(shape.samples, 1));
    }
    if (result != TRF_OK) {
        trf_canvas_delete(gl, canvas);
    }
    return result;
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

trf_result trf_gpu_sync_target(trf_gpu *gpu, const trf_target_data *data, trf_gpu_target **target)
{
    const trf_gl *gl = &gpu->gl;
    bool listed = gpu->copies.items[(uint32_t)data->resource.id].id != 0;
    if (!listed && !TRF_ARRAY_PUSH(&gpu->ctx->allocator, &gpu->targets, data->resource.id)) {
        return trf_fail_memory(gpu->ctx);
    }
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &data->resource, TRF_GPU_TARGET);
    *target = &copy->target;
    if (copy->version == data->resource.version) {
        return TRF_OK;
    }
    trf_canvas_shape shape = {data->desc.width, data->desc.height, data->desc.samples, GL_RGBA8,
                              .depth = true};
    TRF_TRY(trf_canvas_prepare(gpu, &copy->target.canvas, shape));
    gl->BindFramebuffer(GL_FRAMEBUFFER, copy->target.canvas.framebuffer);
    gl->Disable(GL_SCISSOR_TEST);
    trf_gpu_clear(gl, &(trf_vec4){0}, gl->ClipControl ? 0 : 1);
    copy->version = data->resource.version;
    copy->target.drawing = ++gpu->drawings;
    return TRF_OK;
}
