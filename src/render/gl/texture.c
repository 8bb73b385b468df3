/* Images and samplers. */
#include "render/gl/gpu.h"

#include "render/radiance/radiance.h"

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
static GLuint sampler_for(trf_gpu *gpu, const trf_texture_desc *wanted, bool has_mipmaps)
{
    trf_texture_desc possible = *wanted;
    possible.mipmaps = has_mipmaps ? wanted->mipmaps : TRF_MIPMAPS_NONE;
    const trf_texture_desc *desc = &possible;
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

static GLenum target_of(const trf_texture_use *use)
{
    return use->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

/* Binds `*name` to its unit, and makes it if it is 0. */
static void bind_or_create(const trf_gpu *gpu, const trf_texture_use *use, GLuint *name,
                           GLuint sampler, bool mipmaps)
{
    bool fresh = !*name;
    if (fresh) {
        gpu->gl.GenTextures(1, name);
    }
    trf_gpu_bind(gpu, use->unit, target_of(use), *name, sampler);
    if (fresh) {
        // The sampler overrides it, but Mesa goes by it in making room for the levels all at once.
        gpu->gl.TexParameteri(target_of(use), GL_TEXTURE_MIN_FILTER,
                              mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    }
}

static void bind_blank(trf_gpu *gpu, const trf_texture_use *use)
{
    bool fresh = !gpu->blanks[use->cube];
    bind_or_create(gpu, use, &gpu->blanks[use->cube], 0, false);
    for (GLenum face = 0; fresh && face < (use->cube ? TRF_CUBE_FACES : 1); face++) {
        gpu->gl.TexImage2D(use->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D, 0,
                           GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (const uint8_t[4]){0});
    }
}

/* target_texture.c makes its one texture, once the target has buffers. */
static trf_result bind_target_texture(trf_gpu *gpu, const trf_texture_use *use,
                                      const trf_gpu_image *image)
{
    bool srgb = image->textures[true] != 0;
    GLuint sampler = sampler_for(gpu, &use->texture->desc, image->has_mipmaps[srgb]);
    if (!sampler) {
        return trf_fail_memory(gpu->ctx);
    }
    if (image->textures[srgb]) {
        trf_gpu_bind(gpu, use->unit, GL_TEXTURE_2D, image->textures[srgb], sampler);
    } else {
        bind_blank(gpu, use);
    }
    return TRF_OK;
}

static trf_result bind_images(trf_gpu *gpu, const trf_texture_use *use, trf_gpu_copy *copy)
{
    const trf_texture_desc *desc = &use->texture->desc;
    const trf_texture_source *source = use->texture->source;
    GLuint sampler = sampler_for(gpu, desc, true);
    if (!sampler) {
        return trf_fail_memory(gpu->ctx);
    }
    if (copy->version != source->replaced_at) {
        trf_gpu_reset(gpu, copy);
        copy->version = source->replaced_at;
    }
    bool srgb =
        source->faces[0].format == TRF_PIXEL_RGBA8 &&
        (desc->color_space == TRF_COLOR_SPACE_AUTO ? use->color
                                                   : desc->color_space == TRF_COLOR_SPACE_SRGB);
    trf_gpu_image *image = &copy->image;
    int form = (srgb ? TRF_IMAGE_SRGB : 0) | (use->bottom_up ? TRF_IMAGE_BOTTOM_UP : 0);
    bool mipmaps = desc->mipmaps != TRF_MIPMAPS_NONE || image->has_mipmaps[form];
    bind_or_create(gpu, use, &image->textures[form], sampler, mipmaps);
    bool same_levels = mipmaps == image->has_mipmaps[form];
    if (same_levels && image->versions[form] == source->resource.version) {
        return TRF_OK;
    }
    trf_row_span rows;
    bool edited =
        same_levels && trf_texture_source_find_edits(source, image->versions[form], &rows);
    TRF_TRY(trf_gpu_upload_images(gpu, use, srgb, mipmaps, edited ? &rows : NULL));
    image->has_mipmaps[form] = mipmaps;
    image->versions[form] = source->resource.version;
    return trf_gpu_check_memory(gpu, copy);
}

trf_result trf_gpu_bind_texture(trf_gpu *gpu, const trf_texture_use *use)
{
    if (!trf_texture_has_pixels(use->texture) || trf_texture_is_cube(use->texture) != use->cube) {
        bind_blank(gpu, use);
        return TRF_OK;
    }
    const trf_texture_source *source = use->texture->source;
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &source->resource, TRF_GPU_IMAGE);
    return source->target ? bind_target_texture(gpu, use, &copy->image)
                          : bind_images(gpu, use, copy);
}

trf_result trf_gpu_bind_radiance(trf_gpu *gpu, const trf_texture_data *texture)
{
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &texture->resource, TRF_GPU_RADIANCE);
    uint64_t version = texture->source->resource.version << 2 |
                       (texture->desc.color_space == TRF_COLOR_SPACE_LINEAR) << 1 |
                       texture->desc.flip_v;
    if (copy->version != version) {
        uint32_t *strip = trf_radiance_make(&gpu->ctx->allocator, texture);
        if (!strip) {
            return trf_fail_memory(gpu->ctx);
        }
        trf_gpu_edit_texture(gpu, &copy->image.textures[0], GL_LINEAR);
        gpu->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB9_E5, TRF_RADIANCE_WIDTH, TRF_RADIANCE_HEIGHT, 0,
                           GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, strip);
        gpu->uploaded_bytes += (uint64_t)TRF_RADIANCE_WIDTH * TRF_RADIANCE_HEIGHT * sizeof *strip;
        trf_free(&gpu->ctx->allocator, strip);
        copy->version = version;
        TRF_TRY(trf_gpu_check_memory(gpu, copy));
    }
    trf_gpu_bind(gpu, TRF_UNIT_RADIANCE, GL_TEXTURE_2D, copy->image.textures[0], 0);
    return TRF_OK;
}
