/* Images and samplers. */
#include "render/gl/gpu.h"

#include "image/halve.h"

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

static void upload_level(trf_gpu *gpu, GLint level, trf_pixels pixels, bool srgb)
{
    gpu->gl.TexImage2D(GL_TEXTURE_2D, level, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                       (GLsizei)pixels.width, (GLsizei)pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       pixels.bytes);
    gpu->uploaded_bytes += (uint64_t)pixels.width * pixels.height * 4;
}

static bool fits(const trf_gl *gl, trf_pixels pixels)
{
    return TRF_MAX(pixels.width, pixels.height) <= (uint32_t)gl->max_texture_size;
}

/* Uploads the first level that fits and, if asked, all after it. False when out of memory. */
static bool upload_halving(trf_gpu *gpu, trf_pixels pixels, bool srgb, bool mipmaps)
{
    uint8_t *halved = trf_alloc(&gpu->ctx->allocator,
                                (size_t)trf_halved(pixels.width) * trf_halved(pixels.height), 4);
    if (!halved) {
        return false;
    }
    trf_srgb_tables tables;
    trf_srgb_tables_init(&tables);
    while (!fits(&gpu->gl, pixels)) {
        pixels = trf_pixels_halve(pixels, srgb ? &tables : NULL, halved);
    }
    upload_level(gpu, 0, pixels, srgb);
    for (GLint level = 1; mipmaps && (pixels.width > 1 || pixels.height > 1); level++) {
        pixels = trf_pixels_halve(pixels, srgb ? &tables : NULL, halved);
        upload_level(gpu, level, pixels, srgb);
    }
    trf_free(&gpu->ctx->allocator, halved);
    return true;
}

/* Fills the bound texture. False when out of memory. */
static bool upload(trf_gpu *gpu, const trf_texture_data *texture, bool srgb, bool mipmaps)
{
    const trf_image *image = &texture->source->faces[0];
    trf_pixels pixels = {image->pixels->bytes, image->width, image->height};
    if (!fits(&gpu->gl, pixels)) {
        trf_warn(gpu->ctx, "texture \"%s\" is shrunk: %ux%u is past the device's limit of %d",
                 texture->resource.name ? texture->resource.name : "", image->width, image->height,
                 gpu->gl.max_texture_size);
    }
    // A software rasteriser would first compile shaders to make the levels, which takes far longer.
    if (!fits(&gpu->gl, pixels) || (mipmaps && gpu->gl.software)) {
        return upload_halving(gpu, pixels, srgb, mipmaps);
    }
    upload_level(gpu, 0, pixels, srgb);
    if (mipmaps) {
        gpu->gl.GenerateMipmap(GL_TEXTURE_2D);
    }
    return true;
}

trf_result trf_gpu_bind_texture(trf_gpu *gpu, const trf_texture_data *texture, bool srgb,
                                GLuint unit)
{
    const trf_gl *gl = &gpu->gl;
    GLuint sampler = sampler_for(gpu, &texture->desc);
    if (!sampler) {
        return trf_fail_memory(gpu->ctx);
    }
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &texture->source->resource, TRF_GPU_IMAGE);
    if (copy->version != texture->source->resource.version) {
        trf_gpu_reset(gpu, copy);
        copy->version = texture->source->resource.version;
    }
    GLuint *name = &copy->image.textures[srgb];
    bool mipmaps = texture->desc.mipmaps != TRF_MIPMAPS_NONE;
    bool complete = *name && (copy->image.has_mipmaps[srgb] || !mipmaps);
    if (!*name) {
        gl->GenTextures(1, name);
    }
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    gl->BindSampler(unit, sampler);
    if (complete) {
        return TRF_OK;
    }
    if (!upload(gpu, texture, srgb, mipmaps)) {
        trf_gpu_reset(gpu, copy);
        return trf_fail_memory(gpu->ctx);
    }
    copy->image.has_mipmaps[srgb] = mipmaps;
    return trf_gpu_check_memory(gpu, copy);
}
