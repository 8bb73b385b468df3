/* Sending images to the GPU, with their mipmaps, and shrunk if need be. */
#include "render/gl/gpu.h"

#include "image/halve.h"

/* One image on its way to a texture, or to a face of one. */
typedef struct upload {
    trf_gpu *gpu;
    GLenum target;
    bool floats;
    bool srgb;
    bool bottom_up;
    uint32_t largest; /* that the device takes */
} upload;

static size_t row_size(const upload *job, trf_pixels pixels)
{
    return (size_t)pixels.width * (job->floats ? 4 * sizeof(float) : 4);
}

static void send_rows(const upload *job, GLint level, trf_pixels pixels, trf_row_span rows)
{
    uint32_t step = job->bottom_up ? 1 : rows.end - rows.first;
    for (uint32_t row = rows.first; row < rows.end; row += step) {
        job->gpu->gl.TexSubImage2D(
            job->target, level, 0, (GLint)(job->bottom_up ? pixels.height - 1 - row : row),
            (GLsizei)pixels.width, (GLsizei)step, GL_RGBA,
            job->floats ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels.bytes + row * row_size(job, pixels));
    }
    job->gpu->uploaded_bytes += (uint64_t)row_size(job, pixels) * (rows.end - rows.first);
}

static void send_level(const upload *job, GLint level, trf_pixels pixels)
{
    const trf_gl *gl = &job->gpu->gl;
    GLint format = job->floats ? (gl->float_filtering ? GL_RGBA32F : GL_RGBA16F)
                   : job->srgb ? GL_SRGB8_ALPHA8
                               : GL_RGBA8;
    gl->TexImage2D(job->target, level, format, (GLsizei)pixels.width, (GLsizei)pixels.height, 0,
                   GL_RGBA, job->floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                   job->bottom_up ? NULL : pixels.bytes);
    if (job->bottom_up) {
        send_rows(job, level, pixels, (trf_row_span){.first = 0, .end = pixels.height});
    } else {
        job->gpu->uploaded_bytes += (uint64_t)row_size(job, pixels) * pixels.height;
    }
}

static bool fits(const upload *job, trf_pixels pixels)
{
    return TRF_MAX(pixels.width, pixels.height) <= job->largest;
}

static trf_pixels halve(const upload *job, trf_pixels pixels, const trf_srgb_tables *tables,
                        uint8_t *out)
{
    return job->floats ? trf_pixels_halve_floats(pixels, out)
                       : trf_pixels_halve(pixels, job->srgb ? tables : NULL, out);
}

/* Sends the first level that fits and, if asked, all after it. False when out of memory. */
static bool send_halving(const upload *job, trf_pixels pixels, bool mipmaps)
{
    uint8_t *halved =
        trf_gpu_scratch(job->gpu, (uint64_t)trf_halved(pixels.width) * trf_halved(pixels.height) *
                                      (job->floats ? 16 : 4));
    if (!halved) {
        return false;
    }
    trf_srgb_tables tables;
    trf_srgb_tables_init(&tables);
    while (!fits(job, pixels)) {
        pixels = halve(job, pixels, &tables, halved);
    }
    send_level(job, 0, pixels);
    for (GLint level = 1; mipmaps && (pixels.width > 1 || pixels.height > 1); level++) {
        pixels = halve(job, pixels, &tables, halved);
        send_level(job, level, pixels);
    }
    return true;
}

static void warn_of_shrinking(const trf_gpu *gpu, const trf_texture_use *use, uint32_t largest)
{
    const trf_image *image = use->texture->source->faces;
    const char *name = use->texture->resource.name;
    trf_warn(gpu->ctx,
             "material \"%s\": texture \"%s\" is shrunk: %ux%u is past the device's limit of %u",
             use->owner ? use->owner : "", name ? name : "", image->width, image->height, largest);
}

trf_result trf_gpu_upload_images(trf_gpu *gpu, const trf_texture_use *use, bool srgb, bool mipmaps,
                                 const trf_row_span *rows)
{
    const trf_gl *gl = &gpu->gl;
    const trf_texture_source *source = use->texture->source;
    upload job = {
        gpu,  GL_TEXTURE_2D,  source->faces[0].format == TRF_PIXEL_RGBA32F,
        srgb, use->bottom_up, (uint32_t)(use->cube ? gl->max_cube_size : gl->max_texture_size)};
    bool too_large = TRF_MAX(source->faces[0].width, source->faces[0].height) > job.largest;
    if (too_large && !rows) {
        warn_of_shrinking(gpu, use, job.largest);
    }
    // A software rasteriser would first compile shaders to make the levels, which takes far longer,
    // and not every device can make those of floats.
    bool halving = too_large || (mipmaps && (gl->software || job.floats));
    for (uint32_t face = 0; face < source->face_count; face++) {
        const trf_image *image = &source->faces[face];
        trf_pixels pixels = {image->pixels->bytes, image->width, image->height};
        job.target = use->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
        if (!halving && rows) {
            send_rows(&job, 0, pixels, *rows);
        } else if (!halving) {
            send_level(&job, 0, pixels);
        } else if (!send_halving(&job, pixels, mipmaps)) {
            return trf_fail_memory(gpu->ctx);
        }
    }
    if (mipmaps && !halving) {
        gl->GenerateMipmap(use->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D);
    }
    return TRF_OK;
}
