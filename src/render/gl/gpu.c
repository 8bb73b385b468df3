/* The life of the GPU's copies. */
#include "render/gl/gpu.h"

#include <string.h>

/* More scratch than this is not kept from one call of the renderer to the next. */
#define KEPT_SCRATCH_BYTES (16U << 20)

static void delete_geometry(trf_gpu *gpu, trf_gpu_geometry *geometry)
{
    const trf_gl *gl = &gpu->gl;
    gl->DeleteVertexArrays(1, &geometry->vertex_array);
    gl->DeleteBuffers(TRF_COUNT_OF(geometry->buffers), geometry->buffers);
    gl->DeleteBuffers(2, (const GLuint[]){geometry->indices, geometry->edges});
    gl->DeleteTextures(
        2, (const GLuint[]){geometry->deformation.table.texture, geometry->lines.table.texture});
    for (uint32_t i = 0; i < geometry->extras.count; i++) {
        gl->DeleteBuffers(1, &geometry->extras.items[i].buffer);
    }
    trf_free(&gpu->ctx->allocator, geometry->extras.items);
}

void trf_gpu_reset(trf_gpu *gpu, trf_gpu_copy *copy)
{
    if (copy->kind == TRF_GPU_GEOMETRY) {
        delete_geometry(gpu, &copy->geometry);
    } else if (copy->kind == TRF_GPU_TARGET) {
        trf_canvas_delete(&gpu->gl, &copy->target.canvas);
    } else {
        gpu->gl.DeleteTextures(TRF_COUNT_OF(copy->image.textures), copy->image.textures);
    }
    copy->version = 0;
    memset(&copy->geometry, 0, sizeof *copy - offsetof(trf_gpu_copy, geometry));
}

static void vacate(trf_gpu *gpu, trf_gpu_copy *copy)
{
    trf_gpu_reset(gpu, copy);
    gpu->counts[copy->kind]--;
    copy->id = 0;
}

static void sweep(trf_gpu *gpu)
{
    const trf_pool *pool = &gpu->ctx->resource_pool;
    for (uint32_t i = 0; i < gpu->copies.count; i++) {
        trf_gpu_copy *copy = &gpu->copies.items[i];
        if (copy->id && !trf_pool_find(pool, copy->id)) {
            vacate(gpu, copy);
        }
    }
    for (uint32_t i = gpu->targets.count; i-- > 0;) {
        if (!trf_pool_find(pool, gpu->targets.items[i])) {
            gpu->targets.items[i] = gpu->targets.items[--gpu->targets.count];
        }
    }
}

trf_result trf_gpu_prepare(trf_gpu *gpu)
{
    trf_context *ctx = gpu->ctx;
    if (gpu->swept_at != ctx->destroyed_resources) {
        gpu->swept_at = ctx->destroyed_resources;
        sweep(gpu);
    }
    if (gpu->scratch.capacity > KEPT_SCRATCH_BYTES) {
        trf_free(&ctx->allocator, gpu->scratch.items);
        memset(&gpu->scratch, 0, sizeof gpu->scratch);
    }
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
    gpu->gl.DeleteTextures(TRF_COUNT_OF(gpu->blanks), gpu->blanks);
}

void trf_gpu_free(trf_gpu *gpu)
{
    const trf_allocator *allocator = &gpu->ctx->allocator;
    for (uint32_t i = 0; i < gpu->copies.count; i++) {
        if (gpu->copies.items[i].kind == TRF_GPU_GEOMETRY) {
            trf_free(allocator, gpu->copies.items[i].geometry.extras.items);
        }
    }
    trf_free(allocator, gpu->copies.items);
    trf_free(allocator, gpu->targets.items);
    trf_free(allocator, gpu->scratch.items);
    trf_map_free(allocator, &gpu->samplers);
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
    if (copy) {
        trf_gpu_reset(gpu, copy);
    }
    return trf_fail(gpu->ctx, TRF_ERROR_OUT_OF_MEMORY, "the graphics device is out of memory");
}

void *trf_gpu_scratch(trf_gpu *gpu, uint64_t size)
{
    return TRF_ARRAY_RESERVE(&gpu->ctx->allocator, &gpu->scratch, size + 1) ? gpu->scratch.items
                                                                            : NULL;
}

void trf_gpu_bind(const trf_gpu *gpu, GLuint unit, GLenum target, GLuint texture, GLuint sampler)
{
    gpu->gl.ActiveTexture(GL_TEXTURE0 + unit);
    if (gpu->host) {
        trf_host_state_save_unit(&gpu->gl, gpu->host, unit);
    }
    gpu->gl.BindTexture(target, texture);
    gpu->gl.BindSampler(unit, sampler);
}

void trf_gpu_edit_texture(const trf_gpu *gpu, GLuint *texture, GLint min_filter)
{
    const trf_gl *gl = &gpu->gl;
    bool fresh = !*texture;
    if (fresh) {
        gl->GenTextures(1, texture);
    }
    trf_gpu_bind(gpu, TRF_UNIT_PICTURE, GL_TEXTURE_2D, *texture, 0);
    if (fresh) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                          min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}
