/* The renderer's public calls. Each takes the GL context over, and gives it back. */
#include "render/gl/renderer.h"

/* Wider rows would waste more on each small table than they would add to the largest. */
#define WIDEST_TABLE_SHIFT 12

static trf_result enter(trf_renderer *renderer)
{
    if (renderer->exclusive) {
        trf_host_state_save_surface(&renderer->gpu.gl, &renderer->host);
        trf_gl_set_baseline(&renderer->gpu.gl);
    } else if (!renderer->headless) {
        trf_host_state_save(&renderer->gpu.gl, &renderer->host);
        trf_gl_set_baseline(&renderer->gpu.gl);
    } else if (!trf_headless_enter(renderer->headless)) {
        return trf_fail(
            renderer->gpu.ctx, TRF_ERROR_DEVICE,
            "the renderer's GL context is lost, or the thread has one current that is not "
            "EGL's: draw in that with trf_renderer_create_gl()");
    }
    return TRF_OK;
}

/* Worth `result`. */
static trf_result leave(trf_renderer *renderer, trf_result result)
{
    if (renderer->headless) {
        trf_headless_leave(renderer->headless);
    } else if (renderer->exclusive) {
        trf_host_state_restore_surface(&renderer->gpu.gl, &renderer->host);
    } else {
        trf_host_state_restore(&renderer->gpu.gl, &renderer->host);
    }
    return result;
}

/* The GL context is current. */
static trf_result start(trf_renderer *renderer, trf_gl_loader *loader)
{
    trf_gpu *gpu = &renderer->gpu;
    TRF_TRY(trf_gl_load(gpu->ctx, loader, &gpu->gl));
    gpu->table_shift = WIDEST_TABLE_SHIFT;
    while (1 << gpu->table_shift > gpu->gl.max_texture_size && gpu->table_shift > 0) {
        gpu->table_shift--;
    }
    gpu->gl.GenBuffers(1, &gpu->instance_buffer);
    gpu->gl.GenBuffers(1, &renderer->frame_block);
    return TRF_OK;
}

static trf_result start_headless(trf_renderer *renderer, trf_device device)
{
    TRF_TRY(trf_headless_create(renderer->gpu.ctx, device, &renderer->headless));
    TRF_TRY(enter(renderer));
    trf_result result = start(renderer, trf_headless_loader(renderer->headless));
    if (result == TRF_OK) {
        trf_gl_set_baseline(&renderer->gpu.gl);
    }
    return leave(renderer, result);
}

/* Makes no GL call. */
static void free_parts(trf_renderer *renderer)
{
    trf_context *ctx = renderer->gpu.ctx;
    if (renderer->headless) {
        trf_headless_destroy(ctx, renderer->headless);
    }
    trf_draw_list_free(&ctx->allocator, &renderer->list);
    trf_free(&ctx->allocator, renderer->programs.all.items);
    trf_map_free(&ctx->allocator, &renderer->programs.numbers);
    trf_free(&ctx->allocator, renderer->gpu.copies.items);
    trf_map_free(&ctx->allocator, &renderer->gpu.samplers);
}

static void free_renderer(trf_renderer *renderer)
{
    free_parts(renderer);
    trf_free(&renderer->gpu.ctx->allocator, renderer);
}

/* With no loader, it is headless. */
static trf_result create(trf_context *ctx, trf_gl_loader *loader, trf_device device,
                         trf_renderer **out_renderer)
{
    trf_renderer *renderer = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *renderer);
    if (!renderer) {
        return trf_fail_memory(ctx);
    }
    renderer->gpu.ctx = ctx;
    trf_result result = loader ? start(renderer, loader) : start_headless(renderer, device);
    if (result != TRF_OK) {
        free_renderer(renderer);
        return result;
    }
    *out_renderer = renderer;
    return TRF_OK;
}

trf_result trf_renderer_create(trf_context *ctx, const trf_renderer_desc *desc,
                               trf_renderer **out_renderer)
{
    TRF_CLEAR_OUTPUT(ctx, out_renderer);
    trf_renderer_desc options = trf_renderer_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    if ((unsigned)options.device > TRF_DEVICE_SOFTWARE) {
        return trf_fail_argument(ctx, "renderer: the device is unknown");
    }
    return create(ctx, NULL, options.device, out_renderer);
}

trf_result trf_renderer_create_gl(trf_context *ctx, trf_gl_loader *loader,
                                  trf_renderer **out_renderer)
{
    TRF_CLEAR_OUTPUT(ctx, out_renderer);
    if (!loader) {
        return trf_fail_argument(ctx, "renderer: the GL loader is NULL");
    }
    return create(ctx, loader, TRF_DEVICE_ANY, out_renderer);
}

void trf_renderer_set_exclusive(trf_renderer *renderer, bool exclusive)
{
    if (renderer && !renderer->headless) {
        renderer->exclusive = exclusive;
    }
}

