/* Images and samplers. */
#include "render/gl/gpu.h"

static trf_gpu_copy *current_copy(trf_gpu *gpu, const trf_texture_source *source, bool *fresh)
{
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &source->resource, TRF_GPU_IMAGE);
    *fresh = copy->version != source->resource.version;
    if (*fresh) {
        trf_gpu_reset(gpu, copy);
        copy->version = source->resource.version;
    }
    return copy;
}

bool trf_gpu_can_sample(trf_gpu *gpu, const trf_texture_data *texture)
{
    const trf_image *image = &texture->source->image;
    if (!image->pixels ||
        TRF_MAX(image->width, image->height) <= (uint32_t)gpu->gl.max_texture_size) {
        return image->pixels != NULL;
    }
    bool fresh;
    current_copy(gpu, texture->source, &fresh);
    if (fresh) {
        trf_warn(gpu->ctx, "texture \"%s\" is left out: %ux%u is past the device's limit of %d",
                 texture->resource.name ? texture->resource.name : "", image->width, image->height,
                 gpu->gl.max_texture_size);
    }
    return false;
}

static GLuint create_sampler(const trf_gl *gl, const trf_texture_desc *desc, uint32_t anisotropy)
{
    static const GLint wraps[] = {[TRF_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [TRF_WRAP_REPEAT] = GL_REPEAT,
                                  [TRF_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {
        [TRF_MIPMAPS_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [TRF_MIPMAPS_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [TRF_MIPMAPS_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[desc->wrap_u]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[desc->wrap_v]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                          filters[TRF_MIPMAPS_NONE][desc->mag_filter]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters[desc->mipmaps][desc->min_filter]);
    if (anisotropy > 1) {
        gl->SamplerParameterf(sampler, TRF_GL_TEXTURE_MAX_ANISOTROPY, (float)anisotropy);
    }
    return sampler;
}

/* 0 when out of memory. */
static GLuint sampler_for(trf_gpu *gpu, const trf_texture_desc *desc)
{
    // Anisotropic filtering would blur a texture that asks for crisp texels.
    bool smooth = desc->mag_filter == TRF_FILTER_LINEAR && desc->mipmaps == TRF_MIPMAPS_LINEAR;
    uint32_t anisotropy = smooth ? TRF_MIN(desc->anisotropy, (uint32_t)gpu->gl.max_anisotropy) : 1;
    uint64_t key = anisotropy << 8 | desc->mipmaps << 6 | desc->min_filter << 5 |
                   desc->mag_filter << 4 | desc->wrap_v << 2 | desc->wrap_u;
    GLuint sampler = (GLuint)trf_map_get(&gpu->samplers, key);
    if (!sampler &&
        trf_map_reserve(&gpu->ctx->allocator, &gpu->samplers, gpu->samplers.count + 1)) {
        sampler = create_sampler(&gpu->gl, desc, anisotropy);
        trf_map_set(&gpu->ctx->allocator, &gpu->samplers, key, sampler);
    }
    return sampler;
}

trf_result trf_gpu_bind_texture(trf_gpu *gpu, const trf_texture_data *texture, bool srgb,
                                GLuint unit)
{
    const trf_gl *gl = &gpu->gl;
    GLuint sampler = sampler_for(gpu, &texture->desc);
    if (!sampler) {
        return trf_fail_memory(gpu->ctx);
    }
    bool fresh;
    trf_gpu_copy *copy = current_copy(gpu, texture->source, &fresh);
    GLuint *name = &copy->image.textures[srgb];
    bool needs_pixels = *name == 0;
    bool needs_mipmaps =
        texture->desc.mipmaps != TRF_MIPMAPS_NONE && !copy->image.has_mipmaps[srgb];
    if (needs_pixels) {
        gl->GenTextures(1, name);
    }
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->BindSampler(unit, sampler);
    if (needs_pixels) {
        const trf_image *image = &texture->source->image;
        gl->TexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, (GLsizei)image->width,
                       (GLsizei)image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels->bytes);
        gpu->uploaded_bytes += image->pixels->size;
    }
    if (needs_mipmaps) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        copy->image.has_mipmaps[srgb] = true;
    }
    return needs_pixels || needs_mipmaps ? trf_gpu_check_memory(gpu, copy) : TRF_OK;
}
