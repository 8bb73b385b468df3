/* The life of the GPU's copies. */
#include "render/gl/gpu.h"

void trf_gpu_reset(trf_gpu *gpu, trf_gpu_copy *copy)
{
    const trf_gl *gl = &gpu->gl;
    if (copy->kind == TRF_GPU_GEOMETRY) {
        gl->DeleteVertexArrays(1, &copy->geometry.vertex_array);
        gl->DeleteBuffers(TRF_COUNT_OF(copy->geometry.buffers), copy->geometry.buffers);
        gl->DeleteBuffers(1, &copy->geometry.indices);
        gl->DeleteTextures(1, &copy->geometry.deformation.table.texture);
    } else if (copy->kind == TRF_GPU_IMAGE) {
        gl->DeleteTextures(TRF_COUNT_OF(copy->image.textures), copy->image.textures);
    } else {
        gl->DeleteFramebuffers(1, &copy->target.framebuffer);
        gl->DeleteFramebuffers(1, &copy->target.resolved);
        gl->DeleteRenderbuffers(TRF_COUNT_OF(copy->target.renderbuffers),
                                copy->target.renderbuffers);
    }
    *copy = (trf_gpu_copy){.id = copy->id, .kind = copy->kind, .geometry = {0}};
}

static void vacate(trf_gpu *gpu, trf_gpu_copy *copy)
{
    trf_gpu_reset(gpu, copy);
    gpu->counts[copy->kind]--;
    copy->id = 0;
}

trf_result trf_gpu_prepare(trf_gpu *gpu)
{
    trf_context *ctx = gpu->ctx;
    for (uint32_t i = 0; gpu->swept_at != ctx->destroyed_resources && i < gpu->copies.count; i++) {
        trf_gpu_copy *copy = &gpu->copies.items[i];
        if (copy->id && !trf_pool_find(&ctx->resource_pool, copy->id)) {
            vacate(gpu, copy);
        }
    }
    gpu->swept_at = ctx->destroyed_resources;
    return TRF_ARRAY_RESIZE(&ctx->allocator, &gpu->copies, ctx->resources.count)
               ? TRF_OK
               : trf_fail_memory(ctx);
}

void trf_gpu_delete_all(trf_gpu *gpu)
{
    for (uint32_t i = 0; i < gpu->copies.count; i++) {
        if (gpu->copies.items[i].id) {
            vacate(gpu, &gpu->copies.items[i]);
        }
    }
    for (uint32_t i = 0; i < gpu->samplers.capacity; i++) {
        gpu->gl.DeleteSamplers(1, &(GLuint){(GLuint)gpu->samplers.entries[i].value});
    }
    gpu->gl.DeleteBuffers(1, &gpu->instance_buffer);
}

trf_gpu_copy *trf_gpu_copy_of(trf_gpu *gpu, const trf_resource *resource, trf_gpu_kind kind)
{
    trf_gpu_copy *copy = &gpu->copies.items[(uint32_t)resource->id];
    if (!copy->id) {
        copy->id = resource->id;
        copy->kind = kind;
        gpu->counts[kind]++;
    }
    return copy;
}

trf_result trf_gpu_check_memory(trf_gpu *gpu, trf_gpu_copy *copy)
{
    if (gpu->gl.GetError() != GL_OUT_OF_MEMORY) {
        return TRF_OK;
    }
    trf_gpu_reset(gpu, copy);
    return trf_fail(gpu->ctx, TRF_ERROR_OUT_OF_MEMORY, "the graphics device is out of memory");
}