trf_result trf_renderer_restart(trf_renderer *renderer, trf_gl_loader *loader)
{
    trf_context *ctx = renderer ? renderer->gpu.ctx : NULL;
    if (!renderer || renderer->headless || !loader) {
        return trf_fail_argument(ctx, "restart: it takes a host's GL context, and its loader");
    }
    TRF_TRY(trf_gl_load(ctx, loader, &(trf_gl){0})); // while a failure still changes nothing
    free_parts(renderer);
    *renderer = (trf_renderer){.gpu.ctx = ctx, .exclusive = renderer->exclusive};
    return start(renderer, loader);
}

void trf_renderer_destroy(trf_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    // A context of our own takes its objects with it.
    if (!renderer->headless) {
        const trf_gl *gl = &renderer->gpu.gl;
        for (uint32_t i = 0; i < renderer->programs.all.count; i++) {
            gl->DeleteProgram(renderer->programs.all.items[i].name);
        }
        gl->DeleteBuffers(1, &renderer->frame_block);
        gl->DeleteTextures(1, &renderer->poses.texture);
        trf_gpu_delete_all(&renderer->gpu);
    }
    free_renderer(renderer);
}

const char *trf_renderer_get_device_name(const trf_renderer *renderer)
{
    return renderer ? renderer->gpu.gl.device_name : "";
}

static trf_result describe_frame(trf_renderer *renderer, trf_node scene, trf_render_target target,
                                 const trf_draw_desc *desc, trf_frame *frame)
{
    trf_context *ctx = renderer->gpu.ctx;
    *frame = (trf_frame){.scene = trf_scene_desc_default(), .options = trf_draw_desc_default()};
    if (!trf_node_is_valid(ctx, scene)) {
        return trf_fail_handle(ctx, "node");
    }
    trf_scene_get_desc(ctx, scene, &frame->scene);
    if (target.id || renderer->headless) {
        frame->target = trf_resource_require(ctx, &trf_target_type, target.id);
        if (!frame->target) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    TRF_TRY(trf_read_desc(ctx, desc, sizeof frame->options, &frame->options));
    return (unsigned)frame->options.clear > TRF_CLEAR_NONE
               ? trf_fail_argument(ctx, "draw: what to clear is unknown")
               : TRF_OK;
}

trf_result trf_renderer_draw(trf_renderer *renderer, trf_node scene, trf_node camera,
                             trf_render_target target, const trf_draw_desc *desc)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_context *ctx = renderer->gpu.ctx;
    trf_frame frame;
    TRF_TRY(describe_frame(renderer, scene, target, desc, &frame));
    if (!trf_camera_find(ctx, camera)) {
        return trf_fail_handle(ctx, "camera");
    }
    if (!trf_draw_list_build(ctx, &renderer->list, scene, camera)) {
        return trf_fail_memory(ctx);
    }
    if (renderer->list.lighting.left_out_count && !renderer->warned_of_lights) {
        renderer->warned_of_lights = true;
        trf_warn(ctx, "%d lights are left out: a view can have %d",
                 renderer->list.lighting.left_out_count, TRF_MAX_LIGHTS);
    }
    renderer->stats = trf_render_stats_default();
    renderer->gpu.uploaded_bytes = 0;
    TRF_TRY(enter(renderer));
    trf_result result = trf_gpu_prepare(&renderer->gpu);
    return leave(renderer, result == TRF_OK ? trf_renderer_draw_frame(renderer, &frame) : result);
}

trf_result trf_renderer_finish(trf_renderer *renderer)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(enter(renderer));
    renderer->gpu.gl.Finish();
    return leave(renderer, TRF_OK);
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
    TRF_TRY(enter(renderer));
    trf_result result = trf_gpu_prepare(&renderer->gpu);
    return leave(renderer, result == TRF_OK
                               ? trf_gpu_present_target(&renderer->gpu, data, &renderer->host)
                               : result);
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
    TRF_TRY(enter(renderer));
    trf_result result = trf_gpu_prepare(&renderer->gpu);
    return leave(renderer,
                 result == TRF_OK ? trf_gpu_read_target(&renderer->gpu, data, out_pixels) : result);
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

trf_result trf_renderer_get_stats(const trf_renderer *renderer, trf_render_stats *out_stats)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_render_stats stats = renderer->stats;
    stats.geometries = renderer->gpu.counts[TRF_GPU_GEOMETRY];
    stats.textures = renderer->gpu.counts[TRF_GPU_IMAGE];
    stats.targets = renderer->gpu.counts[TRF_GPU_TARGET];
    stats.programs = renderer->programs.all.count;
    stats.uploaded_bytes = renderer->gpu.uploaded_bytes;
    return trf_desc_export(&stats, sizeof stats, out_stats);
}
