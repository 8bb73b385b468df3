/*
 * Textures that show render targets. Each is a copy, made before the next frame: that gives it an
 * image's straight alpha, and lets it be seen in the scene that is drawn into its own target.
 */
#include "render/gl/renderer.h"

static trf_result copy_to_texture(trf_renderer *renderer, const trf_canvas *canvas,
                                  trf_target_viewer viewer, trf_gpu_image *image)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_gl *gl = &gpu->gl;
    GLuint *texture = &image->textures[viewer.srgb];
    bool fresh = !*texture;
    trf_pass pass = trf_pass_over(NULL, canvas);
    trf_gpu_edit_texture(gpu, texture, viewer.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    if (fresh) {
        gl->TexImage2D(GL_TEXTURE_2D, 0, viewer.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, pass.box[2],
                       pass.box[3], 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        TRF_TRY(trf_gpu_check_memory(gpu, NULL));
    }
    pass.framebuffer = renderer->loose_framebuffer;
    trf_pass_aim(renderer, &pass);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *texture, 0);
    if (gl->desktop) {
        gl->Enable(TRF_GL_FRAMEBUFFER_SRGB);
    }
    trf_result result =
        trf_draw_filter(renderer, &(trf_filter_job){TRF_FILTER_PASS_TO_TEXTURE, canvas->texture,
                                                    .values.x = viewer.srgb});
    if (gl->desktop) {
        gl->Disable(TRF_GL_FRAMEBUFFER_SRGB);
    }
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    if (viewer.mipmaps) {
        trf_gpu_edit_texture(gpu, texture, 0);
        gl->GenerateMipmap(GL_TEXTURE_2D);
    }
    image->has_mipmaps[viewer.srgb] = viewer.mipmaps;
    return result;
}

static trf_result refresh(trf_renderer *renderer, const trf_target_data *data,
                          trf_target_viewer viewer)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_texture_source *source =
        trf_resource_find(gpu->ctx, &trf_texture_source_type, viewer.source);
    if (!source || !source->target) {
        return TRF_OK;
    }
    trf_gpu_target *target;
    TRF_TRY(trf_gpu_sync_target(gpu, data, &target));
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &source->resource, TRF_GPU_IMAGE);
    // Its top bit keeps this version apart from those of the images that the source may get later.
    uint64_t shape_version = data->resource.version | (uint64_t)1 << 63;
    if (copy->version != shape_version) {
        trf_gpu_reset(gpu, copy);
        copy->version = shape_version;
    }
    if (copy->image.versions[viewer.srgb] != target->drawing) {
        TRF_TRY(trf_canvas_resolve(renderer, &target->canvas));
        TRF_TRY(copy_to_texture(renderer, &target->canvas, viewer, &copy->image));
        copy->image.versions[viewer.srgb] = target->drawing;
    }
    return TRF_OK;
}

trf_result trf_refresh_target_textures(trf_renderer *renderer)
{
    const trf_gpu *gpu = &renderer->gpu;
    for (uint32_t i = 0; i < gpu->targets.count; i++) {
        const trf_target_data *data =
            trf_resource_find(gpu->ctx, &trf_target_type, gpu->targets.items[i]);
        for (uint32_t viewer = 0; data && viewer < data->viewers.count; viewer++) {
            TRF_TRY(refresh(renderer, data, data->viewers.items[viewer]));
        }
    }
    return TRF_OK;
}
